import type { Position } from "../base/diagnostic.ts";
import { nameKey } from "../base/name-key.ts";
import { listed, matchName, nearestName, quote } from "../base/wording.ts";
import { descendants, type TreeDocument, type TreeNode } from "../tree/document.ts";
import { isValue } from "../tree/option-problem.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { fileStem } from "./formats.ts";
import { botSchema } from "./json-schema.ts";
import { readFields } from "./read-fields.ts";
import { readTree } from "./read-tree.ts";
import { isRecord, type Source } from "./source.ts";

const MAX_NAME_LENGTH = 200;
const CREDIT_KEY =
  /^(author|student|matric|partner|team|group|course|class|assignment|e?mail|date)|^(id|.*by|.+names?)$/;

export const TREE_FILE_KEYS = [...Object.keys(botSchema.shape), "$schema"];

export interface TreeFile extends TreeDocument {
  readonly name: string;
  readonly description?: string;
  /** In XML the main tree has an ID too. */
  readonly mainName?: string;
  /** Set on XML that has several trees and names no main one. `tree` then only lists the top ones, and must not be ticked. */
  readonly lacksMainTree?: boolean;
  readonly unread?: readonly Unread[];
}

/** An element or attribute of an XML file that btlab passes over, and that is not known to be harmless. */
export interface Unread {
  /** As in `<Sequence mode="fast">`, or for one that is refused, a sentence on why. */
  readonly text: string;
  readonly at: Position;
  /** The library would not load the file, although it is clear what the tree means. */
  readonly isRefused?: true;
  /** Set if that is so only of this version of the library. */
  readonly version?: 3 | 4;
}

/** Throws an `InputError` with all of the file's faults. Warnings are left in the source. `figures` are keys that are the level's to decide. */
export function readTreeFile(source: Source, vocabulary: Vocabulary, figures: readonly string[] = []): TreeFile {
  const { data } = source;
  const fix = 'Start it with "tree:" and indent the root node below.';
  if (!isRecord(data)) source.fail(source.valueAt([]), `a bot file must be a map, not ${quote(data)}. ${fix}`);
  const fields = readFields(source, [], withoutCredits(data), [...TREE_FILE_KEYS, ...figures], "key");
  const ignored = figures.filter((key) => key in fields);
  if (ignored.length > 0)
    source.warn(source.keyAt([ignored[0]!]), `only this file's tree is used. The level decides ${listed(ignored)}.`);
  // Without the subtrees, every use of one would be an error too.
  if (!("subtrees" in fields) && Object.keys(data).some((key) => nearestName(key, TREE_FILE_KEYS) === "subtrees"))
    source.check();
  if (!("tree" in fields)) source.fail(source.valueAt([]), `this bot has no tree. ${fix}`);
  const name = readText(source, "name", fields["name"]) || fileStem(source.file);
  if (name.length > MAX_NAME_LENGTH)
    source.error(source.valueAt(["name"]), `name is over ${MAX_NAME_LENGTH} characters.`);
  const description = readText(source, "description", fields["description"]);
  const document = readTree(source, [], fields, vocabulary);
  refuseStraySubtree(source, Object.keys(data));
  source.check();
  return { name, ...(description && { description }), ...document };
}

/** A subtree at the left margin gives an unknown key and unknown nodes, and neither of those errors names the cause. */
function refuseStraySubtree(source: Source, keys: readonly string[]): void {
  const missing = source.diagnostics.flatMap(({ at, kind }) =>
    kind === "unknown node" && at ? (/^\w+/.exec(source.lines[at.line - 1]?.slice(at.column - 1) ?? "") ?? []) : [],
  );
  const stray = keys.find((key) => !matchName(key, TREE_FILE_KEYS) && matchName(key, missing));
  if (stray) source.fork().fail(source.keyAt([stray]), `${stray} is used as a subtree. Indent it under "subtrees:".`);
}

/** Students sign their work, with whatever key comes to mind. */
function withoutCredits(data: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(data).filter(([key]) => !CREDIT_KEY.test(nameKey(key))));
}

function readText(source: Source, key: string, value: unknown): string {
  if (isValue(value)) return String(value).trim();
  if (value !== undefined && value !== null)
    source.error(source.valueAt([key]), `${key} must be text, not ${quote(value)}.`);
  return "";
}

/** The names of the subtrees that nothing uses, not even another subtree. */
export function unusedSubtrees({
  subtrees,
  tree,
}: Pick<TreeDocument, "subtrees"> & { readonly tree?: TreeNode }): string[] {
  const nodes = [tree ?? [], Object.values(subtrees)].flat().flatMap(descendants);
  const used = new Set(nodes.flatMap(({ subtree, type }) => (subtree ? type : [])));
  return Object.keys(subtrees).filter((name) => !used.has(name));
}
