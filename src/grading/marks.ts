import { listed, matchName } from "../base/wording.ts";
import type { Criterion, Marking } from "./criteria/kind.ts";
import { toCents } from "./points.ts";

export interface Mark extends Omit<Marking, "share"> {
  readonly criterion: Criterion;
  /** Nothing, while it awaits a mark by hand. */
  readonly points: number | undefined;
  /** The name of a criterion that it needs, and that was not met. */
  readonly unmet?: string;
}

export function markOf(criterion: Criterion, { share, ...marking }: Marking): Mark {
  return { ...marking, criterion, points: toCents(criterion.points * share) };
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

export function describeGoal({ goal, needs }: Criterion): string {
  if (!needs) return goal;
  return `${goal}, once ${listed(needs.map((name) => `"${name}"`))} ${needs.length > 1 ? "are" : "is"} met`;
}
