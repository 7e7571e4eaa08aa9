export function toCents(points: number): number {
  return Math.round(points * 100) / 100;
}
