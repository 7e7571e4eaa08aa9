import { printBot } from "../../game/read-bot.ts";
import { comparisonsCsv } from "../compare/comparisons.ts";
import { curveCsv, curveSvg } from "./curve.ts";
import type { Evolved } from "./evolve.ts";

/** The bot's file at this path, and those that go beside it. */
export function evolvedFiles({ bot, curve, onTrained, onUnseen }: Evolved, path: string): Map<string, string> {
  const stem = path.replace(/\.yaml$/i, "");
  const comparisons = comparisonsCsv([...onTrained, ...onUnseen], (one) =>
    onUnseen.includes(one) ? "unseen levels" : "fresh seeds",
  );
  return new Map([
    [path, printBot(bot)],
    [`${stem}-curve.csv`, curveCsv(curve)],
    [`${stem}-curve.svg`, curveSvg(curve)],
    [`${stem}-comparison.csv`, comparisons],
  ]);
}
