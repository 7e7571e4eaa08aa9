import { simplify } from "../../analysis/simplify.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { descendants, type TreeNode } from "../../tree/document.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

export function sizeOf({ tree }: Bot): number {
  return descendants(tree).length;
}

export function isReactive({ type }: TreeNode): boolean {
  return type === "sequence" || type === "selector";
}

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
    (part) => (isReactive(part) || part.type === "succeed") && isCondition(part.children.at(-1)!, vocabularyOf(bot)),
  ).length;
}
