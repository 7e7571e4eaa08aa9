import { memoize } from "../../../base/memoize.ts";
import { plural } from "../../../base/wording.ts";
import { descendants } from "../../../tree/document.ts";
import { blockersOf } from "../enemy/enemy.ts";
import type { EnemyKind, Level } from "../level.ts";
import type { Layout } from "../map/layout.ts";
import type { Drawing } from "./drawing.ts";

/** These two bound the distance fields that one room can need at a time. */
const MAX_ROOM_TILES = 10_000;
const MAX_ROOM_THINGS = 200;

export function checkOuterWall(drawing: Drawing, terrain: readonly string[]): void {
  const { width } = drawing;
  let lastLeak = -Infinity;
  terrain.forEach((symbol, tile) => {
    if (symbol === "#" || symbol === " ") return;
    const { x } = drawing.spotOf(tile);
    const beside = [tile - width, tile - 1, tile + 1, tile + width].map((side) => terrain[side] ?? " ");
    if (x > 0 && x < width - 1 && !beside.includes(" ")) return;
    if (tile > lastLeak + 1)
      drawing.error(tile, "the outer wall leaks here. Close it with #, and write floor as a dot, not a space.");
    lastLeak = tile;
  });
}

export function checkRooms(drawing: Drawing, level: Level, layout: Layout): void {
  for (const { middle, rooms } of layout.doors) {
    if (rooms.length === 2) continue;
    drawing.error(
      middle,
      `a door joins two rooms, but this one touches ${plural(rooms.length, "room")}. Set it in an unbroken wall.`,
    );
  }
  for (const enemy of level.enemies) {
    if (layout.grid.fits(enemy.x + 0.5, enemy.y + 0.5, enemy.kind.radius, blockersOf(enemy.kind))) continue;
    drawing.error(
      drawing.tileOf(enemy),
      `there is no space for ${enemy.kind.name} here. Move it away from walls, doors and holes.`,
    );
  }
  warnOfSummons(drawing, level, layout);
  const things = layout.rooms.map((room) => room.doors.length);
  for (const spot of [...level.pickups, ...level.enemies]) things[layout.roomAt[drawing.tileOf(spot)]!]!++;
  for (const { index, tiles } of layout.rooms) {
    if (tiles.length <= MAX_ROOM_TILES && things[index]! <= MAX_ROOM_THINGS) continue;
    drawing.error(
      tiles[0]!,
      `a room holds at most ${MAX_ROOM_TILES} tiles, and ${MAX_ROOM_THINGS} pickups, enemies and doors. Split this one.`,
    );
  }
}

function warnOfSummons(drawing: Drawing, { enemies }: Level, { roomAt }: Layout): void {
  const summoners = enemies.filter(({ kind }) => canSummon(kind));
  const summoned = enemies.filter((enemy) => enemy.summoned);
  for (const [some, others, message] of [
    [summoners, summoned, "this enemy ticks Summon, but its room has no enemy that is marked summoned."],
    [summoned, summoners, "this enemy never appears, since no enemy in its room ticks Summon."],
  ] as const) {
    const rooms = new Set(others.map((other) => roomAt[drawing.tileOf(other)]));
    const lone = some.find((enemy) => !rooms.has(roomAt[drawing.tileOf(enemy)]));
    if (lone) drawing.warn(drawing.tileOf(lone), message);
  }
}

const canSummon = memoize(({ tree }: EnemyKind) =>
  descendants(tree).some(({ subtree, type }) => !subtree && type === "Summon"),
);
