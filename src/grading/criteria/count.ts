import { inlined } from "../../analysis/edit.ts";
import { listSome } from "../../base/wording.ts";
import { type Bot, expandBot } from "../../game/bot.ts";
import { word } from "../../language/schema.ts";
import { descendants, type TreeNode } from "../../tree/document.ts";
import { parseId } from "../../tree/node-id.ts";
import { defineKind } from "./kind.ts";
import { Scale, scaleFields } from "./scale.ts";
import { matters } from "./uses.ts";

export const count = defineKind({
  key: "count",
  fields: () => ({
    count: word(["nodes", "depth", "subtrees"]).describe(
      "Makes the figure a property of the tree: `nodes`, `depth` or `subtrees`.",
    ),
    ...scaleFields,
  }),
  load(written, context) {
    const { atLeast, atMost, count: what, fullAt, leaderboard } = written;
    const scale = new Scale(written, context);
    const enough = leaderboard || atMost !== undefined || scale.isLessBetter ? Infinity : (atLeast ?? fullAt);
    return {
      scale,
      goal: scale.describe(what),
      markTree({ bot, limit }) {
        const { count: value, isWhole, remarks } = limit.run(() => countIn(bot, what, enough));
        return {
          share: scale.shareAt(value),
          measured: `${isWhole ? "" : "at least "}${value}`,
          publicFigure: value,
          remarks,
        };
      },
      advise({ measured, publicFigure, remarks = [] }, { command, file }) {
        if (scale.isTooHigh(publicFigure))
          return {
            text: `The tree's ${what} came to ${measured}. See which branches it can do without:`,
            command: command("ablate", file),
          };
        if (what !== "subtrees") return { text: `The tree's ${what} came to ${measured}, which is too few.` };
        const rule = `A named subtree counts if it has several nodes and makes a difference, and this tree has ${measured} of those.`;
        return { text: remarks.length > 0 ? `${rule} ${listSome(remarks, 8)}.` : `${rule} Name more of its branches.` };
      },
    };
  },
});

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
