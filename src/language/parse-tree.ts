import type { BuiltNode } from "../tree/builder.ts";
import { coreVocabulary, definitionsOf } from "../tree/core.ts";
import type { NodeType } from "../tree/declare.ts";
import { expand } from "../tree/expand.ts";
import { Tree } from "../tree/tree.ts";
import { parseYaml } from "./parse-yaml.ts";
import { readTreeFile } from "./read-tree-file.ts";

export interface ParseOptions {
  /** For messages. */
  readonly file?: string;
}

/** Reads a tree from YAML or JSON text, which may use these nodes and the built-in ones. Throws an `InputError` with all its faults. */
export function parseTree<Context = unknown>(
  text: string,
  nodes: readonly (NodeType & ((...parts: never[]) => BuiltNode<Context>))[],
  { file = "tree.yaml" }: ParseOptions = {},
): Tree<Context> {
  if (typeof text !== "string" || !Array.isArray(nodes) || !nodes.every((node: Partial<NodeType>) => node?.definition))
    throw new TypeError("parseTree takes the text of a tree, and then a list of the nodes that it may use.");
  const vocabulary = coreVocabulary.with(definitionsOf(nodes));
  const document = readTreeFile(parseYaml(text, file), vocabulary);
  return new Tree(expand(document, vocabulary), vocabulary, document);
}
