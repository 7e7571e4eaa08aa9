/** Sums of seconds or reward carry rounding error, which must not lose a threshold that was met exactly. */
const TOLERANCE = 1e-9;

export function isAtLeast(value: number, threshold: number): boolean {
  return value >= threshold - TOLERANCE;
}

export function isAtMost(value: number, threshold: number): boolean {
  return value <= threshold + TOLERANCE;
}
