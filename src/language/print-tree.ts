import { Document, isCollection, visit } from "yaml";
import type { TreeNode } from "../tree/document.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { TreeFile } from "./read-tree-file.ts";

/** A list or map is written on one line if it holds this many characters or fewer. */
const MAX_FLOW_LENGTH = 90;

/** A tidy file that reads back to the same tree. */
export function printTreeFile(file: TreeFile, vocabulary: Vocabulary, role?: string): string {
  const document = new Document(
    { name: file.name, role, ...treeFileToData(file, vocabulary) },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Pair(_key, { value }, ancestors) {
      const isSection = ancestors.length <= 2 || ancestors.at(-1) === document.get("subtrees");
      if (isSection || !isCollection(value) || JSON.stringify(value).length > MAX_FLOW_LENGTH) return undefined;
      value.flow = true;
      return visit.SKIP;
    },
  });
  return document.toString({ lineWidth: 120 });
}

function treeFileToData(
  { name, description, params, tree, subtrees }: TreeFile,
  vocabulary: Vocabulary,
): Record<string, unknown> {
  const own = vocabulary.definitions.filter(({ takesAnyOptions }) => takesAnyOptions);
  const namesOf = (kind: string): string[] => own.filter((leaf) => leaf.kind === kind).map((leaf) => leaf.name);
  const subtreeEntries = Object.entries(subtrees).map(
    ([subtree, node]) => [subtree, nodeToData(node, vocabulary)] as const,
  );
  return {
    name,
    ...(description && { description }),
    ...(Object.keys(params).length > 0 && { params }),
    ...(own.length > 0 && { leaves: { conditions: namesOf("condition"), actions: namesOf("action") } }),
    tree: nodeToData(tree, vocabulary),
    ...(subtreeEntries.length > 0 && { subtrees: Object.fromEntries(subtreeEntries) }),
  };
}

/** The shortest way to write a node. */
export function nodeToData({ type, options, children, label }: TreeNode, vocabulary: Vocabulary): unknown {
  const fields = { ...(label !== undefined && { name: label }), ...options };
  const hasFields = Object.keys(fields).length > 0;
  if (children.length === 0) return hasFields ? { [type]: fields } : type;
  const parts = children.map((child) => nodeToData(child, vocabulary));
  const lone = vocabulary.get(type).kind === "decorator";
  if (hasFields) return { [type]: { ...fields, ...(lone ? { child: parts[0] } : { children: parts }) } };
  return { [type]: lone ? parts[0] : parts };
}
