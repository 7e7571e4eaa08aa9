import { matchName, withArticle } from "../base/wording.ts";
import { isRecord, type Source } from "../language/source.ts";
import type { Game } from "./contract.ts";

/** Keys that only one kind of file has at its top. A game's own kinds may have a tree too, so a bot comes last. */
function marksOf(game: Game | undefined): Record<string, readonly string[]> {
  const own = Object.entries(game?.library?.fileKinds ?? {}).map(([kind, { marks }]) => [kind, marks] as const);
  return { spec: ["cases"], rubric: ["criteria"], experiment: ["bots"], ...Object.fromEntries(own), bot: ["tree"] };
}

export function kindByKeys(keys: readonly string[], game?: Game): string | undefined {
  return Object.entries(marksOf(game)).find(([, marks]) => marks.some((mark) => matchName(mark, keys)))?.[0];
}

export function keysOf({ data }: Source): string[] {
  return isRecord(data) ? Object.keys(data) : [];
}

/** One line for a file of the wrong kind, in place of an error for each of its keys. */
export function refuseOtherKinds(source: Source, wanted: string, game: Game): void {
  const keys = keysOf(source);
  const kind = kindByKeys(keys, game);
  if (kind && !marksOf(game)[wanted]?.some((mark) => matchName(mark, keys))) {
    source.error(undefined, `this is ${withArticle(kind)}, but ${withArticle(wanted)} is wanted here.`, "other file");
    source.check();
  }
}

/** A file with no marks is a broken bot, unless the game has level files and does not say how to know them. */
export function kindOfFile(source: Source, game: Game): string {
  return kindByKeys(keysOf(source), game) ?? (game.readLevel && !game.library ? "level" : "bot");
}
