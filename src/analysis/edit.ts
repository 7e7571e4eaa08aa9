import { paramName, type TreeDocument, type TreeNode } from "../tree/document.ts";
import { parseId, splitId } from "../tree/node-id.ts";
import type { DeclaredOptions, Options, OptionValue } from "../tree/option.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

/** An expanded tree with each use of a subtree replaced by its contents. */
export function inlined(node: TreeNode): TreeNode {
  if (node.subtree) return inlined(node.children[0]!);
  const { type, options, label } = node;
  return { type, options, children: node.children.map(inlined), ...(label !== undefined && { label }) };
}

function rootOf({ subtrees, tree }: TreeDocument, subtree: string): TreeNode {
  return subtree === "" ? tree : subtrees[subtree]!;
}

export function nodeAt(document: TreeDocument, id: string): TreeNode {
  const { subtree, path } = parseId(id);
  return path.reduce((parent, index) => parent.children[index]!, rootOf(document, subtree));
}

/** A copy of the document with the node of this id changed. */
export function changeNode<Document extends TreeDocument>(
  document: Document,
  id: string,
  change: (node: TreeNode) => TreeNode,
): Document {
  const changed = (node: TreeNode, [index, ...rest]: readonly number[]): TreeNode =>
    index === undefined
      ? change(node)
      : { ...node, children: node.children.with(index, changed(node.children[index]!, rest)) };
  const { subtree, path } = parseId(id);
  const root = changed(rootOf(document, subtree), path);
  return subtree === ""
    ? { ...document, tree: root }
    : { ...document, subtrees: { ...document.subtrees, [subtree]: root } };
}

/** The document without the node of this id, which must have a sibling. Its parent's options are kept valid. */
export function withoutNode<Document extends TreeDocument>(
  document: Document,
  id: string,
  vocabulary: Vocabulary,
): Document {
  const [parentId, index] = splitId(id);
  return changeNode(document, parentId!, (parent) => ({
    ...parent,
    options: optionsWithout(parent, index, document.params, vocabulary.get(parent.type).options),
    children: parent.children.toSpliced(index, 1),
  }));
}

/** Weights, and counts of children, must still fit the children that are left. */
function optionsWithout(
  { options, children }: TreeNode,
  index: number,
  params: Options,
  declared: DeclaredOptions,
): Options {
  const entries = Object.entries(options).flatMap(([name, written]): [string, OptionValue][] => {
    const option = declared[name]!;
    const value = paramName(written) === undefined ? written : params[paramName(written)!];
    if (option.type === "number" && option.max === "children")
      return [[name, Math.min(value as number, children.length - 1)]];
    if (option.type !== "weights") return [[name, written]];
    const weights = (value as number[]).toSpliced(index, 1);
    return weights.some(Boolean) ? [[name, weights]] : [];
  });
  return Object.fromEntries(entries);
}
