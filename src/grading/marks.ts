import { nameKey } from "../base/name-key.ts";
import { figure, listed, matchName, plural } from "../base/wording.ts";
import type { Row } from "../game/row.ts";
import { Moments } from "../stats/moments.ts";
import { meanInterval } from "../stats/paired.ts";
import { isAtLeast, isAtMost } from "../stats/threshold.ts";
import { type Interval, wilson } from "../stats/wilson.ts";
import { type Criterion, type EpisodeSet, toCents } from "./rubric.ts";
import type { Structure } from "./structure.ts";

/** One student's result on one criterion. Its words are safe to show that student. */
export interface Mark {
  readonly criterion: Criterion;
  readonly points: number;
  readonly measured: string;
  /** Other seeds could well have put it on the other side of a threshold. */
  readonly borderline: boolean;
}

export function mark(criterion: Criterion, structure: Structure, rowsOf: (trial: EpisodeSet) => Row[]): Mark {
  const { count, mustNotUse = [], mustUse = [], trials } = criterion;
  if (trials) return markPlay(criterion, rowsOf(trials.graded));
  if (count)
    return {
      criterion,
      points: pointsFor(criterion, structure[count]),
      measured: String(structure[count]),
      borderline: false,
    };
  const [missing, banned] = [
    mustUse.filter((node) => !matchName(node, structure.tickable)),
    mustNotUse.filter((node) => matchName(node, structure.present)),
  ];
  const measured =
    missing.length > 0 ? `does not use ${listed(missing, "or")}` : banned.length > 0 ? `uses ${listed(banned)}` : "met";
  return { criterion, points: measured === "met" ? toCents(criterion.points) : 0, measured, borderline: false };
}

function markPlay(criterion: Criterion, rows: readonly Row[]): Mark {
  const { atLeast, atMost, over } = criterion;
  const values = new Moments();
  for (const row of rows.filter(({ win }) => over !== "wins" || win)) values.add(valueIn(row, criterion));
  if (values.count === 0) return { criterion, points: 0, measured: "no wins to measure", borderline: false };

  const { count, mean, sum } = values;
  const { low, high }: Interval = isShare(criterion)
    ? wilson(sum, count)
    : count > 1
      ? meanInterval(values)
      : { low: mean, high: mean };
  const show = (value: number): string => showFigure(criterion, value);
  return {
    criterion,
    points: pointsFor(criterion, mean),
    measured: `${show(mean)}${low < high ? ` (${show(low)} to ${show(high)})` : ""} over ${plural(count, over === "wins" ? "win" : "episode")}`,
    borderline: [atLeast, atMost].some((threshold) => threshold !== undefined && low < threshold && threshold < high),
  };
}

/** The measure itself, or with `is`, 1 if the measure has that value and 0 if not. */
function valueIn(row: Row, { is, measure }: Criterion): number {
  if (is === undefined) return Number(row[measure!]);
  // A rubric may spell an outcome as freely as any other name.
  const keyOf = measure === "outcome" ? nameKey : (text: string) => text.toLowerCase();
  return Number(keyOf(String(row[measure!])) === keyOf(String(is)));
}

function pointsFor(
  { atLeast = -Infinity, atMost = Infinity, fullAt, points, zeroAt }: Criterion,
  value: number,
): number {
  if (zeroAt === undefined) return isAtLeast(value, atLeast) && isAtMost(value, atMost) ? toCents(points) : 0;
  return toCents(points * Math.min(1, Math.max(0, (value - zeroAt) / (fullAt! - zeroAt))));
}

function isShare({ is, measure }: Criterion): boolean {
  return measure === "win" || is !== undefined;
}

function showFigure(criterion: Criterion, value: number): string {
  return isShare(criterion) ? `${figure(value * 100, 1)}%` : figure(value, Math.abs(value) >= 100 ? 1 : 2);
}

/** What a criterion asks for, in words that give away nothing hidden. */
export function describeGoal(criterion: Criterion): string {
  const { atLeast, atMost, count, fullAt, hiddenLevels, is, measure, mustNotUse, mustUse, over, trials, zeroAt } =
    criterion;
  if (mustUse) return `uses ${listed(mustUse)}`;
  if (mustNotUse) return `does not use ${listed(mustNotUse, "or")}`;
  const show = (value: number): string => showFigure(criterion, value);
  const bounds = [
    atLeast !== undefined && `at least ${show(atLeast)}`,
    atMost !== undefined && `at most ${show(atMost)}`,
  ]
    .filter(Boolean)
    .join(" and ");
  const scale = zeroAt === undefined ? bounds : `no points at ${show(zeroAt)}, full at ${show(fullAt!)}`;
  if (!trials) return `${count}: ${scale}`;
  const { levels } = trials.practice;
  const what = is !== undefined ? `${measure} is ${is}` : measure === "win" ? "wins" : `mean ${measure}`;
  const where = hiddenLevels
    ? "hidden levels"
    : levels.length > 3
      ? plural(levels.length, "level")
      : listed(levels.map(({ name }) => name));
  return `${what}${over === "wins" ? " in wins" : ""} on ${where}${trials.graded.seeds === trials.practice.seeds ? "" : ", with hidden seeds"}: ${scale}`;
}
