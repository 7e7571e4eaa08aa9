import cephes from "cephes";
import { type Interval, Z_95 } from "./wilson.ts";

await cephes.compiled;

/** Elo's scale: a lead of 400 points multiplies the odds of a win by ten. */
export const POINTS_PER_LOGIT = 400 / Math.LN10;
export const MEAN_RATING = 1500;
/** In logits. It is wide, and serves only to keep the rating of one who wins or loses everything finite. */
const PRIOR_VARIANCE = 25;
const MAX_ROUNDS = 500;

export interface Rating extends Interval {
  readonly rating: number;
  /** From 1. Equal ratings share one. */
  readonly rank: number;
  /** The ranks that it could truly have, with 95% confidence. */
  readonly bestRank: number;
  readonly worstRank: number;
}

/**
 * Rates players who all met the same opponents, `games` times each. `wins` has a row for each player and a column for each opponent.
 * The model is Bradley and Terry's: the log of the odds of a win is the player's strength less the opponent's.
 */
export function rate(wins: readonly (readonly number[])[], games: number): Rating[] {
  const { strengths, variances } = fit(wins, games);
  const count = wins.length;
  const [meanStrength, meanVariance] = [strengths, variances].map((all) => sum(all) / count) as [number, number];
  // Each player is compared with all the others, so Bonferroni's correction applies.
  const z = cephes.ndtri(1 - 0.025 / Math.max(1, count - 1));
  const totals = wins.map(sum);
  return strengths.map((strength, own) => {
    const rating = MEAN_RATING + POINTS_PER_LOGIT * (strength - meanStrength);
    const half = Z_95 * POINTS_PER_LOGIT * Math.sqrt(variances[own]! * (1 - 2 / count) + meanVariance / count);
    const leads = strengths.map((other, index) => (other - strength) / Math.sqrt(variances[own]! + variances[index]!));
    return {
      rating,
      low: rating - half,
      high: rating + half,
      rank: 1 + totals.filter((total) => total > totals[own]!).length,
      bestRank: 1 + leads.filter((lead) => lead > z).length,
      worstRank: count - leads.filter((lead) => lead < -z).length,
    };
  });
}

/** Newton's method, on each side in turn. */
function fit(wins: readonly (readonly number[])[], games: number): { strengths: number[]; variances: number[] } {
  const totals = [wins.map(sum), wins[0]!.map((_, column) => sum(wins.map((row) => games - row[column]!)))] as const;
  const sides = totals.map((side) => side.map(() => 0)) as [number[], number[]];
  const variances: number[] = [];
  for (let round = 0, moved = 1; round < MAX_ROUNDS && moved > 1e-7; round++) {
    moved = 0;
    for (const side of [1, 0] as const) {
      sides[side] = sides[side].map((strength, index) => {
        const chances = sides[1 - side]!.map((other) => 1 / (1 + Math.exp(other - strength)));
        const slope = totals[side][index]! - games * sum(chances) - strength / PRIOR_VARIANCE;
        const information = games * sum(chances.map((chance) => chance * (1 - chance))) + 1 / PRIOR_VARIANCE;
        const step = Math.max(-1, Math.min(1, slope / information));
        if (side === 0) variances[index] = 1 / information;
        moved = Math.max(moved, Math.abs(step));
        return strength + step;
      });
    }
    // Only the prior says where zero is, and the steps would find that slowly.
    const shift = sum(sides.flat()) / sides.flat().length;
    for (const side of [0, 1] as const) sides[side] = sides[side].map((strength) => strength - shift);
  }
  return { strengths: sides[0], variances };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
