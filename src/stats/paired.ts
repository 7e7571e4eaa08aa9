import { binomialCdf, studentCdf, studentQuantile } from "./distributions.ts";
import type { Moments } from "./moments.ts";
import { type Interval, wilson } from "./wilson.ts";

/** A difference, its 95% interval, and the two-sided p of its test. */
export interface Estimate extends Interval {
  readonly difference: number;
  readonly p: number;
}

/** How pairs of episodes came out. `gained` are those that only the second bot won. */
export interface PairCounts {
  both: number;
  gained: number;
  lost: number;
  neither: number;
}

export function exactMcNemar(gained: number, lost: number): number {
  return gained === lost ? 1 : Math.min(1, 2 * binomialCdf(Math.min(gained, lost), gained + lost, 0.5));
}

/** The exact McNemar test, with Newcombe's score interval for paired rates (his method 10). */
export function compareRates({ both, gained, lost, neither }: PairCounts): Estimate {
  const pairs = both + gained + lost + neither;
  const [secondBelow, secondAbove] = wilsonArms(both + gained, pairs);
  const [firstBelow, firstAbove] = wilsonArms(both + lost, pairs);
  const agreement = both * neither - gained * lost;
  const margins = Math.sqrt((both + gained) * (lost + neither) * (both + lost) * (gained + neither));
  const correlation = margins === 0 ? 0 : (agreement > 0 ? Math.max(0, agreement - pairs / 2) : agreement) / margins;
  const arm = (a: number, b: number): number => Math.sqrt(a * a - 2 * correlation * a * b + b * b);
  const difference = (gained - lost) / pairs;
  return {
    difference,
    low: difference - arm(secondBelow, firstAbove),
    high: difference + arm(secondAbove, firstBelow),
    p: exactMcNemar(gained, lost),
  };
}

function wilsonArms(successes: number, trials: number): [number, number] {
  const { low, high } = wilson(successes, trials);
  return [successes / trials - low, high - successes / trials];
}

/** From the differences within two or more pairs: the paired t test, unless they are all alike, which leaves t undefined. */
export function compareMeans(differences: Moments): Estimate & { readonly test: "paired t" | "sign test" } {
  const { count, mean, standardError } = differences;
  // Rounding in a subtraction is no spread.
  if (standardError > 1e-12 * Math.abs(mean)) return { test: "paired t", ...pairedT(differences) };
  // With no difference at all, nothing shows how large one could be.
  if (mean === 0) return { test: "sign test", difference: 0, low: Number.NaN, high: Number.NaN, p: 1 };
  // This share of all pairs may be unlike those that were seen. Each is allowed to go as far the other way.
  const half = 2 * Math.abs(mean) * (1 - 0.025 ** (1 / count));
  return { test: "sign test", difference: mean, low: mean - half, high: mean + half, p: exactMcNemar(count, 0) };
}

/** The differences must have some spread. */
export function pairedT(differences: Moments): Estimate {
  const { count, mean, standardError } = differences;
  const p = 2 * studentCdf(count - 1, -Math.abs(mean) / standardError);
  return { difference: mean, ...meanInterval(differences), p };
}

/**
 * The paired t test, after adding one pair that goes against the mean by `jump`. The plain test is fooled by small gains
 * that hide a rare large loss, since a sample may hold none of those. The added pair stands for the loss that was not seen.
 */
export function cautiousT(differences: Moments, jump: number): Estimate {
  const { mean } = differences;
  const [lower, higher] = [compareMeans(differences.with(mean - jump)), compareMeans(differences.with(mean + jump))];
  const against = mean > 0 ? lower : higher;
  return { difference: mean, low: lower.low, high: higher.high, p: against.difference * mean > 0 ? against.p : 1 };
}

/** Student's 95% interval for the mean of two or more values. */
export function meanInterval({ count, mean, standardError }: Moments): Interval {
  const half = studentQuantile(count - 1, 0.975) * standardError;
  return { low: mean - half, high: mean + half };
}
