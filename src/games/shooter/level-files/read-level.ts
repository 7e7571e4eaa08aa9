import { matchName, quote } from "../../../base/wording.ts";
import { fileStem } from "../../../language/read-tree-file.ts";
import { readWith } from "../../../language/schema.ts";
import type { Source } from "../../../language/source.ts";
import { gunsIn, type Level, type RoomPlan, type Spot } from "../level.ts";
import { Layout } from "../map/layout.ts";
import { findRegions } from "../map/regions.ts";
import type { Catalog } from "./catalog.ts";
import { checkPlayable } from "./check-playable.ts";
import { checkOuterWall, checkRooms } from "./check-shape.ts";
import { Drawing } from "./drawing.ts";
import { EXIT, type Meaning, readLegend, START } from "./legend.ts";
import { type LevelFile, levelSchema } from "./schemas.ts";

/** Throws an `InputError` unless the level is well formed and can be won. */
export function readLevel(source: Source, catalog: Catalog): Level {
  const file = readWith(source, levelSchema);
  const legend = readLegend(source, file, catalog);
  const drawing = new Drawing(source, file.map);
  const { symbols, width } = drawing;
  const tiles = symbols.map((symbol, tile): Meaning => {
    if (!legend.has(symbol))
      drawing.error(
        tile,
        `unknown symbol ${symbol === "\t" ? "(a tab)" : quote(symbol)}. Add it to the legend, or use one of # . ~ + @ >`,
      );
    return legend.get(symbol) ?? { terrain: "#" };
  });
  const drawn = new Set(symbols);
  for (const symbol of Object.keys(file.rooms).filter((room) => !drawn.has(room))) {
    source.error(
      source.keyAt(["rooms", symbol]),
      `no room has the symbol ${quote(symbol)}. Put it on the floor of one.`,
    );
  }
  const terrain = tiles.map((meaning) => meaning.terrain);
  checkOuterWall(drawing, terrain);
  const start = findOnly(source, drawing, START, "start");
  const exit = findOnly(source, drawing, EXIT, "exit");
  source.check();

  const rows = Array.from({ length: terrain.length / width }, (_, y) =>
    terrain.slice(y * width, (y + 1) * width).join(""),
  );
  const layout = new Layout(rows.join("\n"));
  const level: Level = {
    name: file.name ?? fileStem(source.file),
    timeLimitSeconds: file.timeLimitSeconds,
    enemyDamageScale: file.enemyDamageScale,
    terrain: rows.join("\n"),
    start,
    exit,
    rooms: layout.rooms.map(
      (room) => readRoom(drawing, tiles, room.tiles) ?? { name: `unnamed room ${room.index + 1}` },
    ),
    doors: layout.doors.map((door) => readDoor(drawing, tiles, door.tiles)),
    traps: findRegions(width, tiles.length, (tile) => tiles[tile]!.trapDamage).tiles.map((trap) => ({
      tiles: trap,
      damage: tiles[trap[0]!]!.trapDamage!,
    })),
    pickups: tiles.flatMap(({ pickup }, tile) => (pickup ? { ...drawing.spotOf(tile), ...pickup } : [])),
    enemies: tiles.flatMap(({ enemy }, tile) => (enemy ? { ...drawing.spotOf(tile), kind: enemy } : [])),
  };
  warnOfUnused(source, file, level);
  checkRooms(drawing, level, layout);
  source.check();
  checkPlayable(drawing, level, layout);
  source.check();
  return level;
}

/** One that was meant to replace a built-in one, but is misspelt, would otherwise pass unseen. */
function warnOfUnused(source: Source, file: LevelFile, level: Level): void {
  const used = {
    enemies: level.enemies.map(({ kind }) => kind.name),
    guns: gunsIn([level]).map(({ name }) => name),
  };
  for (const section of ["enemies", "guns"] as const) {
    const names = [...new Set(used[section])];
    for (const name of Object.keys(file[section]).filter((own) => !matchName(own, names))) {
      source.warn(
        source.keyAt([section, name]),
        `${quote(name)} is nowhere on the map. Give it a symbol in the legend, or check its spelling.`,
      );
    }
  }
}

function findOnly(source: Source, drawing: Drawing, symbol: string, what: string): Spot {
  const first = drawing.symbols.indexOf(symbol);
  const second = drawing.symbols.indexOf(symbol, first + 1);
  if (first < 0) source.error(source.keyAt(["map"]), `the map has no ${what}. Mark one with ${symbol}.`);
  if (second >= 0) drawing.error(second, `this is a second ${what}. Keep one.`);
  return drawing.spotOf(first);
}

function readRoom(drawing: Drawing, tiles: readonly Meaning[], room: readonly number[]): RoomPlan | undefined {
  const plan = tiles[room.find((tile) => tiles[tile]!.room) ?? room[0]!]!.room;
  const other = room.find((tile) => (tiles[tile]!.room ?? plan) !== plan);
  if (other !== undefined)
    drawing.error(other, `this is in the same room as ${quote(plan!.name)}. Part them with a wall and a door (+).`);
  return plan;
}

function readDoor(drawing: Drawing, tiles: readonly Meaning[], door: readonly number[]): { key?: string } {
  const key = tiles[door[0]!]!.doorKey;
  const other = door.find((tile) => tiles[tile]!.doorKey !== key);
  if (other !== undefined) drawing.error(other, "door tiles that touch are one door, so they need the same symbol.");
  return { key };
}
