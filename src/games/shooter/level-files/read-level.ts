import { matchName, plural, quote, unknownName } from "../../../base/wording.ts";
import { fileStem } from "../../../language/formats.ts";
import { readWith } from "../../../language/schema.ts";
import type { Source } from "../../../language/source.ts";
import { type Choice, gunsIn, type Level, type RoomPlan, type Spot } from "../level.ts";
import { Layout } from "../map/layout.ts";
import { findRegions } from "../map/regions.ts";
import { GUNS } from "./catalog.ts";
import { checkPlayable } from "./check-playable.ts";
import { checkOuterWall, checkRooms } from "./check-shape.ts";
import { Drawing } from "./drawing.ts";
import { EXIT, type Meaning, readLegend, START } from "./legend.ts";
import { lookUpsFor } from "./look-up.ts";
import { type LevelFile, levelSchema } from "./schemas.ts";
import { withBases } from "./with-bases.ts";

/** Throws an `InputError` unless the level is well formed and can be won. One that was made to be so is spared the slow checks. */
export function readLevel(source: Source, { isGenerated = false } = {}): Level {
  const file = readWith(source, levelSchema, withBases(source));
  const lookUps = lookUpsFor(source, file);
  const legend = readLegend(source, file, lookUps);
  const startWith = file.startWith?.flatMap((gun, index) => lookUps.gun(["startWith", index], gun) ?? []);
  const drawing = new Drawing(source, file.map);
  const { symbols, width } = drawing;
  /** The tiles that hold more than terrain. */
  const marked: number[] = [];
  const tiles = symbols.map((symbol, tile): Meaning => {
    const meaning = legend.get(symbol);
    if (meaning?.terrain === symbol) return meaning;
    marked.push(tile);
    if (!meaning)
      drawing.error(
        tile,
        `unknown symbol ${symbol === "\t" ? "(a tab)" : quote(symbol)}. Add it to the legend, or use one of # . ~ + @ >`,
      );
    return meaning?.pick === 0 ? { terrain: "." } : (meaning ?? { terrain: "#" });
  });
  const drawn = new Set(marked.map((tile) => symbols[tile]!));
  for (const symbol of Object.keys(file.rooms).filter((room) => !drawn.has(room))) {
    source.error(
      source.keyAt(["rooms", symbol]),
      `no room has the symbol ${quote(symbol)}. Put it on the floor of one.`,
    );
  }
  const terrain = tiles.map((meaning) => meaning.terrain);
  if (!isGenerated) checkOuterWall(drawing, terrain);
  const start = findOnly(source, drawing, START, "start");
  const exits = readExits(
    source,
    drawing,
    marked.filter((tile) => tiles[tile]!.isExit),
  );
  const picks = readPicks(source, drawing, legend);
  source.check();

  const rows = Array.from({ length: terrain.length / width }, (_, y) =>
    terrain.slice(y * width, (y + 1) * width).join(""),
  );
  const layout = new Layout(rows.join("\n"));
  const trapDamages = new Float64Array(tiles.length);
  for (const tile of marked) trapDamages[tile] = tiles[tile]!.trapDamage ?? 0;
  const things = marked.map((tile) => ({ spot: drawing.spotOf(tile), meaning: tiles[tile]! }));
  const level: Level = {
    name: file.name ?? fileStem(source.file),
    timeLimitSeconds: file.timeLimitSeconds,
    enemyDamageScale: file.enemyDamageScale,
    terrain: rows.join("\n"),
    start,
    exit: exits[0]!,
    rooms: layout.rooms.map(
      (room) => readRoom(drawing, tiles, room.tiles) ?? { name: `unnamed room ${room.index + 1}` },
    ),
    doors: layout.doors.map((door) => readDoor(drawing, tiles, door.tiles)),
    traps: findRegions(width, trapDamages).tiles.map((trap) => ({
      tiles: trap,
      damage: tiles[trap[0]!]!.trapDamage!,
    })),
    pickups: things.flatMap(({ meaning: { pickup }, spot }) => (pickup ? { ...spot, ...pickup } : [])),
    enemies: things.flatMap(({ meaning: { enemy, summoned }, spot }) =>
      enemy ? { ...spot, kind: enemy, ...(summoned && { summoned }) } : [],
    ),
    ...(file.hint && { hint: file.hint }),
    ...(file.description && { description: file.description }),
    ...(startWith && { startWith }),
    ...(file.sight && { sight: file.sight }),
    ...(exits.length > 1 && { exits }),
    ...(picks.length > 0 && { picks }),
  };
  if (isGenerated) return level;
  warnOfUnused(
    source,
    file,
    [...legend].flatMap(([symbol, meaning]) => (drawn.has(symbol) ? meaning : [])),
  );
  checkArmour(source, file, level);
  checkRooms(drawing, level, layout);
  source.check();
  checkPlayable(drawing, level, layout);
  source.check();
  return level;
}

/** One that was meant to replace a built-in one, but is misspelt, would otherwise pass unseen. */
function warnOfUnused(source: Source, file: LevelFile, drawn: readonly Meaning[]): void {
  const used = {
    enemies: drawn.flatMap(({ enemy }) => enemy?.name ?? []),
    guns: [
      ...(file.startWith ?? []),
      ...drawn.flatMap(({ pickup }) => (pickup?.kind === "gun" ? pickup.gun.name : [])),
    ],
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

/** Armour against a misspelt gun would stop nothing. */
function checkArmour(source: Source, file: LevelFile, level: Level): void {
  const guns = [...GUNS.names, ...Object.keys(file.guns), ...gunsIn([level]).map(({ name }) => name)];
  for (const [name, { armour = {} }] of Object.entries(file.enemies)) {
    for (const gun of Object.keys(armour).filter((written) => !matchName(written, guns)))
      source.error(source.keyAt(["enemies", name, "armour", gun]), unknownName("gun", gun, guns));
  }
}

function readExits(source: Source, drawing: Drawing, tiles: readonly number[]): Spot[] {
  const exits = tiles.map((tile) => drawing.spotOf(tile));
  if (exits.length === 0) return [findOnly(source, drawing, EXIT, "exit")];
  if (drawing.symbols.includes(EXIT))
    drawing.error(
      drawing.symbols.indexOf(EXIT),
      `the legend has exits for the seed to choose from, so the map needs no ${EXIT}. Remove it.`,
    );
  return exits;
}

/** In reading order. A symbol that fills all of its tiles, or none, leaves nothing to choose. */
function readPicks(source: Source, drawing: Drawing, legend: ReadonlyMap<string, Meaning>): Choice[] {
  const picks = [...legend].flatMap(([symbol, { pick: count }]) => {
    if (!count) return [];
    const tiles = drawing.symbols.flatMap((drawn, tile) => (drawn === symbol ? tile : []));
    if (count > tiles.length)
      source.error(
        source.valueAt(["legend", symbol, "pick"]),
        `pick is ${count}, but the map has this symbol on only ${plural(tiles.length, "tile")}.`,
      );
    return count < tiles.length ? { tiles, count } : [];
  });
  return picks.toSorted((a, b) => a.tiles[0]! - b.tiles[0]!);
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
