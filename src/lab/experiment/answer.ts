import { listSome, percent, plural } from "../../base/wording.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { describeComparisons } from "../compare/verdicts.ts";
import type { Standing } from "../summary.ts";

const MAX_SENTENCES = 3;
const MAX_NAMED = 4;

/** For an experiment that is no sweep. `ranked` is over all its levels, best first. */
export function answerFrom(ranked: readonly Standing[], comparisons: readonly Comparison[]): string[] {
  const { winRate } = ranked[0]!;
  const leaders = ranked.filter((one) => one.winRate === winRate).map(({ bot }) => bot);
  const lead =
    winRate === 0
      ? "No bot won an episode."
      : `${listSome(leaders, MAX_NAMED)} won ${ranked.length > leaders.length ? "most often: " : ""}${percent(winRate, 1)} of the episodes.`;
  const wins = comparisons.filter(({ metric }) => metric === "win");
  if (wins.length <= MAX_SENTENCES) return [lead, ...describeComparisons(wins)];
  const clear = wins.filter(({ significant }) => significant);
  const largest = clear.toSorted((a, b) => Math.abs(b.difference) - Math.abs(a.difference)).slice(0, 1);
  return [
    lead,
    `Of ${plural(wins.length, "comparison")} of wins, ${clear.length || "none"} found a difference.${clear.length > 1 ? " This is the largest:" : ""}`,
    ...describeComparisons(largest),
  ];
}

/** The first few of many verdicts. */
export function firstOf(verdicts: readonly string[]): string[] {
  const more = verdicts.length - MAX_SENTENCES;
  return [
    ...verdicts.slice(0, MAX_SENTENCES),
    ...(more > 0 ? [`There ${more > 1 ? "are" : "is"} ${plural(more, "more contrast")}.`] : []),
  ];
}

/** A sweep's best may have neighbours that its seeds cannot tell from it. */
export function describeRivals(best: Standing, others: readonly Standing[]): string[] {
  const rivals = others.filter(({ winRate }) => winRate >= best.low).map(({ bot }) => bot);
  return rivals.length > 0 ? [`${listSome(rivals, MAX_NAMED)} came within its 95% interval, and may be as good.`] : [];
}
