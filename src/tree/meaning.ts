import { idKey, nameKey } from "../base/name-key.ts";
import { descendants } from "./document.ts";
import type { ExpandedNode } from "./expand.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** All that decides how a tree behaves, and nothing else: no labels, positions, subtree names or spellings. */
export function meaning(root: ExpandedNode, vocabulary: Vocabulary): unknown {
  function isId({ type }: ExpandedNode, name: string, value: unknown): value is string {
    const option = vocabulary.get(type).options[name];
    return (
      typeof value === "string" &&
      (option?.type === "value" || (option?.type === "name" && option.of !== "host object"))
    );
  }
  const ids = new Set(
    descendants(root).flatMap((node) =>
      Object.entries(node.options).flatMap(([name, value]) =>
        !node.subtree && isId(node, name, value) ? idKey(value) : [],
      ),
    ),
  );
  // Stored hashes have the shorter form. It does as well, unless it merges two ids, or the game has a say in them.
  const mustBeExact =
    new Set(Array.from(ids, nameKey)).size < ids.size || [...ids].some((id) => vocabulary.fields.has(id));
  const keyOf = mustBeExact ? idKey : nameKey;

  function meaningOf(node: ExpandedNode): unknown {
    const children = node.children.map(meaningOf);
    if (node.subtree) return children[0];
    const options = Object.entries(node.options).map(([name, value]) => [
      name,
      isId(node, name, value) ? keyOf(value) : value,
    ]);
    return [node.type, Object.fromEntries(options), ...children];
  }
  return meaningOf(root);
}
