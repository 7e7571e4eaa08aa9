import { printTreeFile } from "../language/print-tree.ts";
import { readTreeFile } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { type Bot, type Script, vocabularyOf } from "./bot.ts";
import type { Game } from "./contract.ts";
import { refuseOtherKinds } from "./file-kind.ts";

/** Throws an `InputError` with all of the file's faults. Warnings are left in the source. */
export function readBot(game: Game, source: Source, script?: Script): Bot {
  refuseOtherKinds(source, "bot", game);
  return { ...readTreeFile(source, vocabularyOf({ game, script })), game, ...(script && { script }) };
}

/** One file that loads as this bot. A script's params are those that it was written with. */
export function botFile(bot: Bot): { extension: string; text: string } {
  return bot.script ? { extension: ".js", text: bot.script.portable } : { extension: ".yaml", text: printBot(bot) };
}

export function printBot(bot: Bot): string {
  return printTreeFile(bot, vocabularyOf(bot));
}
