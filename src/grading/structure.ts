// What a rubric can ask of a tree's shape.
import { inlined } from "../analysis/edit.ts";
import { anyMatters } from "../analysis/explore/matters.ts";
import { matchName } from "../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import { descendants, type TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { parseId } from "../tree/node-id.ts";

/** `nodes` and `depth` count with subtrees written out. A named subtree counts if it has several nodes, and one of its own matters. */
export function countIn(bot: Bot, what: "nodes" | "depth" | "subtrees"): number {
  const depthOf = (node: TreeNode): number => 1 + Math.max(0, ...node.children.map(depthOf));
  if (what === "nodes") return descendants(inlined(expandBot(bot))).length;
  if (what === "depth") return depthOf(inlined(expandBot(bot)));
  return Object.keys(bot.subtrees).filter((name) => !whyUncounted(bot, name)).length;
}

/** Words to follow the subtree's name. Nothing, if it counts. */
export function whyUncounted(bot: Bot, name: string): string | undefined {
  if (bot.subtrees[name]!.children.length === 0) return "is only one node";
  if (!descendants(expandBot(bot)).some(({ subtree, type }) => subtree && type === name)) return "is never used";
  return matters(bot, ({ id }) => parseId(id).subtree === name)
    ? undefined
    : "makes no difference to what the tree does";
}

export function nodesOfType(bot: Bot, type: string): ExpandedNode[] {
  return descendants(expandBot(bot)).filter((node) => isOfType(bot, node, type));
}

/** Whether a built-in node of this type is anywhere in the tree. */
export function has(bot: Bot, type: string): boolean {
  return nodesOfType(bot, type).length > 0;
}

/** Whether one makes a difference to what the tree does. */
export function uses(bot: Bot, type: string): boolean {
  return matters(bot, (node) => isOfType(bot, node, type));
}

function isOfType(bot: Bot, node: ExpandedNode, type: string): boolean {
  return !node.subtree && !vocabularyOf(bot).get(node.type).custom && matchName(type, [node.type]) !== undefined;
}

function matters(bot: Bot, isChosen: (node: ExpandedNode) => boolean): boolean {
  return anyMatters({ root: expandBot(bot), vocabulary: vocabularyOf(bot) }, isChosen, 1 / bot.game.ticksPerSecond);
}
