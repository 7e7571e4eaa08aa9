import { nameKey } from "../base/name-key.ts";
import { matchName, plural } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Row } from "../game/row.ts";
import { Moments } from "../stats/moments.ts";
import { meanInterval } from "../stats/paired.ts";
import { isAtLeast, isAtMost } from "../stats/threshold.ts";
import { type Interval, wilson } from "../stats/wilson.ts";
import { showFigure } from "./goals.ts";
import { toCents } from "./points.ts";
import { isShare } from "./rubric/check.ts";
import type { EpisodeSet } from "./rubric/episode-sets.ts";
import type { Criterion } from "./rubric/rubric.ts";
import type { SpecResult } from "./specs.ts";
import { checkUses, countIn } from "./structure.ts";

/** One student's result on one criterion. Its words are safe to show that student. */
export interface Mark {
  readonly criterion: Criterion;
  /** Nothing, while it awaits a mark by hand. */
  readonly points: number | undefined;
  readonly measured: string;
  /** Its figure on what is public, for a leaderboard. */
  readonly publicFigure?: number;
  readonly remarks?: readonly string[];
  /** The name of a criterion that it needs, and that was not met. */
  readonly unmet?: string;
  /** It missed a threshold by less than about one standard error. */
  readonly borderline?: boolean;
}

/** A criterion earns nothing without full points in those that it needs. One that awaits a mark by hand is taken as met till then. */
export function withNeeds(own: readonly Mark[]): Mark[] {
  const marks: Mark[] = [];
  for (const one of own) {
    const unmet = one.criterion.needs?.find((name) => {
      const needed = marks.find(({ criterion }) => matchName(name, [criterion.name]));
      return !needed || needed.points! < toCents(needed.criterion.points);
    });
    marks.push(unmet ? { ...one, points: 0, unmet, measured: `${one.measured}, but "${unmet}" was not met` } : one);
  }
  return marks;
}

export function markSpec(criterion: Criterion, { remarks, share, summary }: SpecResult): Mark {
  const points = pointsFor(criterion, share);
  return { criterion, points, measured: summary, publicFigure: share, remarks: criterion.hidden ? [] : remarks };
}

export function markEpisodes(criterion: Criterion, rowsOf: (episodes: EpisodeSet) => Row[]): Mark {
  const { graded, practice } = criterion.episodes!;
  return { ...markPlay(criterion, rowsOf(graded)), publicFigure: estimate(criterion, rowsOf(practice))?.value };
}

/** For `count`, `mustUse` and `mustNotUse`. */
export function markStructure(criterion: Criterion, bot: Bot): Mark {
  const { atLeast, atMost, count, fullAt = 0, leaderboard, mustNotUse, mustUse, zeroAt = 0 } = criterion;
  if (count) {
    const isMoreBetter = !leaderboard && atMost === undefined && (atLeast !== undefined || fullAt > zeroAt);
    const { count: value, isWhole, remarks } = countIn(bot, count, isMoreBetter ? (atLeast ?? fullAt) : Infinity);
    const measured = isWhole ? String(value) : `at least ${value}`;
    return { criterion, points: pointsFor(criterion, value), measured, publicFigure: value, remarks };
  }
  const { faults, remarks } = checkUses(bot, mustUse, mustNotUse);
  return {
    criterion,
    points: faults.length > 0 ? 0 : toCents(criterion.points),
    measured: faults.join(", and ") || "met",
    remarks,
  };
}

function markPlay(criterion: Criterion, rows: readonly Row[]): Mark {
  const { atLeast, atMost, over, per } = criterion;
  const found = estimate(criterion, rows);
  if (!found)
    return {
      criterion,
      points: 0,
      measured: `no ${over === "wins" && !rows.some(({ win }) => win) ? "wins" : per} to measure`,
      borderline: false,
    };
  const { count, high, low, value } = found;
  const show = (figure: number): string => showFigure(criterion, figure);
  const points = pointsFor(criterion, value);
  const isNear = (threshold: number | undefined): boolean =>
    threshold !== undefined && (low + value) / 2 < threshold && threshold < (value + high) / 2;
  return {
    criterion,
    points,
    measured: `${show(value)}${low < high ? ` (${show(low)} to ${show(high)})` : ""} over ${plural(count, over === "wins" ? "win" : "episode")}`,
    borderline: points === 0 && [atLeast, atMost].some(isNear),
  };
}

/** A mean is a ratio whose divisor is 1 in every episode. The interval of a ratio is by the delta method. */
function estimate(
  criterion: Criterion,
  all: readonly Row[],
): (Interval & { value: number; count: number }) | undefined {
  const { over, per } = criterion;
  const rows = all.filter(({ win }) => over !== "wins" || win);
  const divisorIn = (row: Row): number => (per ? row[per]! : 1);
  const [values, divisors] = [Moments.of(rows.map((row) => valueIn(row, criterion))), Moments.of(rows.map(divisorIn))];
  if (divisors.sum === 0) return undefined;
  const [count, value] = [rows.length, values.sum / divisors.sum];
  if (isShare(criterion)) return { count, value, ...wilson(values.sum, count) };
  const spread = per
    ? Moments.of(rows.map((row) => value + (valueIn(row, criterion) - value * divisorIn(row)) / divisors.mean))
    : values;
  const { low, high } = count > 1 ? meanInterval(spread) : { low: value, high: value };
  const floor = rows.some((row) => valueIn(row, criterion) < 0 || divisorIn(row) < 0) ? -Infinity : 0;
  return { count, value, low: Math.max(floor, low), high };
}

/** The measure itself, or with `is`, 1 if the measure has that value and 0 if not. */
export function valueIn(row: Row, { is, measure }: Criterion): number {
  if (is === undefined) return Number(row[measure!]);
  // A rubric may spell an outcome as freely as any other name.
  const keyOf = measure === "outcome" ? nameKey : (text: string) => text.toLowerCase();
  return Number(keyOf(String(row[measure!])) === keyOf(String(is)));
}

/** With no threshold and no scale, a share earns that share of the points. */
export function pointsFor({ atLeast, atMost, fullAt = 1, points, zeroAt = 0 }: Criterion, value: number): number {
  if ((atLeast ?? atMost) === undefined)
    return toCents(points * Math.min(1, Math.max(0, (value - zeroAt) / (fullAt - zeroAt))));
  return isAtLeast(value, atLeast ?? -Infinity) && isAtMost(value, atMost ?? Infinity) ? toCents(points) : 0;
}
