import { figure, listed, listSome, percent, plural } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Comparison } from "../compare/comparisons.ts";
import { describeComparisons } from "../compare/verdicts.ts";
import type { Standing, Summary } from "../summary.ts";
import type { Experiment } from "./load-experiment.ts";

const MAX_SENTENCES = 3;
const MAX_NAMED = 4;
const MAX_POINTS = 10;

/** `ranked` is over all the levels, best first. */
export function describeLeaders(ranked: readonly Standing[]): string {
  const { winRate } = ranked[0]!;
  if (winRate === 0) return "No bot won an episode.";
  const leaders = ranked.filter((one) => one.winRate === winRate).map(({ bot }) => bot);
  return `${listSome(leaders, MAX_NAMED)} won ${ranked.length > leaders.length ? "most often: " : ""}${percent(winRate, 1)} of the episodes.`;
}

/** How the measure moves along a grid's only axis, for each bot that has it. */
export function describeTrends(
  { axes, contenders, levelPoints, matchups, measure = "win" }: Experiment,
  summary: Summary,
): string[] {
  const [axis, another] = axes.filter(({ values }) => values.length > 1);
  if (!axis || another || axis.values.length > MAX_POINTS) return [];
  const { key, of, values } = axis;
  function figureAt(base: Bot, value: unknown): string | undefined {
    const own = contenders.find((one) => one.base === base && (of === "level" || one.point?.[key] === value));
    const levels = matchups
      .map(({ name }) => name)
      .filter((name) => of !== "level" || levelPoints.get(name)?.point[key] === value);
    if (!own) return undefined;
    const { means, reward, winRate, winSeconds } = summary.over(own.bot.name, levels);
    const mean = { ...means, reward, seconds: winSeconds }[measure]!;
    return measure === "win" ? percent(winRate, 0) : Number.isNaN(mean) ? "none" : figure(mean, 1);
  }
  const verb = measure === "win" ? "wins" : `has a mean ${measure === "seconds" ? "time to win" : measure} of`;
  return [...new Set(contenders.map(({ base }) => base))].slice(0, MAX_NAMED).flatMap((base) => {
    const figures = values.flatMap((value) => figureAt(base, value) ?? []);
    return figures.length > 0
      ? `With ${key} at ${listed(values.map(String))}, ${base.name} ${verb} ${listed(figures)}.`
      : [];
  });
}

/** A few comparisons on the measure are given in full. Of many, it counts those that found a difference, and gives the largest. */
export function answerFrom(comparisons: readonly Comparison[], measure = "win"): string[] {
  const tested = comparisons.filter(({ metric }) => metric === measure);
  if (tested.length === 0 && measure !== "win") return [`Too few episodes could be paired to compare ${measure}.`];
  if (tested.length <= MAX_SENTENCES) return describeComparisons(tested);
  const clear = tested.filter(({ significant }) => significant);
  const others = new Set(
    comparisons.flatMap(({ metric, significant }) => (significant && metric !== measure ? metric : [])),
  );
  const bySize = (clear.length > 0 ? clear : tested).toSorted(
    (a, b) => Math.abs(b.difference) - Math.abs(a.difference),
  );
  return [
    `Of ${plural(tested.length, "comparison")} of ${measure === "win" ? "wins" : measure}, ${clear.length || "none"} found a difference. This is the widest gap:`,
    ...describeComparisons(bySize.slice(0, 1)),
    ...(others.size > 0 ? [`There are also significant differences in ${listed([...others])}.`] : []),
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

/** `comparisons` are of the sweep's settings with the baseline, on the seeds that chose its best. */
export function describeSweep(
  best: string,
  baseline: string,
  isConfirmed: boolean,
  comparisons: readonly Comparison[],
): string {
  const settings = [...new Set(comparisons.map(({ pairing }) => pairing))];
  const worse = settings.filter((setting) => {
    const clear = comparisons.filter(
      ({ metric, pairing, significant }) => pairing === setting && metric === "win" && significant,
    );
    return clear.length > 0 && clear.every(({ difference }) => difference < 0);
  });
  const lead = `${isConfirmed ? `${best} is` : "No setting was shown to be"} better than the baseline, ${baseline}.`;
  return worse.length > 0 ? `${lead} Of ${plural(settings.length, "setting")}, ${worse.length} won less often.` : lead;
}

/** A sweep's best may have neighbours that its seeds cannot tell from it. */
export function describeRivals(best: Standing, others: readonly Standing[]): string[] {
  const rivals = others.filter(({ winRate }) => winRate >= best.low).map(({ bot }) => bot);
  return rivals.length > 0 ? [`${listSome(rivals, MAX_NAMED)} came within its 95% interval, and may be as good.`] : [];
}
