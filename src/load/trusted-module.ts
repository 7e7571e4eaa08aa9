import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import { build, type BuildFailure } from "esbuild";
import { InputError } from "../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../base/text.ts";
import { checkReadable } from "../files/read-file.ts";
import { BUNDLE_NAME, placesIn } from "../game/faults.ts";
import { originsOf } from "../sandbox/origins.ts";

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
    logLevel: "silent",
    outfile: BUNDLE_NAME,
    sourcemap: "external",
    write: false,
  }).catch((error: Partial<BuildFailure>) => {
    if (!error.errors) throw error;
    throw new InputError(
      error.errors.map(({ location, text }) => ({
        severity: "error",
        message: text,
        file: location?.file ?? file,
        at: location ? { line: location.line, column: location.column + 1 } : undefined,
      })),
    );
  });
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
