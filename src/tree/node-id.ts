// A node's id says where it is written: `/2/0` in the main tree, or `Heal/0` in a subtree.

/** The subtree's name, which is empty for the main tree, and the indexes of the children on the way down. */
export function parseId(id: string): { subtree: string; path: number[] } {
  const [subtree, ...steps] = id.split("/");
  return { subtree: subtree!, path: steps.map(Number) };
}

/** The parent's id, if the node is not a root, and the node's place under it. */
export function splitId(id: string): [string | undefined, number] {
  const slash = id.lastIndexOf("/");
  return slash < 0 ? [undefined, 0] : [id.slice(0, slash), Number(id.slice(slash + 1))];
}
