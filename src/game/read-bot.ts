import { type Diagnostic, InputError } from "../base/diagnostic.ts";
import { listSome, nearestName } from "../base/wording.ts";
import { isBuiltIn } from "../language/built-in.ts";
import { type DeclaredLeaf, readDeclaredLeaves } from "../language/declared-leaves.ts";
import { printTreeFile } from "../language/print-tree.ts";
import { readTreeFile } from "../language/read-tree-file.ts";
import { type Source, valueUnder } from "../language/source.ts";
import { Vocabulary } from "../tree/vocabulary.ts";
import { type Bot, type Script, vocabularyOf } from "./bot.ts";
import type { Game } from "./contract.ts";
import { sideNameOf } from "./enemy-side.ts";
import { refuseOtherKinds } from "./file-kind.ts";

/** A tree with the source that holds its warnings. */
export interface OpenedTree {
  readonly bot: Bot;
  readonly source: Source;
}

/** A bot that can be played. Throws an `InputError` with all of the file's faults. Warnings are left in the source. */
export function readBot(game: Game, source: Source, script?: Script): Bot {
  return playable(readAnyTree(game, source, { script }));
}

/** As `readBot`, but the tree may declare leaves that the game lacks. */
export function readAnyTree(
  game: Game,
  source: Source,
  { script, games = "if it has them all" }: { script?: Script; games?: GamesLeaves } = {},
): Bot {
  refuseOtherKinds(source, sideNameOf(game), game);
  const known = vocabularyOf({ game, script });
  const declared = readDeclaredLeaves(source, valueUnder(source.data, "leaves"), ["leaves"]);
  const figures = game.playerSide?.enemies!.figures;
  const asBot = (from: Source): Bot => ({ ...readTreeFile(from, known, figures), game, ...(script && { script }) });
  if (declared.length === 0) return asBot(source);

  const lacking = declared.filter(({ definition }) => {
    const own = known.find(definition.name);
    return !own || isBuiltIn(own) || own.kind !== definition.kind;
  });
  const whyUnplayable = lacking.length > 0 ? [lackOf(game, source, lacking)] : faultsOf(() => asBot(source.fork()));
  if (whyUnplayable.length === 0 && games === "if it has them all") return asBot(source);
  // The game's keys on the blackboard are left out, so that the tree may use those names.
  const vocabulary = new Vocabulary([...known.all, ...declared.map(({ definition }) => definition)]);
  return { ...readTreeFile(source, vocabulary), game, foreign: { vocabulary, whyUnplayable } };
}

export function playable(bot: Bot): Bot {
  if (bot.foreign) throw new InputError(bot.foreign.whyUnplayable);
  return bot;
}

export function lackOf(game: Game, source: Source, leaves: readonly DeclaredLeaf[]): Diagnostic {
  const names = leaves.map(({ definition }) => definition.name.replace(/'$/, ""));
  const own = vocabularyOf({ game })
    .definitions.filter((one) => !isBuiltIn(one))
    .map(({ name }) => name);
  const nearest = names.length === 1 && nearestName(names[0]!, own);
  const hint = nearest && nearest !== names[0] ? ` Did you mean ${nearest}?` : "";
  const message = `this tree cannot be played, since ${game.name} lacks the ${names.length > 1 ? "leaves" : "leaf"} ${listSome(names, 30)}.${hint}`;
  return { severity: "error", message, file: source.file, at: leaves[0]!.at };
}

/** The errors that reading throws, if any. */
export function faultsOf(read: () => unknown): readonly Diagnostic[] {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.diagnostics;
  }
}

/** One file that loads as this bot. A script's params are those that it was written with. */
export function botFile(bot: Bot): { extension: string; text: string } {
  return bot.script ? { extension: ".js", text: bot.script.portable } : { extension: ".yaml", text: printBot(bot) };
}

export function printBot(bot: Bot): string {
  return printTreeFile(bot, vocabularyOf(bot));
}

/**
 * Whose leaves those are that a file declares, and that the game has too. A proof must not lean on the game's facts
 * for a leaf that only shares its name, so `if marked` takes them for the game's only in XML that btlab wrote from a bot.
 */
export type GamesLeaves = "if it has them all" | "if marked" | "never";

/** A file need not say whether it is a bot's or an enemy's. It is taken for the one for which this is lower. */
export function faultCountOf(error: InputError | undefined): number {
  const errors = error?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  return errors.some(({ kind }) => kind === "other file") ? Infinity : errors.length;
}
