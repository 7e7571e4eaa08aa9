import { formatSeeds } from "../../base/seeds.ts";
import { percent, signed, table } from "../../base/wording.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { ablate as takeOutBranches } from "../../lab/ablate.ts";
import { type Comparison, comparisonsCsv } from "../../lab/compare/comparisons.ts";
import type { Standing } from "../../lab/summary.ts";
import type { BatchFlags } from "../options.ts";
import { printParagraphs } from "../print.ts";
import { onlyBot, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

export default async function ablate(reference: string | undefined, flags: BatchFlags): Promise<void> {
  checkReplaceable(flags.out, "a table of comparisons");
  const stage = await stageOf(reference, flags, "last");
  const [bot, matchups] = [await onlyBot(stage, flags), await stage.matchups()];
  const { comparisons, errors, neverTicked, whole } = await withRunner(flags, stage.game, (runner) =>
    takeOutBranches(bot, matchups, flags.seeds, runner),
  );
  const saved =
    flags.out &&
    writeWhole(
      flags.out,
      comparisonsCsv(comparisons, () => formatSeeds(flags.seeds)),
    );
  printParagraphs(
    errors,
    ...whole.map((standing) =>
      costTable(
        standing,
        comparisons.filter(({ scope }) => scope.name === standing.level),
      ),
    ),
    [
      comparisons.length > 0
        ? "Intervals are 95%. A * marks a change that is significant after Holm's correction."
        : "There is no branch to take out.",
    ],
    neverTicked.length > 0 ? ["Never ticked:", ...neverTicked.map((node) => `  ${node}`)] : ["Every node was ticked."],
    saved ? [`Written to ${saved}`] : [],
  );
}

function costTable({ bot, level, winRate }: Standing, comparisons: readonly Comparison[]): string[] {
  const branches = comparisons
    .filter(({ metric }) => metric === "win")
    .map((wins) => ({
      wins,
      reward: comparisons.find(({ pairing, metric }) => pairing === wins.pairing && metric === "reward"),
    }))
    .toSorted(
      (a, b) => a.wins.difference - b.wins.difference || (a.reward?.difference ?? 0) - (b.reward?.difference ?? 0),
    );
  const rows = branches.map(({ wins, reward }) => [wins.pairing.bot, ...cells(wins, 100), ...cells(reward, 1)]);
  const header = ["without (line:column)", "change in wins", "interval", "reward", "interval"];
  return [
    `On ${level}, ${bot} wins ${percent(winRate, 1)} with all its branches.`,
    ...(rows.length > 0 ? table([header, ...rows], 1) : []),
  ];
}

function cells(comparison: Comparison | undefined, scale: number): string[] {
  if (!comparison) return ["-", "-"];
  const { difference, low, high, significant } = comparison;
  return [
    `${signed(difference * scale)}${significant ? " *" : "  "}`,
    Number.isNaN(low) ? "-" : `${signed(low * scale)} to ${signed(high * scale)}`,
  ];
}
