import FlatQueue from "flatqueue";
import { distance } from "../geometry.ts";
import { DOORWAY } from "./grid.ts";
import type { Layout, RoomShape } from "./layout.ts";
import { NOWHERE } from "./regions.ts";

/** Costs are whole numbers, so that equal paths tie exactly. */
const STRAIGHT_COST = 10;
const DIAGONAL_COST = 14;

/** Added to a path that ends only in sight of its goal, so that any real path is preferred. */
export const LOOKOUT_COST = 100_000_000;
export const UNREACHABLE = 500_000_000;

/** The way to one goal from everywhere in one room, by `Layout.slot`. */
export interface DistanceField {
  readonly costs: Int32Array;
  /** The tile to walk to: the tile itself where the path ends, and 0 (always a wall) where there is none. */
  readonly next: Int32Array;
}

/** Working space. A search always leaves it empty. */
const queue = new FlatQueue<number>();

/** Dijkstra's search. The order of its offers settles ties, and so is part of the rules. */
export function computeField(layout: Layout, room: RoomShape, goal: number): DistanceField {
  const { flags, width } = layout.grid;
  const size = room.tiles.length + room.doorSlots.size;
  const both = new Int32Array(size * 2);
  const costs = both.subarray(0, size).fill(UNREACHABLE);
  const next = both.subarray(size);

  function offer(tile: number, cost: number, onward: number): void {
    const slot = layout.slot(room, tile);
    if (cost >= costs[slot]!) return;
    costs[slot] = cost;
    next[slot] = onward;
    queue.push(tile, cost);
  }

  if (flags[goal] === 0 || flags[goal] === DOORWAY) offer(goal, 0, goal);
  for (const { tile, tilesAway } of lookouts(layout, room, goal).values()) {
    offer(tile, LOOKOUT_COST + Math.round(tilesAway * STRAIGHT_COST), tile);
  }

  const { slotAt } = layout;
  const steps = [-width, -1, 1, width, -1 - width, width - 1, 1 - width, 1 + width];
  while (queue.length > 0) {
    const cost = queue.peekValue()!;
    const tile = queue.pop()!;
    if (cost > costs[layout.slot(room, tile)]!) continue;
    if (layout.grid.roomy[tile]) {
      for (let way = 0; way < 8; way++) {
        const side = tile + steps[way]!;
        const slot = slotAt[side]!;
        const total = cost + (way < 4 ? STRAIGHT_COST : DIAGONAL_COST);
        if (total >= costs[slot]!) continue;
        costs[slot] = total;
        next[slot] = tile;
        queue.push(side, total);
      }
      continue;
    }
    // A door may be shut, so a path may start or end in one but not pass through.
    const leadsToFloor = flags[tile] === 0 || layout.doorAt[tile] === layout.doorAt[goal];
    for (let way = 0; way < 4; way++) {
      const side = tile + steps[way]!;
      const open = flags[side] === DOORWAY || (flags[side] === 0 && leadsToFloor);
      if (open && layout.covers(room, side)) offer(side, cost + STRAIGHT_COST, tile);
    }
    if (flags[tile] !== 0) continue;
    for (let across = -1; across <= 1; across += 2) {
      for (let down = -width; down <= width; down += 2 * width) {
        const cutsCorner = flags[tile + across]! | flags[tile + down]! | flags[tile + across + down]!;
        if (!cutsCorner) offer(tile + across + down, cost + DIAGONAL_COST, tile);
      }
    }
  }
  return { costs, next };
}

export interface Lookout {
  readonly tile: number;
  readonly tilesAway: number;
}

/** By island, for each of the room's islands but the goal's own: the tile nearest the goal that sees it. */
export function lookouts({ grid, islandAt }: Layout, room: RoomShape, goal: number): Map<number, Lookout> {
  const nearest = new Map<number, Lookout>();
  if (grid.flags[goal] === DOORWAY) return nearest;
  const target = grid.centre(goal);
  for (const tile of room.tiles) {
    const island = islandAt[tile]!;
    if (island === NOWHERE || island === islandAt[goal]) continue;
    const from = grid.centre(tile);
    const tilesAway = distance(from, target);
    if (tilesAway < (nearest.get(island)?.tilesAway ?? Infinity) && grid.sees(from, target)) {
      nearest.set(island, { tile, tilesAway });
    }
  }
  return nearest;
}
