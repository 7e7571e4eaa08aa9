import type { Level } from "../level.ts";
import { DOORWAY } from "../map/grid.ts";
import type { Layout } from "../map/layout.ts";
import { neighbours } from "../map/regions.ts";

interface Exploring {
  /** Treats every key door as open. */
  readonly allKeys?: boolean;
  /** Rooms that can be entered but not left. */
  readonly isDeadEnd?: (room: number) => boolean;
}

/** The tiles that a player could walk to, taking every key on the way, wherever the seed puts them. */
export function reachableTiles(level: Level, layout: Layout, { allKeys, isDeadEnd }: Exploring = {}): Set<number> {
  const { grid, doorAt, roomAt } = layout;
  const keyAt = new Map(
    level.pickups.map((pickup) => [grid.tileAt(pickup.x, pickup.y), pickup.kind === "key" ? pickup.key : undefined]),
  );
  // A key that is picked is sure to have been found only once more tiles have been reached than can be empty.
  const mayBeEmpty = new Map(
    (level.picks ?? []).flatMap(({ tiles, count }) => {
      const left = { count: tiles.length - count };
      return tiles.map((tile) => [tile, left] as const);
    }),
  );
  const held = new Set<string>();
  const waiting = new Map<string, number[]>();
  const reached = new Set([grid.tileAt(level.start.x, level.start.y)]);

  function enterDoor(tile: number): void {
    const { key } = level.doors[doorAt[tile]!]!;
    if (key === undefined || allKeys || held.has(key)) reached.add(tile);
    else if (waiting.has(key)) waiting.get(key)!.push(tile);
    else waiting.set(key, [tile]);
  }

  // A set's iterator also visits what is added on the way.
  for (const tile of reached) {
    const stuck = grid.flags[tile] === 0 && isDeadEnd?.(roomAt[tile]!);
    const key = keyAt.get(tile);
    const empties = mayBeEmpty.get(tile) ?? { count: 0 };
    if (key !== undefined && !stuck && !held.has(key) && empties.count-- === 0) {
      held.add(key);
      waiting.get(key)?.forEach(enterDoor);
    }
    for (const side of neighbours(tile, grid.width)) {
      if (grid.flags[side] === 0) reached.add(side);
      else if (grid.flags[side] === DOORWAY && !stuck) enterDoor(side);
    }
  }
  return reached;
}
