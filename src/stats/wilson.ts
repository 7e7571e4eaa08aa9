export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The normal quantile of a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

/** Wilson's 95% score interval for a rate. */
export function wilson(successes: number, trials: number): Interval {
  const zSquared = Z_95 * Z_95;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const half = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4)) / (trials + zSquared);
  return { low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}
