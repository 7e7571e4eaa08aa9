import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { InputError } from "../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../base/text.ts";
import { checkReadable } from "../files/read-file.ts";
import { BUNDLE_NAME, placesIn } from "../game/faults.ts";
import { originsOf } from "../sandbox/origins.ts";
import { refuseBuild } from "./btlab-modules.ts";

// A user's own TypeScript or JavaScript, run in this process with their rights.

export interface TrustedModule {
  readonly exports: Readonly<Record<string, unknown>>;
  /** The user's own file and line, in a stack trace. */
  placeOf(this: void, stack: string | undefined): string | undefined;
}

/** `provided` has the modules that btlab hands it. Any other package is found from its own folder. */
export async function importTrusted(
  file: string,
  provided: Readonly<Record<string, object>> = {},
): Promise<TrustedModule> {
  checkReadable(file, MAX_FILE_BYTES);
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: process.cwd(),
    bundle: true,
    external: Object.keys(provided),
    format: "cjs",
    platform: "node",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(file).href) },
    logLevel: "silent",
    outfile: BUNDLE_NAME,
    sourcemap: "external",
    write: false,
  }).catch((error: unknown) => refuseBuild(file, error));
  const [map, code] = outputFiles.map(({ text }) => text) as [string, string];
  const lines = originsOf(code, map, (path) => (path.includes("node_modules") ? undefined : path));
  const placeOf = (stack: string | undefined): string | undefined => placesIn(stack, { lines })[0];
  const [module, require] = [{ exports: {} }, createRequire(resolve(file))];
  try {
    const run = compileFunction(code, ["module", "exports", "require"], { filename: BUNDLE_NAME });
    run(module, module.exports, (name: string): unknown => provided[name] ?? require(name));
  } catch (error) {
    throw new InputError(String(error), placeOf((error as Error)?.stack) ?? file);
  }
  return { exports: module.exports, placeOf };
}
