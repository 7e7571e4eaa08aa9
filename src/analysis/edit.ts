import type { TreeDocument, TreeNode } from "../tree/document.ts";
import type { Options, OptionValue } from "../tree/option.ts";

/** An expanded tree with each use of a subtree replaced by its contents. */
export function inlined(node: TreeNode): TreeNode {
  if (node.subtree) return inlined(node.children[0]!);
  const { type, options, label } = node;
  return { type, options, children: node.children.map(inlined), ...(label !== undefined && { label }) };
}

/** A copy of the tree with the node at this path of child indexes changed. */
export function changeAt(node: TreeNode, path: readonly number[], change: (node: TreeNode) => TreeNode): TreeNode {
  const [index, ...rest] = path;
  if (index === undefined) return change(node);
  return { ...node, children: node.children.with(index, changeAt(node.children[index]!, rest, change)) };
}

/** The document without the node of this id, which must have a sibling. Its parent's options are kept valid. */
export function withoutNode<Document extends TreeDocument>(document: Document, id: string): Document {
  const [subtree, ...steps] = id.split("/") as [string, ...string[]];
  const path = steps.map(Number);
  const index = path.pop()!;
  const root = changeAt(subtree === "" ? document.tree : document.subtrees[subtree]!, path, (parent) => ({
    ...parent,
    options: optionsWithout(parent, index, document.params),
    children: parent.children.toSpliced(index, 1),
  }));
  return subtree === ""
    ? { ...document, tree: root }
    : { ...document, subtrees: { ...document.subtrees, [subtree]: root } };
}

/** A composite's options are its weights, or counts of its children. */
function optionsWithout({ options, children }: TreeNode, index: number, params: Options): Options {
  const entries = Object.entries(options).flatMap(([name, written]): [string, OptionValue][] => {
    const value = typeof written === "string" ? params[written.slice(1)] : written;
    if (typeof value === "number") return [[name, Math.min(value, children.length - 1)]];
    const weights = (value as number[]).toSpliced(index, 1);
    return weights.some(Boolean) ? [[name, weights]] : [];
  });
  return Object.fromEntries(entries);
}
