import { correlation } from "../stats/ratio.ts";
import type { Criterion, Luck } from "./criteria/kind.ts";
import { dependenciesOf, type Mark, scaledShares } from "./marks.ts";

// How far the choice of seeds could have moved a student's total.

/**
 * A threshold costs all its points if it is misjudged, and `precision` looks at it again and again.
 * So it counts as settled only outside an interval this much wider than the 95% one.
 */
const CLIFF_WIDENING = 1.45;

/** How many points one criterion's luck could take from the total or add to it, through the criteria that depend on it too. */
export interface Doubt {
  readonly criterion: Criterion;
  readonly points: number;
  readonly isCliff: boolean;
  readonly influence: Luck["influence"];
}

/** The doubts on the side, below the total or above it, on which they add up to more. */
export function doubtsOf(marks: readonly Mark[], criteria: readonly Criterion[]): Doubt[] {
  const needed = criteria.flatMap((one) => dependenciesOf(one, criteria).filter(({ isNeeded }) => isNeeded));
  const sides = (["low", "high"] as const).map((side) => {
    const shares = new Map(marks.map(({ criterion, share }) => [criterion, share]));
    const total = (): number =>
      [...scaledShares(criteria, (one) => shares.get(one))].reduce(
        (sum, [{ points }, { share }]) => sum + points * share,
        0,
      );
    // Each is moved to its limit and left there, so that what two could do only together is counted too.
    return marks.flatMap(({ criterion, luck }): Doubt | [] => {
      if (!luck) return [];
      const isCliff = Boolean(criterion.scale?.isThreshold) || needed.some(({ other }) => other === criterion);
      const before = total();
      shares.set(criterion, luck.shares(isCliff ? CLIFF_WIDENING : 1)[side]);
      const points = Math.abs(total() - before);
      return points > 0 ? { criterion, points, isCliff, influence: luck.influence } : [];
    });
  });
  return sides.toSorted((a, b) => marginOf(b) - marginOf(a))[0]!;
}

/** The 95% margin, in points. Smooth doubts add up as correlated errors do, and cliffs add up in full. */
export function marginOf(doubts: readonly Doubt[]): number {
  const smooth = doubts.filter(({ isCliff }) => !isCliff);
  let [variance, cliffs] = [0, 0];
  for (const a of smooth) for (const b of smooth) variance += a.points * b.points * correlationOf(a, b);
  for (const { isCliff, points } of doubts) cliffs += isCliff ? points : 0;
  return Math.sqrt(variance) + cliffs;
}

/** Where all episodes went alike there is none to be seen, and criteria are taken to go together if they share episodes. */
function correlationOf(a: Doubt, b: Doubt): number {
  const seen = correlation(a.influence, b.influence);
  if (Number.isFinite(seen)) return Math.max(0, seen);
  const [first, second] = [a, b].map(({ criterion }) => criterion.episodes?.graded.matchups ?? []);
  return Number(a === b || first!.some((matchup) => second!.includes(matchup)));
}
