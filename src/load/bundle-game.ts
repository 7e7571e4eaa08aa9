import { relative, resolve, sep } from "node:path";
import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import { build, type BuildOptions } from "esbuild";
import { digest } from "../base/digest.ts";
import { checkReadable } from "../files/read-file.ts";
import type { GameCode } from "../game/contract.ts";
import { BUNDLE_NAME } from "../game/faults.ts";
import { originsOf } from "../sandbox/origins.ts";
import { btlabModules, OWN_FOLDER, refuseBuild } from "./btlab-modules.ts";

/** The ways to a file or the environment that need no import of one of Node's modules. */
const REACHES_OUTSIDE = /\bprocess(\.|\[|\?\.)|=process\b|\b(__require|require|import)\(/;

/** Joins a game's files into text that a thread or a page can run. */
export async function bundleGame(file: string): Promise<GameCode> {
  checkReadable(file, Infinity);
  const shared: BuildOptions = {
    entryPoints: [resolve(file)],
    absWorkingDir: process.cwd(),
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    target: "es2023",
    tsconfigRaw: {},
    write: false,
    logLevel: "silent",
  };
  try {
    const portable = await build({ ...shared, format: "esm", minifyWhitespace: true, plugins: [btlabModules(true)] });
    const runnable = await build({
      ...shared,
      format: "cjs",
      outfile: BUNDLE_NAME,
      sourcemap: "external",
      metafile: true,
      define: { "import.meta.url": JSON.stringify(pathToFileURL(file).href) },
      plugins: [btlabModules(false)],
    });
    const [map, code] = runnable.outputFiles!.map(({ text }) => text) as [string, string];
    const { text } = portable.outputFiles![0]!;
    const isUsers = (path: string): boolean =>
      !resolve(path).startsWith(OWN_FOLDER + sep) && !path.includes("node_modules/");
    const nodeImports = runnable.metafile!.outputs[BUNDLE_NAME]!.imports.map(({ path }) => path);
    return {
      file: relative(".", file),
      code,
      lines: originsOf(code, map, (path) => (isUsers(path) || resolve(path) === resolve(file) ? path : undefined)),
      portable: text,
      hash: hashOf(text),
      loadId: nodeImports.length > 0 || REACHES_OUTSIDE.test(text) ? randomUUID() : undefined,
      nodeImports,
    };
  } catch (error) {
    return refuseBuild(file, error);
  }
}

/** esbuild names the game's default export after its file, and what that file is called must not count. */
function hashOf(portable: string): string {
  const name = /\b\w+_default(?= as default\b)/.exec(portable)?.[0];
  return digest(name ? portable.replaceAll(new RegExp(`\\b${name}\\b`, "g"), "_default") : portable);
}
