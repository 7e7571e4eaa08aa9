import { nameKey } from "../base/name-key.ts";
import { quote } from "../base/wording.ts";
import { type Child, nodeOf } from "./builder.ts";
import { isLeaf, type NodeDefinition } from "./definition.ts";
import { paramName, subtreeUse, type TreeNode } from "./document.ts";
import { expand } from "./expand.ts";
import type { Options } from "./option.ts";
import { optionProblem } from "./option-problem.ts";
import { Tree } from "./tree.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Checks a tree that was made with the builders. `params` has the values that options refer to as `"$name"`. */
export function buildTree<Context = unknown>(root: Child<Context>, params: Options = {}): Tree<Context> {
  const named = new Map<string, unknown>();
  const definitions: NodeDefinition[] = [];
  const subtrees: Record<string, TreeNode> = {};

  function convert(child: Child<Context>, above: string): TreeNode {
    const node = nodeOf(child);
    const { definition, subtree, type } = node;
    // A leaf that was left uncalled is made here, and not where it is written.
    const stack = node === child ? node.stack : undefined;
    const place = `${above}${type}`;
    const refuse = (problem: string): never => {
      throw new TypeError(`${place}: ${problem}`);
    };
    const meaning = subtree ?? definition ?? refuse('take its builder from "btlab/tree".');
    const earlier = named.get(nameKey(type));
    if ((earlier ?? meaning) !== meaning) refuse("two different things have this name. Rename one.");
    named.set(nameKey(type), meaning);
    if (subtree) {
      if (!earlier) subtrees[type] = convert(subtree, `${place} > `);
      return { ...subtreeUse(type), stack };
    }
    definitions.push(definition!);
    const { name: label, ...options } = node.options as Options & { name?: string };
    const problem =
      childrenProblem(definition!, node.children.length) ??
      optionsProblem(definition!, options, params, node.children.length);
    if (problem) refuse(problem);
    return {
      type,
      options,
      label,
      stack,
      children: node.children.map((part) => convert(part, `${place} > `)),
    };
  }

  const tree = convert(root, "");
  const vocabulary = new Vocabulary(definitions);
  const document = { tree, params, subtrees };
  return new Tree(expand(document, vocabulary), vocabulary, document);
}

function childrenProblem(definition: NodeDefinition, count: number): string | undefined {
  if (isLeaf(definition)) return count === 0 ? undefined : "a leaf takes no children.";
  if (definition.kind === "decorator") return count === 1 ? undefined : `a decorator takes one child, not ${count}.`;
  return count > 0 ? undefined : "a composite needs children.";
}

function optionsProblem(
  { options: declared }: NodeDefinition,
  given: Options,
  params: Options,
  childCount: number,
): string | undefined {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(declared, name));
  if (unknown) return `it has no option ${quote(unknown)}. It takes ${[...Object.keys(declared), "name"].join(", ")}.`;
  for (const [name, option] of Object.entries(declared)) {
    const param = paramName(given[name]);
    if (param !== undefined && !Object.hasOwn(params, param)) return `there is no param ${quote(param)}.`;
    const value = param === undefined ? given[name] : params[param];
    if (value === undefined && option.default === undefined)
      return `it needs the option ${name}: ${option.description}.`;
    const problem = value !== undefined && optionProblem(option, value, childCount);
    if (problem) return `${name} ${problem}`;
  }
  return undefined;
}
