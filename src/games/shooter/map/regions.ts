export const NOWHERE = -1;

export interface Regions {
  /** Each region's tiles. Regions, and the tiles in each, are in reading order. */
  readonly tiles: number[][];
  /** The region of each tile, or `NOWHERE`. */
  readonly at: Int32Array;
}

export function neighbours(tile: number, width: number): number[] {
  return [tile - width, tile - 1, tile + 1, tile + width];
}

/** Groups tiles that touch along an edge and have the same kind. A falsy kind is in no region. */
export function findRegions(width: number, size: number, kindOf: (tile: number) => unknown): Regions {
  const at = new Int32Array(size).fill(NOWHERE);
  const tiles: number[][] = [];
  for (let first = 0; first < size; first++) {
    const kind = at[first] === NOWHERE && kindOf(first);
    if (!kind) continue;
    const region = [first];
    at[first] = tiles.length;
    for (const tile of region) {
      for (const next of neighbours(tile, width)) {
        if (at[next] !== NOWHERE || kindOf(next) !== kind) continue;
        at[next] = tiles.length;
        region.push(next);
      }
    }
    tiles.push(region.toSorted((a, b) => a - b));
  }
  return { tiles, at };
}
