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

/** Groups tiles that touch along an edge and have the same kind. The kind 0 is in no region. */
export function findRegions(width: number, kinds: Uint8Array | Float64Array): Regions {
  const at = new Int32Array(kinds.length).fill(NOWHERE);
  const tiles: number[][] = [];
  const waiting: number[] = [];
  function join(tile: number, kind: number): void {
    if (at[tile] !== NOWHERE || kinds[tile] !== kind) return;
    at[tile] = tiles.length;
    waiting.push(tile);
  }
  for (let first = 0; first < kinds.length; first++) {
    const kind = kinds[first]!;
    if (kind === 0) continue;
    if (at[first] === NOWHERE) {
      for (join(first, kind); waiting.length > 0;) {
        const tile = waiting.pop()!;
        join(tile - width, kind);
        join(tile - 1, kind);
        join(tile + 1, kind);
        join(tile + width, kind);
      }
      tiles.push([]);
    }
    tiles[at[first]!]!.push(first);
  }
  return { tiles, at };
}
