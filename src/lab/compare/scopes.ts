import { plural } from "../../base/wording.ts";

/** Levels are judged one by one up to this many, and as a set from `MIN_SET` on. */
const MAX_SINGLES = 8;
const MIN_SET = 5;

/** One level, whose episodes are the units of a test, or a set, whose levels are. */
export interface Scope {
  readonly name: string;
  readonly levels: readonly string[];
}

export function scopesOf(levels: readonly string[]): Scope[] {
  return [
    ...(levels.length <= MAX_SINGLES ? levels.map((name) => ({ name, levels: [name] })) : []),
    ...(levels.length >= MIN_SET ? [wholeScope(levels)] : []),
  ];
}

export function wholeScope(levels: readonly string[]): Scope {
  return { name: `all ${plural(levels.length, "level")}`, levels };
}
