import { listed, plural } from "../../../base/wording.ts";
import type { Level, Spot } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import type { DoorShape, RoomShape } from "../map/layout.ts";
import type { Frame } from "./frame.ts";

/** The next thing that stands between the player and a win, in a sentence or two. The level is as the seed dealt it. */
export function describeObstacle(level: Level, frame: Frame): string {
  const atlas = Atlas.of(level.terrain);
  const roomOf = ({ x, y }: Spot): RoomShape => atlas.rooms[atlas.roomAt[atlas.grid.tileAt(x, y)]!]!;
  const nameOf = (spot: Spot): string => level.rooms[roomOf(spot).index]!.name;
  const { enemies, player, scenery } = frame;
  const here = atlas.rooms[player.room]!;
  const alive = [...scenery.sleepers, ...enemies]
    .flatMap(({ health, post }) => (health > 0 ? level.enemies[post]! : []))
    .filter(({ summoned }) => !summoned);
  const lying = level.pickups.filter((_, index) => !scenery.takenPickups[index]);

  if (frame.objectiveLeft > 0) {
    const { name, objective } = level.rooms[here.index]!;
    const left = frame.objectiveLeft;
    const foes = alive.filter((enemy) => roomOf(enemy) === here && (objective === "enemies" || enemy.kind.boss));
    const task =
      objective === "gun" || objective === "key"
        ? `take the ${left > 1 ? `${left} ${objective}s` : objective} there`
        : `defeat ${plural(left, "more enemy", "more enemies")} there (${listed([...new Set(foes.map(({ kind }) => kind.name))])})`;
    return `To clear ${name}, it had still to ${task}.`;
  }

  const boss = frame.bossesLeft > 0 ? alive.find(({ kind }) => kind.boss) : undefined;
  const goal = boss ?? level.exit;
  const keyOf = ({ index }: DoorShape): string | undefined =>
    scenery.shutDoors[index] ? level.doors[index]!.key : undefined;
  const open = roomsFrom(here, (door) => keyOf(door) === undefined);
  if (open.has(roomOf(goal)))
    return boss
      ? `The exit counts only once ${boss.kind.name} is defeated, in ${nameOf(boss)}.`
      : `It had not reached the exit, in ${nameOf(goal)}.`;

  // Of the locks that it can walk up to, only some may be on the way.
  const met = [...new Set([...open].flatMap(({ doors }) => doors.flatMap((door) => keyOf(door) ?? [])))];
  const needed = met.filter((key) => !roomsFrom(here, (door) => keyOf(door) !== key).has(roomOf(goal)));
  const keys = (needed.length > 0 ? needed : met).map((key) => {
    const pickup = lying.find((one) => one.kind === "key" && one.key === key);
    return `the ${key} key${pickup ? ` from ${nameOf(pickup)}` : ""}`;
  });
  return `The way on needs ${listed(keys, needed.length > 0 ? "and" : "or")}.`;
}

function roomsFrom(start: RoomShape, isPassable: (door: DoorShape) => boolean): Set<RoomShape> {
  const rooms = new Set([start]);
  for (const { doors } of rooms)
    for (const door of doors.filter(isPassable)) for (const room of door.rooms) rooms.add(room);
  return rooms;
}
