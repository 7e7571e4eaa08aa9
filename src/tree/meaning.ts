import type { ExpandedNode } from "./expand.ts";

/** All that decides how a tree behaves, and nothing else: no labels, positions or subtree names. */
export function meaning(node: ExpandedNode): unknown {
  return node.subtree ? meaning(node.children[0]!) : [node.type, node.options, ...node.children.map(meaning)];
}
