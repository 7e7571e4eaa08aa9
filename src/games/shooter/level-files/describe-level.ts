import { listed, plural, table } from "../../../base/wording.ts";
import { briefOf } from "../../../game/level.ts";
import { dealLevel } from "../deal.ts";
import type { Level } from "../level.ts";
import { levelTotals } from "../reward.ts";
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
      `${level.name}: ${plural(level.rooms.length, "room")}, ${plural(levelTotals(dealLevel(level, 0)).enemies, "enemy", "enemies")}, ${level.timeLimitSeconds} s, enemy damage times ${level.enemyDamageScale}${level.sight ? `, sight ${level.sight} tiles` : ""}`,
      ...briefOf(level),
    ],
    level.startWith ? [`It starts with: ${listed(level.startWith.map(({ name }) => name))}`] : [],
    rows,
    ["@ start   > exit   # wall   + door   ~ hole", ...(key.length > 0 ? table(key, 2) : [])],
  ];
}
