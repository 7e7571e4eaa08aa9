import { SourceMap, type SourceMapPayload } from "node:module";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildFailure, type BuildOptions, type Loader, type Message, type Plugin, stop } from "esbuild";
import { type Diagnostic, InputError } from "../formats/diagnostic.ts";
import { decodeText, MAX_FILE_BYTES } from "../formats/text.ts";
import { quote, shorten } from "../formats/wording.ts";
import type { Bundle } from "../script/read-script.ts";
import { HarnessError } from "./executor.ts";
import { MODULE_EXTENSION } from "./package-files.ts";

/** The files that a bot may import: its own folder, by paths with forward slashes. */
export interface BotFolder {
  /** How messages refer to one of its files. */
  label(path: string): string;
  read(path: string): Promise<Uint8Array | undefined>;
}

const NAMESPACE = "bot";
const LOADERS: Readonly<Record<string, Loader>> = {
  ".ts": "ts",
  ".mts": "ts",
  ".js": "js",
  ".mjs": "js",
  ".json": "json",
};
const MAX_FILES = 100;
const MAX_ERRORS = 20;

function guestPath(name: string): string {
  return fileURLToPath(new URL(`../script/guest/${name}${MODULE_EXTENSION}`, import.meta.url));
}

/** Joins a bot's files into text for the sandbox. Nothing outside its folder is read, and none of it is run. */
export async function bundle(entry: string, folder: BotFolder): Promise<Bundle> {
  const sources = new Map<string, string>();
  const shared: BuildOptions = {
    bundle: true,
    write: false,
    logLevel: "silent",
    target: "es2022",
    tsconfigRaw: {},
    legalComments: "none",
  };
  const glue = `import { install } from "btlab/runtime"; import bot from ${JSON.stringify(`./${entry}`)}; install(bot);`;
  try {
    const portable = await build({
      ...shared,
      entryPoints: [`./${entry}`],
      format: "esm",
      minifyWhitespace: true,
      plugins: [confine(folder, sources, true)],
    });
    const runnable = await build({
      ...shared,
      stdin: { contents: glue },
      format: "iife",
      outfile: "bundle.js",
      sourcemap: "external",
      plugins: [confine(folder, sources, false)],
    });
    const [map, code] = [".map", ".js"].map(
      (extension) => runnable.outputFiles!.find(({ path }) => path.endsWith(extension))!.text,
    ) as [string, string];
    return {
      code,
      lines: originsOf(code, map),
      portable: portable.outputFiles![0]!.text,
    };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (errors)
      throw new InputError(errors.slice(0, MAX_ERRORS).map((message) => toDiagnostic(message, entry, folder)));
    // The next bot must not inherit a bundler that this one brought down.
    await stop();
    throw new HarnessError(`the bundler failed on ${folder.label(entry)}`, { cause: error });
  }
}

function confine(folder: BotFolder, sources: Map<string, string>, keepLibraryOut: boolean): Plugin {
  async function find(path: string): Promise<string | undefined> {
    const stem = path.replace(/\.m?js$/, "");
    for (const candidate of [path, `${stem}.ts`, `${stem}.js`, `${path}/index.ts`, `${path}/index.js`]) {
      if (sources.has(candidate)) return candidate;
      const bytes = loaderOf(candidate) && (await folder.read(candidate));
      if (!bytes) continue;
      sources.set(candidate, decodeText(bytes));
      return candidate;
    }
    return undefined;
  }

  return {
    name: "confine",
    setup(bundler) {
      bundler.onResolve({ filter: /.*/ }, async ({ importer, namespace, path }) => {
        const isGlue = importer === "<stdin>" && namespace !== NAMESPACE;
        if (namespace === "file" && importer !== "" && !isGlue) return undefined;
        if (isGlue && path === "btlab/runtime") return { path: guestPath("runtime") };
        if (path === "btlab") return keepLibraryOut ? { external: true } : { path: guestPath("index") };
        const wanted = posix.join(posix.dirname(importer), path);
        if (!/^\.\.?\//.test(path) || wanted.startsWith("..") || path.includes("\\")) {
          return {
            errors: [{ text: `cannot import ${quote(path)}. A bot may import "btlab", and files in its own folder.` }],
          };
        }
        const found = await find(wanted);
        const size = [...sources.values()].reduce((sum, text) => sum + text.length, 0);
        if (sources.size > MAX_FILES || size > MAX_FILE_BYTES)
          return {
            errors: [{ text: `a bot is limited to ${MAX_FILES} files and ${MAX_FILE_BYTES / 1024} KiB in all.` }],
          };
        return found
          ? { path: found, namespace: NAMESPACE }
          : { errors: [{ text: `cannot find ${quote(path)} in the bot's folder.` }] };
      });
      // With no resolveDir, esbuild cannot search the disk for a computed import.
      bundler.onLoad({ filter: /.*/, namespace: NAMESPACE }, ({ path }) => ({
        contents: sources.get(path),
        loader: loaderOf(path),
      }));
    },
  };
}

function loaderOf(path: string): Loader | undefined {
  return LOADERS[posix.extname(path.toLowerCase().replace(/\.txt$/, ""))];
}

/** For each line of the bundle, the bot's own `file:line`, or nothing if the line is btlab's. */
function originsOf(code: string, map: string): string[] {
  const sourceMap = new SourceMap(JSON.parse(map) as SourceMapPayload);
  return code.split("\n").map((line, index) => {
    const entry = sourceMap.findEntry(index, Math.max(0, line.search(/\S/)));
    const isOwn = "originalSource" in entry && entry.originalSource.startsWith(`${NAMESPACE}:`);
    return isOwn ? `${decodeURI(entry.originalSource.slice(NAMESPACE.length + 1))}:${entry.originalLine + 1}` : "";
  });
}

function toDiagnostic({ location, text }: Message, entry: string, folder: BotFolder): Diagnostic {
  const isOwn = location?.file.startsWith(`${NAMESPACE}:`);
  const missing = /^No matching export in "(.*)" for import "(.*)"/.exec(text);
  const message =
    missing?.[2] === "default" && !isOwn
      ? 'this file has no default export. End it with "export default" and the tree.'
      : missing && !missing[1]!.startsWith(`${NAMESPACE}:`)
        ? `btlab has no ${quote(missing[2])} for bots to import. Check its spelling and letter case.`
        : shorten(text, 300);
  if (!location || !isOwn) return { severity: "error", message, file: folder.label(entry) };
  return {
    severity: "error",
    message,
    file: folder.label(location.file.slice(NAMESPACE.length + 1)),
    at: { line: location.line, column: location.column + 1 },
  };
}
