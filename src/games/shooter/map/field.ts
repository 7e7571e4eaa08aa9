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

/**
 * The way to one goal from everywhere in one room, by `Layout.slot`. It is Dijkstra's search, which goes only as far as it
 * has been asked about. The order of its offers settles ties, and so is part of the rules.
 */
export class DistanceField {
  readonly size: number;
  readonly #layout: Layout;
  readonly #room: RoomShape;
  readonly #goal: number;
  /** For each slot, its cost and then its next tile. */
  readonly #cells: Int32Array;
  #queue: FlatQueue<number> | undefined = new FlatQueue();
  /** Any cost up to this is final. */
  #settled = 0;

  constructor(layout: Layout, room: RoomShape, goal: number) {
    const { flags } = layout.grid;
    this.size = room.tiles.length + room.doorSlots.size;
    this.#layout = layout;
    this.#room = room;
    this.#goal = goal;
    this.#cells = new Int32Array(this.size * 2).fill(UNREACHABLE);
    if (flags[goal] === 0 || flags[goal] === DOORWAY) this.#offer(goal, 0, goal);
    for (const { tile, tilesAway } of lookouts(layout, room, goal).values())
      this.#offer(tile, LOOKOUT_COST + Math.round(tilesAway * STRAIGHT_COST), tile);
  }

  /** If the cost is not under the limit, it may give any figure that is not. */
  costAt(slot: number, limit = UNREACHABLE): number {
    if (this.#cells[2 * slot]! > this.#settled && limit > this.#settled) this.#search(slot, limit);
    return this.#cells[2 * slot]!;
  }

  /** The tile to walk to: the tile itself where the path ends, and 0 (always a wall) where there is none. */
  nextAt(slot: number): number {
    return this.costAt(slot) === UNREACHABLE ? 0 : this.#cells[2 * slot + 1]!;
  }

  #offer(tile: number, cost: number, onward: number, slot = this.#layout.slot(this.#room, tile)): void {
    if (cost >= this.#cells[2 * slot]!) return;
    this.#cells[2 * slot] = cost;
    this.#cells[2 * slot + 1] = onward;
    this.#queue!.push(tile, cost);
  }

  #search(wanted: number, limit: number): void {
    const cells = this.#cells;
    const layout = this.#layout;
    const queue = this.#queue!;
    while (queue.length > 0) {
      const cost = (this.#settled = queue.peekValue()!);
      if (cost >= limit || cost >= cells[2 * wanted]!) return;
      const tile = queue.pop()!;
      if (cost > cells[2 * layout.slot(this.#room, tile)]!) continue;
      if (layout.grid.roomy[tile]) this.#spreadInTheOpen(tile, cost);
      else this.#spread(tile, cost);
    }
    this.#settled = UNREACHABLE;
    this.#queue = undefined;
  }

  #spreadInTheOpen(tile: number, cost: number): void {
    const { slotAt, steps } = this.#layout;
    for (let way = 0; way < 8; way++) {
      const side = tile + steps[way]!;
      this.#offer(side, cost + (way < 4 ? STRAIGHT_COST : DIAGONAL_COST), tile, slotAt[side]);
    }
  }

  #spread(tile: number, cost: number): void {
    const layout = this.#layout;
    const { flags, width } = layout.grid;
    // A door may be shut, so a path may start or end in one but not pass through.
    const leadsToFloor = flags[tile] === 0 || layout.doorAt[tile] === layout.doorAt[this.#goal];
    for (let way = 0; way < 4; way++) {
      const side = tile + layout.steps[way]!;
      const open = flags[side] === DOORWAY || (flags[side] === 0 && leadsToFloor);
      if (open && layout.covers(this.#room, side)) this.#offer(side, cost + STRAIGHT_COST, tile);
    }
    if (flags[tile] !== 0) return;
    for (let across = -1; across <= 1; across += 2) {
      for (let down = -width; down <= width; down += 2 * width) {
        const cutsCorner = flags[tile + across]! | flags[tile + down]! | flags[tile + across + down]!;
        if (!cutsCorner) this.#offer(tile + across + down, cost + DIAGONAL_COST, tile);
      }
    }
  }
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
