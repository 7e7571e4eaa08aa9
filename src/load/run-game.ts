import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import type { Game, GameCode } from "../game/contract.ts";
import { gameIn } from "../game/declaration.ts";
import { blamingGame, BUNDLE_NAME } from "../game/faults.ts";

const games = new Map<string, Game>();

/** Runs a game's code, once in each thread. It is the user's own, and is trusted as a build tool's configuration is. */
export function runGame(code: GameCode): Game {
  const key = `${code.file} ${code.hash}`;
  if (!games.has(key) || games.get(key)!.code!.loadId !== code.loadId) {
    const module = { exports: {} };
    const run = compileFunction(code.code, ["module", "require"], { filename: BUNDLE_NAME });
    blamingGame({ code }, () => run(module, createRequire(resolve(code.file))));
    games.set(key, gameIn(module.exports, code));
  }
  return games.get(key)!;
}
