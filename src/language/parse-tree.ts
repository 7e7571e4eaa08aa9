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
  const vocabulary = coreVocabulary.with(definitionsOf(nodes));
  return new Tree(expand(readTreeFile(parseYaml(text, file), vocabulary), vocabulary), vocabulary);
}
