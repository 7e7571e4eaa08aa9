import { listed, matchName, quote } from "../base/wording.ts";
import { isByHand } from "./criteria/by-hand.ts";
import type { Criterion, Marking } from "./criteria/kind.ts";
import { toCents } from "./points.ts";

export interface Mark extends Omit<Marking, "share"> {
  readonly criterion: Criterion;
  /** Nothing, while it awaits a mark by hand. */
  readonly points: number | undefined;
  /** The share that it earned by itself, before other criteria had their say. */
  readonly share?: number;
  /** The criteria that it needs or is scaled by, and that fell short. */
  readonly heldBackBy?: readonly string[];
}

export function markOf(criterion: Criterion, marking: Marking): Mark {
  return { ...marking, criterion, points: toCents(criterion.points * marking.share) };
}

/**
 * What each criterion earns, given the share that it earned by itself, once `scaledBy` and `needs` have applied.
 * One that awaits a mark by hand holds no other back.
 */
export function scaledShares(
  criteria: readonly Criterion[],
  ownShareOf: (criterion: Criterion) => number | undefined,
): Map<Criterion, { share: number; heldBackBy: string[] }> {
  const scaled = new Map<Criterion, { share: number; heldBackBy: string[] }>();
  for (const criterion of criteria) {
    const own = ownShareOf(criterion);
    if (own === undefined) continue;
    const result = { share: own, heldBackBy: [] as string[] };
    for (const { isNeeded, other } of dependenciesOf(criterion, criteria)) {
      const share = scaled.get(other)?.share ?? Number(isByHand(other));
      if (toCents(share * other.points) === toCents(other.points)) continue;
      result.share *= isNeeded ? 0 : share;
      result.heldBackBy.push(other.name);
    }
    scaled.set(criterion, result);
  }
  return scaled;
}

export function dependenciesOf(
  { needs = [], scaledBy = [] }: Criterion,
  criteria: readonly Criterion[],
): { other: Criterion; isNeeded: boolean }[] {
  if (needs.length + scaledBy.length === 0) return [];
  return criteria
    .filter(({ name }) => matchName(name, [...needs, ...scaledBy]))
    .map((other) => ({ other, isNeeded: matchName(other.name, needs) !== undefined }));
}

export function withScaling(marks: readonly Mark[], criteria: readonly Criterion[]): Mark[] {
  const scaled = scaledShares(criteria, (criterion) => marks.find((mark) => mark.criterion === criterion)?.share);
  return marks.map((mark) => {
    const { heldBackBy = [], share = 0 } = scaled.get(mark.criterion) ?? {};
    if (heldBackBy.length === 0) return mark;
    return { ...mark, points: toCents(mark.criterion.points * share), heldBackBy };
  });
}

/** What was measured, and what held its points back. */
export function describeResult({ heldBackBy, measured, share }: Mark): string {
  if (!heldBackBy) return measured;
  return `${measured}, ${share === 0 ? "and" : "but"} ${listed(heldBackBy.map(quote))} fell short`;
}

export function describeGoal({ goal, needs, scaledBy }: Criterion): string {
  return [
    goal,
    ...(scaledBy ? [`scaled by ${listed(scaledBy.map(quote))}`] : []),
    ...(needs ? [`once ${listed(needs.map(quote))} ${needs.length > 1 ? "are" : "is"} met`] : []),
  ].join(", ");
}
