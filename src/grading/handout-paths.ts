import { commandLine, slug } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { levelHashOf } from "../game/level.ts";
import type { Round } from "../game/matchup.ts";
import { botFile } from "../game/read-bot.ts";
import { builtInName } from "../load/load-levels.ts";
import { fileKey } from "./output/file-key.ts";

// How a handout, and a command that is run in it, name things.

export const GAME_FILE = "game.js";

export function studentCommand(game: Game, words: readonly (string | number)[]): string {
  return commandLine(["btlab", ...words, ...(game.code ? ["--game", GAME_FILE] : [])]);
}

/** Its built-in name, or a file under levels/. */
export function levelReference(game: Game, level: Level): string {
  const suffix = slug(level.name) === level.name ? "" : `-${levelHashOf(game, level).slice(1, 7)}`;
  return builtInName(level) ?? `levels/${slug(level.name)}${suffix}.yaml`;
}

/** Even a built-in one is copied, since a name does not say whether a bot is the instructor's own. */
export function opponentPath(bot: Bot): string {
  return `opponents/${fileKey(bot.name)}${botFile(bot).extension}`;
}

/** The flags that choose one of the rubric's episodes. The handout already says which seat is the students', if only one is. */
export function roundFlags({ matchup, seat, seed }: Round): string[] {
  const { game, level, opposition, seats } = matchup;
  const against = [...new Set(opposition.opponents.map(opponentPath))];
  return [
    "--level",
    levelReference(game, level),
    ...(seats.length > 1 ? ["--seat", seat] : []),
    ...(against.length > 0 ? ["--against", ...against] : []),
    "--seed",
    String(seed),
  ];
}
