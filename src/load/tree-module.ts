// A module that makes its tree with "btlab/tree". It may be someone's submission, so it is trusted only if the user says so.
import { relative, resolve, sep } from "node:path";
import { build } from "esbuild";
import { InputError, type Position } from "../base/diagnostic.ts";
import { BotError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { engineBot } from "../game/engine-bot.ts";
import { BUNDLE_NAME, placesIn } from "../game/faults.ts";
import type { OpenedTree } from "../game/read-bot.ts";
import type { Role } from "../game/role.ts";
import { fileStem } from "../language/formats.ts";
import { parseTree } from "../language/parse-tree.ts";
import { readTreeData } from "../language/read-tree-data.ts";
import { Source } from "../language/source.ts";
import { withBackstop } from "../sandbox/backstop.ts";
import type { Engine } from "../sandbox/engine.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { originsOf } from "../sandbox/origins.ts";
import { exportedTree } from "../tree/exported-tree.ts";
import * as engine from "../tree/index.ts";
import * as recorder from "../tree/recorder.ts";
import type { Tree } from "../tree/tree.ts";
import { btlabModules, OWN_FOLDER, ownModule, refuseBuild } from "./btlab-modules.ts";
import { importTrusted, type TrustedModule } from "./trusted-module.ts";

const NO_TREE =
  'its default export is not a tree. End it with "export default" and the tree. If it is a game, name it with --game.';

interface TreeModule extends Pick<TrustedModule, "placeOf"> {
  readonly tree: Tree<never> | undefined;
}

export async function openTreeModule(role: Role, file: string, isTrusted = false): Promise<OpenedTree> {
  const { placeOf, tree } = await (isTrusted ? importTree : describeTreeModule)(file);
  if (!tree) throw new InputError(NO_TREE, file);
  function positionOf(stack: string | undefined): Position | undefined {
    const [, path, line] = /^(.*):(\d+)$/.exec(placeOf(stack) ?? "") ?? [];
    return path === undefined
      ? undefined
      : { line: Number(line), column: 1, file: resolve(path) === resolve(file) ? undefined : path };
  }
  return { bot: engineBot(role, tree, fileStem(file), file, positionOf), source: new Source(file, undefined) };
}

async function importTree(file: string): Promise<TreeModule> {
  const { exports, placeOf } = await importTrusted(file, {
    "btlab/tree": engine,
    "btlab/tree/yaml": { parseTree, InputError },
    "btlab/tree/recorder": recorder,
  });
  try {
    return { tree: exportedTree(exports), placeOf };
  } catch (error) {
    throw error instanceof TypeError ? new InputError(error.message, file) : error;
  }
}

/** No command ticks its leaves, so their declarations are all that is needed. */
async function describeTreeModule(file: string): Promise<TreeModule> {
  const [globals, runtime, entry] = [
    ownModule("sandbox/guest/globals"),
    ownModule("sandbox/guest/tree-runtime"),
    resolve(file),
  ].map((path) => JSON.stringify(path));
  const contents = `import ${globals}; import { installTree } from ${runtime}; import * as all from ${entry}; installTree(all);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    absWorkingDir: process.cwd(),
    bundle: true,
    format: "iife",
    platform: "node",
    mainFields: ["module", "main"],
    target: "es2022",
    outfile: BUNDLE_NAME,
    sourcemap: "external",
    write: false,
    logLevel: "silent",
    // Importing one of Node's modules does no harm, but nothing in one can be called.
    banner: { js: "var require = () => ({});" },
    plugins: [btlabModules(false)],
  }).catch((error: unknown) => refuseBuild(file, error));
  const [map, code] = outputFiles.map(({ text }) => text) as [string, string];
  const isUsers = (path: string): boolean =>
    !resolve(path).startsWith(OWN_FOLDER + sep) && !/node_modules|<stdin>/.test(path);
  const script = { code, lines: originsOf(code, map, (path) => (isUsers(path) ? relative(".", path) : undefined)) };

  function describe([sandboxEngine]: Engine[]): unknown {
    const stream = new Random(0, 0);
    const sandbox = new Sandbox(sandboxEngine!, script, () => stream.next());
    try {
      sandbox.start();
    } catch (error) {
      if (!(error instanceof BotError)) throw error;
      throw new BotError(
        `${error.message}\nIt was run in a sandbox. If it is your own, and needs Node, add --trusted.`,
      );
    }
    return JSON.parse(sandbox.call("describeTree", "") ?? "");
  }
  const data = await withBackstop(1, describe).catch((error: unknown) => {
    throw error instanceof BotError || error instanceof SyntaxError ? new InputError(error.message, file) : error;
  });
  const tree = data === null ? undefined : readTreeData(data, file, "its code runs only if you add --trusted.");
  return { tree, placeOf: (stack) => placesIn(stack, script)[0] };
}
