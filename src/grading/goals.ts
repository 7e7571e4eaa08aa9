import { figure, listed, plural } from "../base/wording.ts";
import { isShare } from "./rubric/check.ts";
import type { Criterion } from "./rubric/rubric.ts";

export function showFigure(criterion: Criterion, value: number): string {
  return isShare(criterion) ? `${figure(value * 100, 1)}%` : figure(value, Math.abs(value) >= 100 ? 1 : 2);
}

/** What a criterion asks for, in words that give away nothing hidden. */
export function describeGoal(criterion: Criterion): string {
  const { needs } = criterion;
  const goal = [describeSubject(criterion), describeScale(criterion)].filter(Boolean).join(": ");
  return needs
    ? `${goal}, once ${listed(needs.map((name) => `"${name}"`))} ${needs.length > 1 ? "are" : "is"} met`
    : goal;
}

function describeSubject({
  byHand,
  count,
  hidden,
  hiddenLevels,
  is,
  measure,
  mustNotUse,
  mustUse,
  over,
  ownSpec,
  per,
  spec,
  episodes,
}: Criterion): string {
  if (mustUse) return `uses ${listed(mustUse)}`;
  if (mustNotUse) return `does not use ${listed(mustNotUse, "or")}`;
  if (byHand) return "a mark from your instructor";
  if (ownSpec) return "coverage by a spec of your own";
  if (spec) return `passing ${hidden ? "hidden" : "the given"} cases and rules`;
  if (!episodes) return count!;
  const { levels, seeds } = episodes.practice;
  const what =
    is !== undefined
      ? `${measure} is ${is}`
      : per
        ? `${measure} over ${per}`
        : measure === "win"
          ? "wins"
          : `mean ${measure}`;
  const where = hiddenLevels
    ? "hidden levels"
    : levels.length > 3
      ? `${plural(levels.length, "level")}, from ${levels[0]!.name} to ${levels.at(-1)!.name}`
      : listed(levels.map(({ name }) => name));
  return `${what}${over === "wins" ? " in wins" : ""} on ${where}${episodes.graded.seeds === seeds ? "" : ", with hidden seeds"}`;
}

function describeScale(criterion: Criterion): string {
  const { atLeast, atMost, fullAt, zeroAt } = criterion;
  const show = (value: number): string => showFigure(criterion, value);
  if (zeroAt !== undefined) return `no points at ${show(zeroAt)}, full at ${show(fullAt!)}`;
  return [atLeast !== undefined && `at least ${show(atLeast)}`, atMost !== undefined && `at most ${show(atMost)}`]
    .filter(Boolean)
    .join(" and ");
}
