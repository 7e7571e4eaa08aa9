import { Random } from "../../../base/random.ts";
import type { Objective, Spot } from "../level.ts";
import { type Box, boxAround, Canvas, grown } from "./canvas.ts";
import { type Chamber, COLUMNS, planChambers, ROWS } from "./plan.ts";

const CELL = { width: 23, height: 19 };
const DUNGEON_STREAM = 0xd0;
/** A room's enemies are drawn until their costs reach its budget. */
const ENEMY_COSTS: Readonly<Record<string, number>> = { z: 1, b: 1, c: 1, t: 1, g: 2, H: 2, C: 4 };

const LEGEND = {
  "*": { item: true },
  p: { gun: "pistol" },
  r: { gun: "rapid" },
  v: { gun: "revolver" },
  n: { gun: "cannon" },
  k: { key: "gold" },
  K: { door: "gold" },
  h: { health: 500 },
  j: { health: 200 },
  a: { ammo: true, respawnSeconds: 8 },
  "^": { trap: 15 },
  z: { enemy: "zombie" },
  b: { enemy: "bat" },
  c: { enemy: "coward" },
  t: { enemy: "turret" },
  g: { enemy: "gunner" },
  H: { enemy: "hunter" },
  C: { enemy: "charger" },
  W: { enemy: "warden" },
  O: { enemy: "overlord" },
};

const NAMES = { start: "Gate", fight: "Hall", key: "Vault", treasure: "Cellar", boss: "Lair" };

/** The data of a level file. The same number always gives the same dungeon. */
export function generateDungeon(number: number): Record<string, unknown> {
  const random = new Random(number, DUNGEON_STREAM);
  const canvas = new Canvas(COLUMNS * CELL.width, ROWS * CELL.height);
  const chambers = planChambers(random);
  const boxes = chambers.map((chamber) => boxOf(chamber, random));
  const boxAt = ({ x, y }: Spot): Box => boxes[chambers.findIndex((chamber) => chamber.x === x && chamber.y === y)]!;
  for (const box of boxes) canvas.carve(box);
  for (const chamber of chambers) if (chamber.parent) connect(canvas, chamber, boxAt(chamber), boxAt(chamber.parent));
  const rooms = chambers.map((chamber, index) => {
    const objective = furnish(canvas, chamber, boxes[index]!, random);
    canvas.scatter(String(index + 1), boxes[index]!, random);
    return [index + 1, { name: `${NAMES[chamber.role]} ${index + 1}`, objective }];
  });
  return {
    name: `dungeon-${number}`,
    enemyDamageScale: 6,
    map: canvas.toString(),
    legend: LEGEND,
    rooms: Object.fromEntries(rooms),
  };
}

function centreOf({ x, y }: Spot): Spot {
  return { x: x * CELL.width + (CELL.width >> 1), y: y * CELL.height + (CELL.height >> 1) };
}

function boxOf(chamber: Chamber, random: Random): Box {
  const isSmall = chamber.role === "start" || chamber.role === "treasure";
  if (chamber.role === "boss") return boxAround(centreOf(chamber), random.between(8, 9), 7);
  return boxAround(
    centreOf(chamber),
    isSmall ? random.between(3, 5) : random.between(6, 9),
    isSmall ? random.between(3, 4) : random.between(5, 7),
  );
}

/** A straight corridor between two rooms' centre lines, with a door at each end. */
function connect(canvas: Canvas, chamber: Chamber, own: Box, parent: Box): void {
  const { x, y } = centreOf(chamber);
  const isAcross = chamber.y === chamber.parent!.y;
  const isAfter = isAcross ? own.left > parent.left : own.top > parent.top;
  const [first, second] = isAfter ? [parent, own] : [own, parent];
  const [from, to] = isAcross ? [first.right + 1, second.left - 1] : [first.bottom + 1, second.top - 1];
  const strip = (start: number, end: number): Box =>
    isAcross
      ? { left: start, right: end, top: y - 1, bottom: y + 1 }
      : { left: x - 1, right: x + 1, top: start, bottom: end };
  canvas.carve(strip(from + 1, to - 1));
  for (const end of [from, to])
    canvas.fill(strip(end, end), chamber.locked && end === (isAfter ? from : to) ? "K" : "+");
}

/** Returns the room's objective. */
function furnish(canvas: Canvas, chamber: Chamber, box: Box, random: Random): Objective | undefined {
  const centre = centreOf(chamber);
  const put = (symbol: string, where = box): void => canvas.scatter(symbol, where, random);
  const maybe = (chance: number, symbols: string): void =>
    random.next() < chance ? put(random.pick(symbols.split(""))) : undefined;
  switch (chamber.role) {
    case "start":
      put("@", boxAround(centre, 1));
      put(random.pick(["p", "p", "r", "v"]));
      return "gun";
    case "treasure":
      put("*");
      maybe(0.8, "hhj");
      maybe(0.4, "vn");
      return undefined;
    case "boss":
      put(random.pick(["W", "O", "O"]), boxAround(centre, 2));
      for (const symbol of "aa>") put(symbol);
      return "boss";
    default:
      decorate(canvas, centre, box, random);
      for (let budget = random.between(3, 6); budget > 0;) {
        const symbol = random.pick(Object.keys(ENEMY_COSTS).filter((enemy) => ENEMY_COSTS[enemy]! <= budget));
        put(symbol, grown(box, -2));
        budget -= ENEMY_COSTS[symbol]!;
      }
      put("a");
      if (chamber.role === "key") put("k");
      maybe(0.4, "hj");
      maybe(0.3, "*");
      maybe(0.15, "rvn");
      return random.next() < 0.75 ? "enemies" : undefined;
  }
}

/** At most one block in each quarter, clear of the walls and the centre lines, so that no floor is cut off. */
function decorate(canvas: Canvas, centre: Spot, box: Box, random: Random): void {
  for (const [signX, signY] of [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ] as const) {
    const symbol = random.pick(["#", "~", "~", "^", "."]);
    const largest = symbol === "#" ? 1 : 4;
    const span = (middle: number, sign: number, reach: number): number[] => {
      const near = random.between(2, reach - 3);
      return [near, Math.min(reach - 2, near + random.between(1, largest))]
        .map((offset) => middle + sign * offset)
        .toSorted((a, b) => a - b);
    };
    const [[left, right], [top, bottom]] = [
      span(centre.x, signX, box.right - centre.x),
      span(centre.y, signY, box.bottom - centre.y),
    ] as [[number, number], [number, number]];
    canvas.fill({ left, right, top, bottom }, symbol);
  }
}
