import { quote } from "../../../base/wording.ts";
import type { EnemyKind, Level, PickupKind } from "../level.ts";
import { lookouts } from "../map/field.ts";
import type { Layout, RoomShape } from "../map/layout.ts";
import { NOWHERE } from "../map/regions.ts";
import { serves } from "../world/room.ts";
import type { Drawing } from "./drawing.ts";
import { reachableTiles } from "./reachable-tiles.ts";

interface Thing {
  readonly tile: number;
  readonly kind: EnemyKind | PickupKind;
}

/** Checks that the level can be won, and that no room can lock a player in for good. */
export function checkPlayable(drawing: Drawing, level: Level, layout: Layout): void {
  const reached = reachableTiles(level, layout);
  if (!checkKeys(drawing, level, layout, reached)) return;

  const unreachable = "cannot be reached from the start. Open a way to it over floor and through doors.";
  for (const exit of (level.exits ?? [level.exit]).map((spot) => drawing.tileOf(spot)))
    if (!reached.has(exit)) drawing.error(exit, `the exit ${unreachable}`);
  const things = layout.rooms.map((): Thing[] => []);
  for (const { x, y, kind } of [...level.pickups, ...level.enemies.filter(({ summoned }) => !summoned)]) {
    const tile = drawing.tileOf({ x, y });
    things[layout.roomAt[tile]!]!.push({ tile, kind });
    if (typeof kind === "string" && !reached.has(tile)) drawing.error(tile, `this ${kind} pickup ${unreachable}`);
  }
  for (const room of layout.rooms) checkObjective(drawing, level, layout, room, things[room.index]!, reached);
  if (!level.startWith) checkGunComesFirst(drawing, level, layout, things);
  checkPicks(drawing, level, layout, things);
}

function checkKeys(drawing: Drawing, level: Level, layout: Layout, reached: Set<number>): boolean {
  const keys = level.pickups.filter((pickup) => pickup.kind === "key");
  const names = new Set(keys.map(({ key }) => key));
  const keyless = layout.doors.filter(({ index }) => {
    const { key } = level.doors[index]!;
    return key !== undefined && !names.has(key);
  });
  for (const { index, middle } of keyless) {
    drawing.error(middle, `no key opens this door. Put a key called ${quote(level.doors[index]!.key)} on the map.`);
  }
  if (keyless.length > 0) return false;

  const withAllKeys = reachableTiles(level, layout, { allKeys: true });
  const lockedAway = keys
    .map((key) => drawing.tileOf(key))
    .filter((tile) => !reached.has(tile) && withAllKeys.has(tile));
  for (const tile of lockedAway) {
    drawing.error(
      tile,
      "this key lies behind its own door, or behind one whose key cannot be had. Move it out in front.",
    );
  }
  return lockedAway.length === 0;
}

function checkObjective(
  drawing: Drawing,
  level: Level,
  layout: Layout,
  room: RoomShape,
  things: Thing[],
  reached: Set<number>,
): void {
  const { name, objective } = level.rooms[room.index]!;
  const needed = things.filter(({ kind }) => serves(objective, kind));
  if (objective && needed.length === 0) {
    drawing.error(
      room.tiles[0]!,
      `${quote(name)} has the objective ${objective}, but no ${objective} in it. Add one or the other.`,
    );
  }
  const islands = [...new Set(room.tiles.filter((tile) => reached.has(tile)).map((tile) => layout.islandAt[tile]!))];
  for (const thing of things) {
    const { kind, tile } = thing;
    const isEnemy = typeof kind !== "string";
    const isNeeded = needed.includes(thing);
    if (isEnemy ? !isNeeded && !kind.boss : !isNeeded || !reached.has(tile)) continue;
    const seenFrom = isEnemy ? lookouts(layout, room, tile) : new Map<number, unknown>();
    const canDo = (island: number): boolean =>
      island !== NOWHERE && (island === layout.islandAt[tile] || seenFrom.has(island));
    // Doors shut behind the player, so an objective must be possible from every way in.
    if (islands.some(canDo) && (!isNeeded || islands.every(canDo))) continue;
    const what = isEnemy
      ? `${kind.name} must be defeated, but cannot be reached or seen`
      : `this ${kind} must be taken, but cannot be reached`;
    drawing.error(
      tile,
      `${what} from ${islands.length > 1 ? "every way into its room" : "the start"}. Open a way to it.`,
    );
  }
}

function checkGunComesFirst(drawing: Drawing, level: Level, layout: Layout, things: Thing[][]): void {
  const hasGun = level.pickups.some(({ kind }) => kind === "gun");
  const unarmed = reachableTiles(level, layout, { isDeadEnd: (room) => level.rooms[room]!.objective === "gun" });
  for (const { index, tiles } of layout.rooms) {
    const { objective } = level.rooms[index]!;
    const inRoom = things[index]!;
    const foe = inRoom.find(
      ({ kind }) => typeof kind !== "string" && (serves(objective, kind) || (kind.boss && !hasGun)),
    );
    if (!foe || inRoom.some(({ kind }) => kind === "gun") || !tiles.some((tile) => unarmed.has(tile))) continue;
    const fix = 'Put a gun in this room, or on every way here in a room with "objective: gun".';
    drawing.error(foe.tile, `this fight can be entered before any gun. ${fix}`);
  }
}

/** The other checks count on what each room holds, so the seed must not be able to leave it without. */
function checkPicks(drawing: Drawing, level: Level, { roomAt }: Layout, things: Thing[][]): void {
  const kindAt = new Map(things.flat().map(({ tile, kind }) => [tile, kind]));
  for (const { tiles } of level.picks ?? []) {
    const kind = kindAt.get(tiles[0]!);
    const stray = tiles.find((tile) => roomAt[tile] !== roomAt[tiles[0]!]);
    const isCountedOn =
      kind === "gun" || (kind && tiles.some((tile) => serves(level.rooms[roomAt[tile]!]!.objective, kind)));
    if (stray !== undefined && isCountedOn)
      drawing.error(
        stray,
        "a gun, or what an objective needs, must be picked within one room. Give this room its own symbol.",
      );
  }
}
