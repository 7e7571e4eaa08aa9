import { nameKey } from "../base/name-key.ts";
import { quote } from "../base/wording.ts";
import { isLeaf } from "../tree/definition.ts";
import { descendants, paramName, type TreeDocument, type TreeNode } from "../tree/document.ts";
import type { Options } from "../tree/option.ts";
import { isValue, optionProblem } from "../tree/option-problem.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { readNamed } from "./read-fields.ts";
import { readNode, type NodeContext } from "./read-node.ts";
import type { Path, Source } from "./source.ts";

/** Both count after subtrees and aliases are expanded. */
const MAX_TREE_DEPTH = 100;
const MAX_TREE_NODES = 5000;

export interface TreeFields {
  readonly tree?: unknown;
  readonly params?: unknown;
  readonly subtrees?: unknown;
}

/** Reads the `tree`, `params` and `subtrees` found at `path`. The result is sound only if the source has no errors. */
export function readTree(source: Source, path: Path, fields: TreeFields, vocabulary: Vocabulary): TreeDocument {
  const params = readParams(source, [...path, "params"], fields.params);
  const written = readNamed(source, [...path, "subtrees"], fields.subtrees).filter(([name]) =>
    isFreeName(source, [...path, "subtrees", name], vocabulary),
  );
  const scope: NodeContext = {
    source,
    vocabulary,
    params,
    paramNames: new Map(Object.keys(params).map((name) => [nameKey(name), name])),
    subtreeNames: new Map(written.map(([name]) => [nameKey(name), name])),
  };
  const tree = readNode(scope, fields.tree, [...path, "tree"]);
  const subtrees = Object.fromEntries(
    written.map(([name, node]) => [name, readNode(scope, node, [...path, "subtrees", name])]),
  );
  const document = { tree, params, subtrees };
  checkExpansion(source, document);
  return document;
}

/** Checks a document's params anew, against every option that uses them. */
export function checkParams(source: Source, { params, subtrees, tree }: TreeDocument, vocabulary: Vocabulary): void {
  readParams(source, [], params);
  for (const { children, options, type } of [tree, ...Object.values(subtrees)].flatMap(descendants)) {
    for (const [name, written] of Object.entries(options)) {
      const param = paramName(written);
      const option = param && vocabulary.get(type).options[name];
      const problem = option && optionProblem(option, params[param], children.length, vocabulary.fields);
      if (problem) source.error(undefined, `${name} (from $${param}) ${problem}`);
    }
  }
}

export function readParams(source: Source, path: Path, map: unknown): Options {
  const entries = readNamed(source, path, map);
  for (const [name, value] of entries) {
    if (isValue(value) || (Array.isArray(value) && value.every(Number.isFinite))) continue;
    source.error(
      source.keyAt([...path, name]),
      `a param must be a number, text, true, false or a list of numbers, not ${quote(value)}.`,
    );
  }
  return Object.fromEntries(entries) as Options;
}

function isFreeName(source: Source, path: Path, vocabulary: Vocabulary): boolean {
  const name = String(path.at(-1));
  const taken = vocabulary.find(name);
  if (nameKey(name) === "" || name.startsWith("-") || name.includes("/")) {
    source.error(
      source.keyAt(path),
      `${quote(name)} cannot name a subtree. Write "Name:", with no dash before it and no slash.`,
    );
  } else if (taken && !isLeaf(taken)) {
    source.error(
      source.keyAt(path),
      `${quote(name)} is a node type, so it cannot name a subtree. If it belongs to the subtree above, indent it further.`,
    );
  } else {
    if (taken)
      source.warn(source.keyAt(path), `this subtree hides the leaf ${taken.name}. Rename it if you need the leaf.`);
    return true;
  }
  return false;
}

interface Extent {
  readonly size: number;
  readonly depth: number;
}

/** Finds cycles and measures the expanded tree without expanding it. */
export function checkExpansion(source: Source, { tree, subtrees }: TreeDocument): void {
  const extents = new Map<string, Extent>();
  const open: string[] = [];

  function measure(node: TreeNode, above: number): Extent {
    if (above >= MAX_TREE_DEPTH) tooDeep(node);
    const parts = node.subtree
      ? [measureSubtree(node, above + 1)]
      : node.children.map((child) => measure(child, above + 1));
    const size = parts.reduce((sum, part) => sum + part.size, 1);
    const depth = parts.reduce((most, part) => Math.max(most, part.depth), 0) + 1;
    if (above + depth > MAX_TREE_DEPTH) tooDeep(node);
    if (size > MAX_TREE_NODES)
      source.fail(node.at, `this has over ${MAX_TREE_NODES} nodes once subtrees are expanded. Make it smaller.`);
    return { size, depth };
  }

  function measureSubtree({ type: name, at }: Pick<TreeNode, "type" | "at">, above: number): Extent {
    if (open.includes(name)) {
      const cycle = [...open.slice(open.indexOf(name)), name].join(" -> ");
      source.error(at, `a subtree cannot use itself: ${cycle}. Remove one of these uses; the root repeats anyway.`);
      return { size: 0, depth: 0 };
    }
    if (!extents.has(name)) {
      open.push(name);
      extents.set(name, measure(subtrees[name]!, above));
      open.pop();
    }
    return extents.get(name)!;
  }

  function tooDeep({ at }: TreeNode): never {
    source.fail(
      at,
      `the tree is over ${MAX_TREE_DEPTH} nodes deep here once subtrees are expanded. Make it shallower.`,
    );
  }

  measure(tree, 0);
  for (const type of Object.keys(subtrees)) measureSubtree({ type }, 0);
}
