import { plural, table } from "../../../base/wording.ts";
import type { Level } from "../level.ts";
import { drawLevel } from "./print-level.ts";

/** The map and its key, as paragraphs of lines. */
export function describeLevel(level: Level): string[][] {
  const { legend, rooms, rows } = drawLevel(level);
  const describe = (entry: unknown): string =>
    Object.entries(entry as object)
      .flatMap(([key, value]) =>
        value === undefined ? [] : value === true ? key : key === "name" ? String(value) : `${key}: ${value}`,
      )
      .join(", ");
  const key = Object.entries({ ...legend, ...rooms }).map(([symbol, entry]) => [symbol, describe(entry)]);
  return [
    [
      `${level.name}: ${plural(level.rooms.length, "room")}, ${plural(level.enemies.length, "enemy", "enemies")}, ${level.timeLimitSeconds} s, enemy damage times ${level.enemyDamageScale}`,
    ],
    rows,
    ["@ start   > exit   # wall   + door   ~ hole", ...(key.length > 0 ? table(key, 2) : [])],
  ];
}
