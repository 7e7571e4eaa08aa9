import { dirname, resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { quote } from "../base/wording.ts";
import { referredFrom } from "../files/references.ts";
import type { Game } from "../game/contract.ts";
import { text } from "../language/schema.ts";
import { type Source, valueUnder } from "../language/source.ts";
import { runGame } from "./run-game.ts";

/** Runs a game's file, and returns the game that it exports. */
export async function loadGame(file: string): Promise<Game> {
  if (typeof file !== "string") throw new InputError("loadGame takes the path of a game's file.");
  return runGame(await (await import("./bundle-game.ts")).bundleGame(file));
}

/** Which game an experiment, a spec or a rubric is for. */
export interface GameChoice {
  /** The user's own choice, which overrules the file's. */
  readonly chosen?: Game;
  /** For a file that names none. */
  readonly fallback: Game;
  /** Set for a file that may have come with a submission. Its game is then not run. */
  readonly isUntrusted?: boolean;
}

export async function gameFor(source: Source, { chosen, fallback, isUntrusted }: GameChoice): Promise<Game> {
  const named = valueUnder(source.data, "game");
  if (chosen || typeof named !== "string" || named === fallback.name) return chosen ?? fallback;
  if (isUntrusted)
    source.fail(
      source.valueAt(["game"]),
      `this names a game, which is code that would run outside the sandbox. If you trust ${quote(named)}, name it with --game.`,
    );
  return referredFrom(source, ["game"], () => loadGame(resolve(dirname(source.file), named)));
}

/** The key that names a game in those files. */
export const gameKey = text.optional().describe("The file of a [game](games.md), in place of the shooter.");
