/** Holm's adjustment: reject where the result is under 0.05, and at most 5% of families hold a false rejection. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  [...pValues.entries()]
    .toSorted(([, a], [, b]) => a - b)
    .forEach(([index, p], rank) => {
      highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
      adjusted[index] = highest;
    });
  return adjusted;
}
