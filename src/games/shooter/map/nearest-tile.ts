import { type Grid, HOLE, WALL } from "./grid.ts";
import { neighbours } from "./regions.ts";

/** Working space. A tile has been reached in this search if its mark is the search's number. */
let marks = new Uint32Array(0);
let searches = 0;

/** The wanted tile that is fewest steps from the start, for a walker who may use only the `allowed` tiles on the way. */
export function nearestTile(
  { flags, width }: Grid,
  start: number,
  isWanted: (tile: number) => boolean,
  isAllowed: (tile: number) => boolean = () => true,
): number | undefined {
  if (marks.length < flags.length || searches === 0xffff_ffff) [marks, searches] = [new Uint32Array(flags.length), 0];
  marks[start] = ++searches;
  const queue = [start];
  for (const tile of queue) {
    if (isWanted(tile)) return tile;
    for (const side of neighbours(tile, width)) {
      if (marks[side] === searches || flags[side]! & (WALL | HOLE) || !isAllowed(side)) continue;
      marks[side] = searches;
      queue.push(side);
    }
  }
  return undefined;
}
