import { nameKey } from "../base/name-key.ts";
import type { ExpandedNode } from "./expand.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** All that decides how a tree behaves, and nothing else: no labels, positions, subtree names or spellings. */
export function meaning(node: ExpandedNode, vocabulary: Vocabulary): unknown {
  const children = node.children.map((child) => meaning(child, vocabulary));
  if (node.subtree) return children[0];
  const declared = vocabulary.get(node.type).options;
  const options = Object.entries(node.options).map(([name, value]) => [
    name,
    declared[name]?.type === "value" && typeof value === "string" ? nameKey(value) : value,
  ]);
  return [node.type, Object.fromEntries(options), ...children];
}
