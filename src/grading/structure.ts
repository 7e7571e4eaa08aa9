import { inlined } from "../analysis/edit.ts";
import { Flow } from "../analysis/flow.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import { descendants, type TreeNode } from "../tree/document.ts";

/** What a rubric can ask of a tree's shape. */
export interface Structure {
  /** Both count with subtrees written out. */
  readonly nodes: number;
  readonly depth: number;
  /** Named subtrees that can be ticked and hold more than one node. */
  readonly subtrees: number;
  /** Built-in node types that are anywhere in the tree, and those that can be ticked. */
  readonly present: readonly string[];
  readonly tickable: readonly string[];
}

export function structureOf(bot: Bot): Structure {
  const root = expandBot(bot);
  const writtenOut = inlined(root);
  const vocabulary = vocabularyOf(bot);
  const tickable = [...new Flow(root, vocabulary).ticked];
  const builtIn = (nodes: readonly TreeNode[]): string[] =>
    nodes.filter(({ subtree, type }) => !subtree && !vocabulary.get(type).custom).map(({ type }) => type);
  const depthOf = (node: TreeNode): number => 1 + Math.max(0, ...node.children.map(depthOf));
  return {
    nodes: descendants(writtenOut).length,
    depth: depthOf(writtenOut),
    subtrees: new Set(
      tickable
        .filter((node) => node.subtree && node.children[0]!.children.length > 0 && !node.children[0]!.subtree)
        .map(({ type }) => type),
    ).size,
    present: builtIn(descendants(root)),
    tickable: builtIn(tickable),
  };
}
