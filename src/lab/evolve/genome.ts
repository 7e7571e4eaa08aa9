import { changeNode, withoutNode } from "../../analysis/edit.ts";
import { simplify } from "../../analysis/simplify.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { descendants, type TreeNode } from "../../tree/document.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

export function sizeOf({ tree }: Bot): number {
  return descendants(tree).length;
}

export function isList({ type }: TreeNode): boolean {
  return Object.hasOwn(OTHER_ORDER, type);
}

/** Each list with memory, and the same without. */
export const OTHER_ORDER: Readonly<Record<string, string>> = {
  sequence: "memorySequence",
  selector: "memorySelector",
  memorySequence: "sequence",
  memorySelector: "selector",
};

/** The same behaviour in its plainest form, with no params or subtrees. */
export function tidied(bot: Bot): Bot {
  return { ...bot, name: "candidate", params: {}, subtrees: {}, tree: simplify(expandBot(bot), vocabularyOf(bot)) };
}

/** Every node with its id, parents first. */
export function nodesWithIds({ tree }: Bot): { node: TreeNode; id: string }[] {
  const below = (node: TreeNode, id: string): { node: TreeNode; id: string }[] => [
    { node, id },
    ...node.children.flatMap((child, index) => below(child, `${id}/${index}`)),
  ];
  return below(tree, "");
}

export function isCondition(tree: TreeNode, vocabulary: Vocabulary): boolean {
  return tree.type === "not"
    ? isCondition(tree.children[0]!, vocabulary)
    : vocabulary.get(tree.type).kind === "condition";
}

/** A condition as a last child guards nothing. */
export function countDanglingConditions(bot: Bot): number {
  return descendants(bot.tree).filter(
    (part) => (isList(part) || part.type === "succeed") && isCondition(part.children.at(-1)!, vocabularyOf(bot)),
  ).length;
}

/** The ids of the nodes that can be taken out, leaving their parents a child. */
export function removableIds(bot: Bot): string[] {
  return nodesWithIds(bot).flatMap(({ node, id }) =>
    isList(node) && node.children.length > 1 ? node.children.map((_, index) => `${id}/${index}`) : [],
  );
}

/** Each way to make a tree simpler, from the top down: without a branch, a decorator, or a list's memory. */
export function cutsOf(bot: Bot): (() => Bot)[] {
  const removable = new Set(removableIds(bot));
  return nodesWithIds(bot).flatMap(({ node, id }) => [
    ...(removable.has(id) ? [() => withoutNode(bot, id, vocabularyOf(bot))] : []),
    ...(node.children.length === 1 ? [() => changeNode(bot, id, () => node.children[0]!)] : []),
    ...(node.type.startsWith("memory") && isList(node)
      ? [() => changeNode(bot, id, () => ({ ...node, type: OTHER_ORDER[node.type]! }))]
      : []),
  ]);
}
