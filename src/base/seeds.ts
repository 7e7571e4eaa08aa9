export const MAX_SEED = 0xffff_ffff;

export interface SeedRange {
  readonly first: number;
  readonly count: number;
}

export const SEEDS_FORMAT = `a count such as 100, or a range such as 1000..1099, within 0..${MAX_SEED}`;

/** `100` is seeds 0 to 99, and a range includes both ends. */
export function parseSeeds(text: string): SeedRange | undefined {
  const [, low, high] = /^\s*(\d+)\s*(?:\.\.\s*(\d+)\s*)?$/.exec(text) ?? [];
  const range =
    high === undefined
      ? { first: 0, count: Number(low) }
      : { first: Number(low), count: Number(high) - Number(low) + 1 };
  return range.count >= 1 && range.first + range.count - 1 <= MAX_SEED ? range : undefined;
}

export function formatSeeds({ first, count }: SeedRange): string {
  return `${first}..${first + count - 1}`;
}

export function* seedsIn({ first, count }: SeedRange): Generator<number> {
  for (let seed = first; seed < first + count; seed++) yield seed;
}
