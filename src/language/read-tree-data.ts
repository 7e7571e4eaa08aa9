import * as z from "zod";
import { InputError } from "../base/diagnostic.ts";
import { buildTree } from "../tree/build-tree.ts";
import type { BuiltNode } from "../tree/builder.ts";
import { coreVocabulary } from "../tree/core.ts";
import { isLeaf, type NodeDefinition } from "../tree/definition.ts";
import type { TreeNode } from "../tree/document.ts";
import { standIn } from "../tree/stand-in.ts";
import { STATUSES } from "../tree/status.ts";
import type { DefinitionData, TreeData } from "../tree/tree-data.ts";
import type { Tree } from "../tree/tree.ts";

const MAX_NODES = 20_000;
const MAX_DEPTH = 200;

const value = z.union([z.boolean(), z.number(), z.string(), z.array(z.number())]);
const statuses = z.array(z.enum(STATUSES));
const node: z.ZodType = z.object({
  type: z.string(),
  subtree: z.literal(true).optional(),
  options: z.record(z.string(), value),
  label: z.string().optional(),
  stack: z.string().optional(),
  children: z.array(z.unknown()),
});
const option = z.looseObject({
  type: z.enum(["number", "flag", "text", "name", "value", "weights"]),
  // JSON holds an endless bound as null.
  min: z.number().catch(-Infinity),
  max: z.union([z.number(), z.literal("children")]).catch(Infinity),
  choices: z.array(z.string()).optional(),
  default: value.optional(),
});
const facts = z.object({
  results: statuses.optional(),
  when: z.record(z.string(), z.number()).optional(),
  isNegated: z.boolean().optional(),
  givesOrder: z.boolean().optional(),
});
const schema = z.object({
  tree: z.unknown(),
  params: z.record(z.string(), value),
  subtrees: z.record(z.string(), z.unknown()),
  definitions: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(["composite", "decorator", "condition", "action"]),
      description: z.string(),
      failsQuietly: z.boolean().optional(),
      options: z.record(z.string(), option),
      facts: z.record(z.string(), facts),
    }),
  ),
});

/** The tree that `treeData` described. Its own composites and decorators have no code, and `obstacle` says why. */
export function readTreeData(data: unknown, file: string, obstacle: string): Tree {
  try {
    return build(schema.parse(data) as unknown as TreeData, obstacle);
  } catch (error) {
    if (error instanceof z.ZodError) throw new InputError(`its tree is damaged: ${describeIssue(error)}`, file);
    throw error instanceof TypeError ? new InputError(error.message, file) : error;
  }
}

export function describeIssue({ issues: [first] }: z.ZodError): string {
  return `${first!.path.join(".") || "a node"}: ${first!.message}.`;
}

function build({ definitions, params, subtrees, tree }: TreeData, obstacle: string): Tree {
  const vocabulary = coreVocabulary.with(definitions.map((one) => definitionOf(one, obstacle)));
  const roots = new Map<string, BuiltNode>();
  let count = 0;

  /** A subtree is walked at each use, so that the limits hold of the expanded tree. */
  function built(written: unknown, depth: number): BuiltNode {
    if (++count > MAX_NODES || depth > MAX_DEPTH)
      throw new TypeError(`a tree is limited to ${MAX_NODES} nodes, and a depth of ${MAX_DEPTH}.`);
    const { children, label, options, stack, subtree, type } = node.parse(written) as TreeNode;
    if (subtree) {
      const root = built(subtrees[type], depth + 1);
      if (!roots.has(type)) roots.set(type, root);
      return { type, options: {}, children: [], stack, subtree: roots.get(type) };
    }
    const parts = children.map((child) => built(child, depth + 1));
    return { type, options: { ...options, name: label }, children: parts, stack, definition: vocabulary.find(type) };
  }
  return buildTree(built(tree, 1), params);
}

function definitionOf({ facts: known, ...declared }: DefinitionData, obstacle: string): NodeDefinition {
  const details = isLeaf(declared)
    ? { facts: (options: object) => known[JSON.stringify(options)] ?? {} }
    : { obstacle };
  return standIn(declared.name, { ...declared, ...details });
}
