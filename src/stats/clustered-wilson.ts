import { meanInterval } from "./paired.ts";
import type { Moments } from "./moments.ts";
import { type Interval, wilson, Z_95 } from "./wilson.ts";

/**
 * Wilson's interval for a rate whose trials come in clusters that share their luck. It counts as many trials as the spread
 * between the clusters' rates is worth, and at most `trials`. At 0 or 1 there is no spread, so each cluster counts as one.
 */
export function clusteredWilson(rates: Moments, rate: number, trials: number): Interval {
  const standardError = rates.count > 1 ? (meanInterval(rates).high - rates.mean) / Z_95 : Number.NaN;
  const worth = (rate * (1 - rate)) / standardError ** 2;
  const effective = Math.min(trials, Number.isNaN(worth) ? rates.count : worth);
  return wilson(rate * effective, effective);
}
