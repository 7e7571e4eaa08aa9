import { clusteredWilson } from "./clustered-wilson.ts";
import { meanInterval } from "./paired.ts";
import { Moments } from "./moments.ts";
import { type Interval, wilson } from "./wilson.ts";

/** One trial's part of a ratio. Trials of one cluster share their luck. */
export interface RatioTerm {
  readonly cluster: number;
  readonly value: number;
  readonly divisor: number;
}

export interface RatioEstimate extends Interval {
  readonly value: number;
  /** By cluster, how far it moves the estimate. Two estimates are correlated as these are. */
  readonly influence: ReadonlyMap<number, number>;
}

/**
 * The ratio of two totals, with a 95% interval by the delta method. A mean is a ratio whose divisors are 1. Nothing, if they add up to 0.
 * A sample may hold none of a rare kind of trial, so the interval allows for some that differ by `jump`. For a rate, give "rate".
 */
export function estimateRatio(
  terms: readonly RatioTerm[],
  jump: ((ratio: number) => number) | "rate",
): RatioEstimate | undefined {
  const total = Moments.of(terms.map(({ divisor }) => divisor)).sum;
  if (total === 0) return undefined;
  const value = Moments.of(terms.map((term) => term.value)).sum / total;
  const influence = new Map<number, number>();
  for (const term of terms)
    influence.set(term.cluster, (influence.get(term.cluster) ?? 0) + (term.value - value * term.divisor) / total);
  const clusters = Moments.of([...influence.values()].map((one) => value + one * influence.size));
  if (jump === "rate")
    return {
      value,
      influence,
      ...(clusters.count === terms.length
        ? wilson(value * terms.length, terms.length)
        : clusteredWilson(clusters, value, terms.length)),
    };
  const seen = clusters.count > 1 ? meanInterval(clusters).high - clusters.mean : Infinity;
  const arm = Math.hypot(seen, jump(value) * wilson(0, clusters.count).high);
  return { value, influence, low: value - arm, high: value + arm };
}

/** Of two estimates, from their influences. NaN if either has no spread. */
export function correlation(first: RatioEstimate["influence"], second: RatioEstimate["influence"]): number {
  function dot(a: typeof first, b: typeof first): number {
    let sum = 0;
    for (const [cluster, one] of a) sum += one * (b.get(cluster) ?? 0);
    return sum;
  }
  return dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second));
}
