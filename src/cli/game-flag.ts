import { resolve } from "node:path";
import { quote } from "../base/wording.ts";
import type { Game } from "../game/contract.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { findHandout, type Handout, isTrusted, trust } from "../load/handout-folder.ts";
import { type GameChoice, loadGame } from "../load/load-game.ts";
import { runGame } from "../load/run-game.ts";

export interface GameFlags {
  readonly game?: string;
}

/** The flag's game, or else that of the handout in which the command's files lie, or else the shooter. */
export async function gameOf(flags: GameFlags, files: readonly string[] = []): Promise<Game> {
  return (await gameChoiceOf(flags, files)).chosen ?? shooter;
}

/** Without `files`, no handout is looked for. */
export async function gameChoiceOf({ game }: GameFlags, files?: readonly string[]): Promise<GameChoice> {
  if (game === shooter.name) return { chosen: shooter, fallback: shooter };
  const handout = files && findHandout(files);
  if (game === undefined) return { chosen: handout && (await gameOfHandout(handout)), fallback: shooter };
  const chosen = await loadGame(game);
  if (handout?.gameFile !== undefined && resolve(handout.gameFile) === resolve(game)) trust(chosen.code!);
  return { chosen, fallback: shooter };
}

async function gameOfHandout({ gameFile, rubric }: Handout): Promise<Game | undefined> {
  if (gameFile === undefined || gameFile === shooter.name) return undefined;
  const code = await (await import("../load/bundle-game.ts")).bundleGame(gameFile);
  if (isTrusted(code)) return runGame(code);
  return rubric.fail(
    rubric.valueAt(["game"]),
    `this handout has a game of its own, which is code that would run outside the sandbox. If you trust ${quote(gameFile)}, name it once with --game.`,
  );
}
