import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import {
  build,
  type BuildFailure,
  type BuildOptions,
  type Loader,
  type Message,
  type OnResolveResult,
  type Plugin,
  stop,
} from "esbuild";
import { type Diagnostic, InputError } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { HarnessError } from "../base/errors.ts";
import { decodeText, MAX_FILE_BYTES, refuseMergeConflict } from "../base/text.ts";
import { quote, shorten } from "../base/wording.ts";
import { MODULE_EXTENSION } from "../files/package-files.ts";
import { BUNDLE_NAME } from "../game/faults.ts";
import type { Role } from "../game/role.ts";
import { originsOf } from "./origins.ts";
import type { Bundle } from "./read-script.ts";

/** The files that a bot may import: its own folder, by paths with forward slashes. */
export interface BotFolder {
  /** How messages refer to one of its files. */
  label(path: string): string;
  read(path: string): Promise<Uint8Array | undefined>;
}

const NAMESPACE = "bot";
const ENTRY = "btlab/entry";
const MODULE_SUFFIX = /\?h[0-9a-f]{16}/g;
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
  return fileURLToPath(new URL(`../sandbox/guest/${name}${MODULE_EXTENSION}`, import.meta.url));
}

/** Joins a bot's files into text for the sandbox. Nothing outside its folder is read, and none of it is run. */
export function bundle(role: Role, entry: string, folder: BotFolder): Promise<Bundle> {
  const { senses = [], questions = [], orders = [] } = role.sandbox ?? {};
  const glue = `import { install } from "btlab/runtime"; import bot from "${ENTRY}"; install(bot, ${JSON.stringify({ senses, questions, orders })});`;
  return bundleWith(glue, libraryFor(role), entry, folder);
}

/** The same for a module of composites and decorators, which needs nothing from btlab. */
export function bundleNodes(entry: string, folder: BotFolder): Promise<Bundle> {
  const glue = `import { installNodes } from "btlab/nodes-runtime"; import * as nodes from "${ENTRY}"; installNodes(nodes);`;
  return bundleWith(glue, "export {};", entry, folder);
}

async function bundleWith(glue: string, library: string, entry: string, folder: BotFolder): Promise<Bundle> {
  const files = new BotFiles(folder);
  const shared: BuildOptions = {
    bundle: true,
    write: false,
    logLevel: "silent",
    target: "es2022",
    tsconfigRaw: {},
    legalComments: "none",
  };
  try {
    const portable = await build({
      ...shared,
      entryPoints: [ENTRY],
      format: "esm",
      minifyWhitespace: true,
      plugins: [confine(entry, files)],
    });
    const runnable = await build({
      ...shared,
      stdin: { contents: `import "btlab/globals"; ${glue}` },
      format: "iife",
      outfile: BUNDLE_NAME,
      sourcemap: "external",
      plugins: [confine(entry, files, library)],
    });
    const [map, code] = [".map", ".js"].map(
      (extension) => runnable.outputFiles!.find(({ path }) => path.endsWith(extension))!.text,
    ) as [string, string];
    return {
      code,
      lines: originsOf(code, map, (module) => files.behind(module)?.path),
      portable: portable.outputFiles![0]!.text.replaceAll(MODULE_SUFFIX, ""),
    };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    // What the folder threw keeps its kind: a damaged file is no mistake in the bot.
    const thrown: unknown = errors?.find(({ detail }) => detail instanceof Error)?.detail;
    if (thrown) throw thrown;
    if (errors) throw new InputError(errors.slice(0, MAX_ERRORS).map((message) => toDiagnostic(message, entry, files)));
    // The next bot must not inherit a bundler that this one brought down.
    await stop();
    throw new HarnessError(`the bundler failed on ${folder.label(entry)}`, { cause: error });
  }
}

/** The files that a bot has imported so far. */
class BotFiles {
  readonly folder: BotFolder;
  /** By the suffix of the module that esbuild knows it as. */
  readonly #bySuffix = new Map<string, { path: string; text: string }>();

  constructor(folder: BotFolder) {
    this.folder = folder;
  }

  /**
   * esbuild names variables after files, which would make a bot's hash depend on what its files are called.
   * So every module has one of two names, and only a suffix tells them apart.
   */
  async resolve(path: string, isEntry: boolean): Promise<OnResolveResult | undefined> {
    const suffix = `?${digest(path)}`;
    if (!this.#bySuffix.has(suffix)) {
      const bytes = loaderOf(path) && (await this.folder.read(path));
      if (!bytes) return undefined;
      const text = decodeText(bytes);
      refuseMergeConflict(text, this.folder.label(path));
      this.#bySuffix.set(suffix, { path, text });
    }
    const size = [...this.#bySuffix.values()].reduce((sum, { text }) => sum + text.length, 0);
    return this.#bySuffix.size > MAX_FILES || size > MAX_FILE_BYTES
      ? refusal(`a bot is limited to ${MAX_FILES} files and ${MAX_FILE_BYTES / 1024} KiB in all.`)
      : { path: isEntry ? "bot" : "part", namespace: NAMESPACE, suffix };
  }

  /** The file behind a module's name in a message or a source map, if it is one of the bot's. */
  behind(module: string): { path: string; text: string } | undefined {
    return this.#bySuffix.get(module.match(MODULE_SUFFIX)?.[0] ?? "");
  }
}

function refusal(text: string): OnResolveResult {
  return { errors: [{ text }] };
}

/** What a bot gets from "btlab": a builder for each of the game's nodes, and the means to make leaves of its own. */
function libraryFor(role: Role): string {
  const builders = role.vocabulary.definitions.map(({ name }, index) => {
    const text = JSON.stringify(name);
    return `const node${index} = /* @__PURE__ */ builder(${text}); export { node${index} as ${text} };`;
  });
  const from = 'from "btlab/builder";';
  return [`import { builder } ${from} export { action, bot, condition, subtree } ${from}`, ...builders].join("\n");
}

/** With no library, imports of it are left as they are. */
function confine(entry: string, files: BotFiles, library?: string): Plugin {
  async function resolveImport(path: string, importer: string): Promise<OnResolveResult> {
    if (path === "btlab") return library ? { path, namespace: "library" } : { external: true };
    const wanted = posix.join(posix.dirname(importer), path);
    if (!/^\.\.?\//.test(path) || wanted.startsWith("..") || path.includes("\\"))
      return refusal(
        `cannot import ${quote(path)}. Code in the sandbox may import only "btlab", and files in its own folder.`,
      );
    const stem = wanted.replace(/\.m?js$/, "");
    for (const candidate of [wanted, `${stem}.ts`, `${stem}.js`, `${wanted}/index.ts`, `${wanted}/index.js`]) {
      const found = await files.resolve(candidate, candidate === entry);
      if (found) return found;
    }
    return refusal(`cannot find ${quote(path)} in the bot's folder.`);
  }

  return {
    name: "confine",
    setup(bundler) {
      bundler.onResolve({ filter: /.*/ }, async ({ namespace, path, pluginData }) => {
        if (namespace === NAMESPACE) return resolveImport(path, pluginData as string);
        if (path === ENTRY) return (await files.resolve(entry, true)) ?? refusal("cannot read this file.");
        return path.startsWith("btlab/") ? { path: guestPath(posix.basename(path)) } : undefined;
      });
      bundler.onLoad({ filter: /.*/, namespace: "library" }, () => ({ contents: library }));
      // With no resolveDir, esbuild cannot search the disk for a computed import.
      bundler.onLoad({ filter: /.*/, namespace: NAMESPACE }, ({ suffix }) => {
        const { path, text } = files.behind(suffix)!;
        return { contents: text, loader: loaderOf(path), pluginData: path };
      });
    },
  };
}

function loaderOf(path: string): Loader | undefined {
  return LOADERS[posix.extname(path.toLowerCase().replace(/\.txt$/, ""))];
}

function toDiagnostic({ location, text }: Message, entry: string, files: BotFiles): Diagnostic {
  const file = files.behind(location?.file ?? "");
  const missing = /^No matching export in "(.*)" for import "(.*)"/.exec(text);
  const message =
    missing?.[2] === "default" && !file
      ? 'this file has no default export. End it with "export default" and the tree. If it holds nodes, test it with btlab conform.'
      : missing && !files.behind(missing[1]!)
        ? `btlab has no ${quote(missing[2])} for bots to import. Check its spelling and letter case.`
        : shorten(
            text
              .replace(/^Top-level await is .*/, "a tree's module cannot use top-level await.")
              .replace(/bot:\w+\?\w+/g, (module) => files.behind(module)?.path ?? module),
            300,
          );
  const at = file && { line: location!.line, column: location!.column + 1 };
  return { severity: "error", message, file: files.folder.label(file?.path ?? entry), at };
}
