import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import type { Game, Level } from "./contract.ts";

const contentsHash = memoize((level: Level) => digest({ ...level, name: undefined }));

/** Covers all of a level that decides play. */
export function levelHashOf(game: Game, level: Level): string {
  return game.levelHash?.(level) ?? contentsHash(level);
}

/** Files from 0.1.0 have only the first part of a level's hash, which is then all that can be compared. */
export function levelHashesAgree(first: string, second: string): boolean {
  return first.startsWith(second) || second.startsWith(first);
}

export function mainLevelsOf({ levels, library }: Game): readonly string[] {
  return library?.mainLevels ?? Object.keys(levels);
}

/** Its task and its hint, as sentences. */
export function briefOf({ description, hint }: Level): string[] {
  return [description?.trim() ?? [], hint ? `Hint: ${hint.trim()}` : []].flat();
}
