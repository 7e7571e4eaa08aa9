import { anyMatters } from "../../analysis/explore/matters.ts";
import { Flow } from "../../analysis/flow.ts";
import { listed, listSome, matchName, unknownName } from "../../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { oneOrMore, text } from "../../language/schema.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { type Behaviour, defineKind, type LoadContext } from "./kind.ts";

export const mustUse = defineKind({
  key: "mustUse",
  fields: () => ({
    mustUse: oneOrMore(text).describe("Full points if all these nodes make a difference to what the tree does."),
  }),
  load: ({ mustUse: types }, context) => ({
    goal: `uses ${listed(types)}`,
    ...behaviourOf("mustUse", types, context, (bot) => checkUses(bot, types)),
  }),
});

export const mustNotUse = defineKind({
  key: "mustNotUse",
  fields: () => ({ mustNotUse: oneOrMore(text).describe("Full points if none of these nodes is in the tree.") }),
  load: ({ mustNotUse: types }, context) => ({
    goal: `does not use ${listed(types, "or")}`,
    ...behaviourOf("mustNotUse", types, context, (bot) => checkUses(bot, [], types)),
  }),
});

function behaviourOf(
  key: string,
  types: readonly string[],
  { path, role, source }: LoadContext,
  check: (bot: Bot) => ReturnType<typeof checkUses>,
): Omit<Behaviour, "goal"> {
  const known = role.vocabulary.definitions.map(({ name }) => name);
  for (const [index, type] of types.entries())
    if (!matchName(type, known)) source.error(source.valueAt([...path, key, index]), unknownName("node", type, known));
  return {
    markTree({ bot, limit }) {
      const { faults, remarks } = limit.run(() => check(bot));
      return { share: Number(faults.length === 0), measured: faults.join(", and ") || "met", remarks };
    },
    advise: ({ remarks }) => ({ text: remarks!.join(" ") }),
  };
}

/** How a tree breaks a criterion's lists of nodes, and a remark on how to fix it for each node. Both are empty if it keeps to them. */
export function checkUses(
  bot: Bot,
  wanted: readonly string[] = [],
  unwanted: readonly string[] = [],
): { faults: string[]; remarks: string[] } {
  const has = (type: string): boolean => nodesOfType(bot, type).length > 0;
  const absent = wanted.filter((type) => !has(type));
  const idle = wanted.filter((type) => has(type) && !matters(bot, (node) => isOfType(bot, node, type)));
  const banned = unwanted.filter(has);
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

export function matters(bot: Bot, isChosen: (node: ExpandedNode) => boolean): boolean {
  return anyMatters({ root: expandBot(bot), vocabulary: vocabularyOf(bot) }, isChosen, 1 / bot.game.ticksPerSecond);
}
