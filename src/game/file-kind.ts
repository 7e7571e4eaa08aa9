import { matchName } from "../base/wording.ts";
import { isRecord, type Source } from "../language/source.ts";

/** Keys that only one kind of file has at its top. An enemy has a tree too, so it comes before a bot. */
const MARKS = {
  level: ["map", "legend", "rooms"],
  spec: ["cases"],
  rubric: ["criteria"],
  experiment: ["bots"],
  enemy: ["health"],
  gun: ["magazine"],
  bot: ["tree"],
} as const;

export type FileKind = keyof typeof MARKS;

export function kindByKeys(keys: readonly string[]): FileKind | undefined {
  return (Object.keys(MARKS) as FileKind[]).find((kind) => MARKS[kind].some((mark) => matchName(mark, keys)));
}

export function keysOf({ data }: Source): string[] {
  return isRecord(data) ? Object.keys(data) : [];
}

/** One line for a file of the wrong kind, in place of an error for each of its keys. */
export function refuseOtherKinds(source: Source, wanted: FileKind): void {
  const keys = keysOf(source);
  const kind = kindByKeys(keys);
  const named = (word: FileKind): string => `${word.startsWith("e") ? "an" : "a"} ${word}`;
  if (kind && !MARKS[wanted].some((mark) => matchName(mark, keys)))
    source.fail(undefined, `this is ${named(kind)}, but ${named(wanted)} is wanted here.`);
}
