import { normalQuantile } from "./distributions.ts";
import { type Interval, Z_95 } from "./wilson.ts";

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

export interface RatingOptions {
  /** The opponents are the players themselves, and each has half of the games against itself, which were not played. */
  readonly isRoundRobin?: boolean;
  /** How many entrants each player stands for, who all count in the ranks. */
  readonly sizes?: readonly number[];
}

/**
 * Rates players who all met the same opponents, `games` times each. `wins` has a row for each player and a column for each opponent.
 * The model is Bradley and Terry's: the log of the odds of a win is the player's strength less the opponent's.
 */
export function rate(
  wins: readonly (readonly number[])[],
  games: number,
  { isRoundRobin = false, sizes }: RatingOptions = {},
): Rating[] {
  const [strengths, opponents] = fit(wins, games);
  const count = wins.length;
  const totals = wins.map(sum);
  const arms = strengths.map((strength, own) => {
    const [won, met] = isRoundRobin
      ? [totals[own]! - games / 2, opponents.toSpliced(own, 1)]
      : [totals[own]!, opponents];
    return [-1, 1].map((direction) => armOf(strength, direction, (at) => logPosterior(at, won, met, games)));
  });
  const entrants = (isCounted: (player: number) => boolean): number =>
    sum(wins.map((_, player) => (isCounted(player) ? (sizes?.[player] ?? 1) : 0)));
  // A rating is measured from the mean of all of them, which is uncertain too.
  const meanSquare = sum(arms.flat().map((arm) => arm * arm)) / (2 * count);
  const inPoints = (arm: number): number =>
    POINTS_PER_LOGIT * Math.sqrt(Math.max(0, arm * arm * (1 - 2 / count) + meanSquare / count) * Number(count > 1));
  // Each player is compared with all the others, so Bonferroni's correction applies.
  const z = normalQuantile(1 - 0.025 / Math.max(1, count - 1));

  return strengths.map((strength, own) => {
    const rating = MEAN_RATING + POINTS_PER_LOGIT * (strength - sum(strengths) / count);
    const leads = wins.map((other) => leadOf(other, wins[own]!, games));
    return {
      rating,
      low: rating - inPoints(arms[own]![0]!),
      high: rating + inPoints(arms[own]![1]!),
      rank: 1 + entrants((other) => totals[other]! > totals[own]! + 1e-9),
      bestRank: 1 + entrants((other) => leads[other]! > z),
      worstRank: 1 + entrants((other) => other !== own && leads[other]! >= -z),
    };
  });
}

/**
 * The Cochran-Mantel-Haenszel statistic for two players' wins, with each opponent as a stratum. Its variance is what two
 * equal players would show, so it holds for one who wins or loses everything.
 */
function leadOf(first: readonly number[], second: readonly number[], games: number): number {
  let [lead, variance] = [0, 0];
  for (const [opponent, wins] of first.entries()) {
    const both = wins + second[opponent]!;
    lead += wins - second[opponent]!;
    variance += (both * (2 * games - both)) / (2 * games - 1);
  }
  return lead && lead / Math.sqrt(variance);
}

function logPosterior(strength: number, wins: number, opponents: readonly number[], games: number): number {
  const normaliser = sum(opponents.map((other) => Math.log1p(Math.exp(strength - other))));
  return wins * strength - games * normaliser - (strength * strength) / (2 * PRIOR_VARIANCE);
}

/** How far a 95% likelihood-ratio interval reaches from the peak, in one direction. */
function armOf(peak: number, direction: number, logDensity: (at: number) => number): number {
  const floor = logDensity(peak) - (Z_95 * Z_95) / 2;
  let [inside, outside] = [0, Z_95 * Math.sqrt(PRIOR_VARIANCE)];
  while (outside - inside > 1e-6) {
    const middle = (inside + outside) / 2;
    if (logDensity(peak + direction * middle) > floor) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** The strengths of the players and of the opponents, by Newton's method on each side in turn. */
function fit(wins: readonly (readonly number[])[], games: number): [number[], number[]] {
  const totals = [wins.map(sum), wins[0]!.map((_, column) => sum(wins.map((row) => games - row[column]!)))] as const;
  const sides = totals.map((side) => side.map(() => 0)) as [number[], number[]];
  for (let round = 0, moved = 1; round < MAX_ROUNDS && moved > 1e-7; round++) {
    moved = 0;
    for (const side of [1, 0] as const) {
      sides[side] = sides[side].map((strength, index) => {
        const chances = sides[1 - side]!.map((other) => 1 / (1 + Math.exp(other - strength)));
        const slope = totals[side][index]! - games * sum(chances) - strength / PRIOR_VARIANCE;
        const information = games * sum(chances.map((chance) => chance * (1 - chance))) + 1 / PRIOR_VARIANCE;
        const step = Math.max(-1, Math.min(1, slope / information));
        moved = Math.max(moved, Math.abs(step));
        return strength + step;
      });
    }
    // Only the prior says where zero is, and the steps would find that slowly.
    const shift = sum(sides.flat()) / sides.flat().length;
    for (const side of [0, 1] as const) sides[side] = sides[side].map((strength) => strength - shift);
  }
  return sides;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
