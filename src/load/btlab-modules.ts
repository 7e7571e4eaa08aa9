import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import type { BuildFailure, Plugin } from "esbuild";
import { InputError } from "../base/diagnostic.ts";
import { listed, quote } from "../base/wording.ts";
import { MODULE_EXTENSION, packagePath } from "../files/package-files.ts";

/** What a game may import of btlab. It always gets the btlab that is running, wherever its file lies. */
const MODULES: Readonly<Record<string, string>> = {
  "btlab/game": "game/index",
  "btlab/tree": "tree/index",
  "btlab/tree/yaml": "entry/tree-yaml",
  "btlab/tree/recorder": "tree/recorder",
};
export const OWN_FOLDER = packagePath(MODULE_EXTENSION === ".ts" ? "src" : "dist");

export function ownModule(path: string): string {
  return `${OWN_FOLDER}${sep}${path}${MODULE_EXTENSION}`;
}

export function btlabModules(areLeftOut: boolean): Plugin {
  return {
    name: "btlab",
    setup(bundler) {
      bundler.onResolve({ filter: /^btlab(\/|$)/ }, ({ path }) => {
        if (MODULES[path]) return areLeftOut ? { external: true } : { path: ownModule(MODULES[path]) };
        return {
          errors: [{ text: `a game imports ${listed(Object.keys(MODULES).map(quote), "or")}, not ${quote(path)}.` }],
        };
      });
      // The reader's build for Node imports modules that a page lacks, and that would make a game seem to read files.
      bundler.onResolve({ filter: /^yaml$/ }, ({ importer }) =>
        importer.startsWith(OWN_FOLDER + sep) ? { path: portableYaml() } : undefined,
      );
    },
  };
}

function portableYaml(): string {
  return join(dirname(createRequire(import.meta.url).resolve("yaml/package.json")), "browser", "index.js");
}

/** Rethrows what esbuild found wrong with a user's file as an `InputError`. */
export function refuseBuild(file: string, error: unknown): never {
  const { errors } = error as Partial<BuildFailure>;
  if (!errors) throw error;
  throw new InputError(
    errors.map(({ location, text }) => ({
      severity: "error",
      message: text,
      file: location?.file ?? file,
      at: location ? { line: location.line, column: location.column + 1 } : undefined,
    })),
  );
}
