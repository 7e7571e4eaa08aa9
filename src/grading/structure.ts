// What a rubric can ask of a tree's shape.
import { inlined } from "../analysis/edit.ts";
import { anyMatters } from "../analysis/explore/matters.ts";
import { Flow } from "../analysis/flow.ts";
import { listed, listSome, matchName } from "../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import { descendants, type TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { parseId } from "../tree/node-id.ts";

/**
 * `nodes` and `depth` count with subtrees written out. A named subtree counts if it has several nodes, and one of its own matters.
 * The remarks say why each of the others does not. Each subtree takes a proof, so counting those stops at `enough`.
 */
export function countIn(
  bot: Bot,
  what: "nodes" | "depth" | "subtrees",
  enough = Infinity,
): { count: number; isWhole: boolean; remarks: string[] } {
  const depthOf = (node: TreeNode): number => 1 + Math.max(0, ...node.children.map(depthOf));
  if (what === "nodes") return { count: descendants(inlined(expandBot(bot))).length, isWhole: true, remarks: [] };
  if (what === "depth") return { count: depthOf(inlined(expandBot(bot))), isWhole: true, remarks: [] };
  const remarks: string[] = [];
  let count = 0;
  for (const name of Object.keys(bot.subtrees)) {
    if (count >= enough) return { count, isWhole: false, remarks };
    const remark = whyUncounted(bot, name);
    if (remark) remarks.push(remark);
    else count++;
  }
  return { count, isWhole: true, remarks };
}

function whyUncounted(bot: Bot, name: string): string | undefined {
  if (bot.subtrees[name]!.children.length === 0) return `${name} is only one node`;
  if (!descendants(expandBot(bot)).some(({ subtree, type }) => subtree && type === name))
    return `${name} is never used`;
  return matters(bot, ({ id }) => parseId(id).subtree === name)
    ? undefined
    : `${name} makes no difference to what the tree does`;
}

/** How a tree breaks a criterion's lists of nodes, and a remark on how to mend it for each node. Both are empty if it keeps to them. */
export function checkUses(
  bot: Bot,
  mustUse: readonly string[] = [],
  mustNotUse: readonly string[] = [],
): { faults: string[]; remarks: string[] } {
  const has = (type: string): boolean => nodesOfType(bot, type).length > 0;
  const absent = mustUse.filter((type) => !has(type));
  const idle = mustUse.filter((type) => has(type) && !matters(bot, (node) => isOfType(bot, node, type)));
  const banned = mustNotUse.filter(has);
  return {
    faults: [
      absent.length > 0 && `does not use ${listed(absent, "or")}`,
      idle.length > 0 && `would do the same without its ${listed(idle, "or")}`,
      banned.length > 0 && `uses ${listed(banned)}`,
    ].filter((fault) => fault !== false),
    remarks: [
      ...absent.map((type) => `Add ${type} where it changes what the tree does.`),
      ...idle.map((type) => whyIdle(bot, type)),
      ...banned.map((type) => `Remove ${withLines(bot, type)}.`),
    ],
  };
}

function whyIdle(bot: Bot, type: string): string {
  const { ticked } = new Flow(expandBot(bot), vocabularyOf(bot));
  return nodesOfType(bot, type).some((node) => ticked.has(node))
    ? `${withLines(bot, type)} changes nothing that the tree does, so it does not count.`
    : `${withLines(bot, type)} can never be ticked, so it does not count. Move it above the branch that always comes first.`;
}

function withLines(bot: Bot, type: string): string {
  const lines = [...new Set(nodesOfType(bot, type).flatMap(({ at }) => (at ? String(at.line) : [])))];
  return lines.length > 0 ? `${type} on ${lines.length > 1 ? "lines" : "line"} ${listSome(lines, 5)}` : type;
}

function nodesOfType(bot: Bot, type: string): ExpandedNode[] {
  return descendants(expandBot(bot)).filter((node) => isOfType(bot, node, type));
}

function isOfType(bot: Bot, node: ExpandedNode, type: string): boolean {
  return !node.subtree && !vocabularyOf(bot).get(node.type).custom && matchName(type, [node.type]) !== undefined;
}

function matters(bot: Bot, isChosen: (node: ExpandedNode) => boolean): boolean {
  return anyMatters({ root: expandBot(bot), vocabulary: vocabularyOf(bot) }, isChosen, 1 / bot.game.ticksPerSecond);
}
