import { Document, isCollection, isMap, Scalar } from "yaml";
import { inlined } from "../../../analysis/edit.ts";
import { nodeToData } from "../../../language/print-tree.ts";
import { enemyVocabulary } from "../enemy/vocabulary.ts";
import { type EnemyKind, gunsIn, type Level, type PickupPlan } from "../level.ts";
import { Layout } from "../map/layout.ts";
import { ENEMIES, GUNS } from "./catalog.ts";
import { EXIT, START } from "./legend.ts";

/** The symbols to prefer for each kind of thing. When they run out, any other character will do. */
const SYMBOLS = {
  gun: "pnvw",
  health: "hH",
  ammo: "aA",
  item: "*",
  key: "kruy",
  door: "KRUY",
  trap: "^=",
  exit: "<",
  room: "123456789",
  any: "bcdefgijlmoqstxzBCDEFGIJLMNOPQSTVWXZ",
};

interface LevelDrawing {
  readonly rows: string[];
  readonly legend: Record<string, unknown>;
  readonly rooms: Record<string, unknown>;
}

/** The level as a file that reads back to the same level. With `isWhole`, it has the built-in enemies and guns too. */
export function printLevel(level: Level, isWhole: boolean): string {
  const { rows, legend, rooms } = drawLevel(level);
  const guns = new Set(gunsIn([level]).filter((gun) => isWhole || GUNS.builtIn(gun.name)?.item !== gun));
  const enemies = new Set(
    level.enemies.map(({ kind }) => kind).filter((kind) => isWhole || ENEMIES.builtIn(kind.name)?.item !== kind),
  );
  const document = new Document(
    {
      name: level.name,
      timeLimitSeconds: level.timeLimitSeconds,
      enemyDamageScale: level.enemyDamageScale,
      startWith: level.startWith?.map(({ name }) => name),
      sight: level.sight,
      map: Object.assign(new Scalar(`${rows.join("\n")}\n`), { type: Scalar.BLOCK_LITERAL }),
      legend,
      rooms,
      ...(guns.size > 0 && { guns: Object.fromEntries([...guns].map(({ name, ...figures }) => [name, figures])) }),
      ...(enemies.size > 0 && {
        enemies: Object.fromEntries([...enemies].map((kind) => [kind.name, enemyData(kind)])),
      }),
    },
    { aliasDuplicateObjects: false },
  );
  for (const section of [document.get("legend"), document.get("rooms")]) {
    for (const { value } of isMap(section) ? section.items : []) if (isCollection(value)) value.flow = true;
  }
  return document.toString({ lineWidth: 0 });
}

export function drawLevel(level: Level): LevelDrawing {
  const layout = new Layout(level.terrain);
  const { grid } = layout;
  const tiles = Array.from(level.terrain.replaceAll("\n", ""));
  const drawing: LevelDrawing = { rows: [], legend: {}, rooms: {} };
  const symbols = new Map<string, string>();
  const taken = new Set<string>();
  let spare = 0x4e00;
  const pickAt = new Map(level.picks?.flatMap((pick) => pick.tiles.map((tile) => [tile, pick] as const)));

  function draw(where: readonly number[], preferred: string, entry: object, section = drawing.legend): void {
    const pick = pickAt.get(where[0]!);
    const key = JSON.stringify([entry, pick?.tiles[0]]);
    if (!symbols.has(key)) {
      const symbol =
        Array.from(preferred + SYMBOLS.any).find((candidate) => !taken.has(candidate)) ?? String.fromCodePoint(spare++);
      symbols.set(key, symbol);
      taken.add(symbol);
      section[symbol] = { ...entry, pick: pick?.count };
    }
    for (const tile of where) tiles[tile] = symbols.get(key)!;
  }

  tiles[grid.tileAt(level.start.x, level.start.y)] = START;
  if (level.exits)
    draw(
      level.exits.map(({ x, y }) => grid.tileAt(x, y)),
      SYMBOLS.exit,
      { exit: true },
    );
  else tiles[grid.tileAt(level.exit.x, level.exit.y)] = EXIT;
  for (const pickup of level.pickups)
    draw(
      [grid.tileAt(pickup.x, pickup.y)],
      (pickup.kind === "gun" ? initialOf(pickup.gun.name) : "") + SYMBOLS[pickup.kind],
      pickupData(pickup),
    );
  for (const { tiles: trap, damage } of level.traps) draw(trap, SYMBOLS.trap, { trap: damage });
  level.doors.forEach(
    ({ key }, index) => key !== undefined && draw(layout.doors[index]!.tiles, SYMBOLS.door, { door: key }),
  );
  for (const { x, y, kind, summoned } of level.enemies) {
    const initial = initialOf(kind.name);
    draw([grid.tileAt(x, y)], kind.boss ? initial.toUpperCase() : initial + initial.toUpperCase(), {
      enemy: kind.name,
      summoned,
    });
  }
  level.rooms.forEach((room, index) => {
    const free = layout.rooms[index]!.tiles.find((tile) => tiles[tile] === ".");
    if (free !== undefined && !room.name.startsWith("unnamed room")) draw([free], SYMBOLS.room, room, drawing.rooms);
  });
  for (let start = 0; start < tiles.length; start += grid.width)
    drawing.rows.push(
      tiles
        .slice(start, start + grid.width)
        .join("")
        .trimEnd(),
    );
  return drawing;
}

function initialOf(name: string): string {
  return /[a-z]/.exec(name)?.[0] ?? "";
}

function pickupData(pickup: PickupPlan): object {
  const { kind, respawnSeconds } = pickup;
  const value =
    kind === "gun" ? pickup.gun.name : kind === "health" ? pickup.amount : kind === "key" ? pickup.key : true;
  return { [kind]: value, respawnSeconds };
}

function enemyData({ name: _, tree, ...figures }: EnemyKind): object {
  return { ...figures, tree: nodeToData(inlined(tree), enemyVocabulary) };
}
