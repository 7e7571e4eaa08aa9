import { memoize } from "../../../base/memoize.ts";
import type { Level } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import type { Frame } from "./frame.ts";
import { drawPickup, keyColor, label } from "./sprites.ts";

type Pen = CanvasRenderingContext2D;

/** The part of the map that is on screen, in tiles. */
export interface Window {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const TERRAIN_COLORS: Readonly<Record<string, string>> = {
  "#": "#566079",
  ".": "#262c3b",
  "+": "#262c3b",
  "~": "#0a1830",
};

/** The terrain at a pixel a tile, to be scaled up. */
export const terrainImage = memoize((level: Level) => {
  const rows = level.terrain.split("\n");
  const image = new OffscreenCanvas(rows[0]!.length, rows.length);
  const pen = image.getContext("2d")!;
  rows.forEach((row, y) =>
    Array.from(row).forEach((symbol, x) => {
      pen.fillStyle = symbol === "." && (x + y) % 2 === 0 ? "#293041" : (TERRAIN_COLORS[symbol] ?? "transparent");
      pen.fillRect(x, y, 1, 1);
    }),
  );
  return image;
});

/** Everything that does not move: terrain, rooms, doors, traps, pickups and the exit. */
export function drawMap(pen: Pen, level: Level, { scenery, triggeredTraps }: Frame, window: Window): void {
  const { doors, grid, rooms } = Atlas.of(level.terrain);
  function atTiles(tiles: readonly number[], draw: (tile: number) => void): void {
    for (const tile of tiles) {
      const { x, y } = grid.centre(tile);
      if (
        x < window.left - 2 ||
        x > window.left + window.width + 2 ||
        y < window.top - 2 ||
        y > window.top + window.height + 2
      )
        continue;
      pen.translate(x, y);
      draw(tile);
      pen.translate(-x, -y);
    }
  }
  pen.drawImage(terrainImage(level), 0, 0);

  level.traps.forEach(({ tiles }, index) =>
    atTiles(tiles, () => {
      const triggered = triggeredTraps.includes(index);
      pen.fillStyle = triggered ? "#ff8b3e" : "#7d6650";
      for (const x of [-0.24, 0.24]) pen.fill(new Path2D(`M${x - 0.18} 0.22 l0.18 -0.48 l0.18 0.48z`));
    }),
  );

  for (const { index, tiles } of doors) {
    const { key } = level.doors[index]!;
    pen.fillStyle = key === undefined ? "#d9a05b" : keyColor(key);
    pen.globalAlpha = scenery.shutDoors[index] ? 1 : 0.16;
    atTiles(tiles, () => pen.fillRect(-0.45, -0.45, 0.9, 0.9));
  }
  pen.globalAlpha = 1;

  for (const { index, tiles } of rooms) {
    const { name, objective } = level.rooms[index]!;
    const topRow = tiles.filter((tile) => grid.centreY(tile) === grid.centreY(tiles[0]!));
    const text = objective && topRow.length > 9 ? `${name} · ${objective}` : name;
    if (name.startsWith("unnamed room")) continue;
    // A row of an even length has its middle between two tiles.
    atTiles([topRow[topRow.length >> 1]!], () =>
      label(
        pen,
        text,
        topRow.length % 2 === 0 ? -0.5 : 0,
        0,
        0.62,
        scenery.enteredRooms[index] ? "#aab3c5" : "#6b758c",
        topRow.length + 0.6,
      ),
    );
  }

  atTiles([grid.tileAt(level.exit.x, level.exit.y)], () => {
    pen.fillStyle = "#30a46c";
    pen.fillRect(-0.5, -0.5, 1, 1);
    label(pen, "exit", 0, 0, 0.45, "#ffffff");
  });
  level.pickups.forEach(
    (pickup, index) =>
      scenery.takenPickups[index] || atTiles([grid.tileAt(pickup.x, pickup.y)], () => drawPickup(pen, pickup)),
  );
}
