import { memoize } from "../../../base/memoize.ts";
import type { Vector } from "../geometry.ts";
import { Atlas } from "../map/atlas.ts";
import { DOORWAY, WALL } from "../map/grid.ts";
import { NEVER } from "../world/sight.ts";
import type { ShooterReplay } from "./frame.ts";
import { ring } from "./sprites.ts";

const FOG = "#06080ddd";

/** For each tile, the tick from which it is drawn. A wall appears with the first floor beside it. */
const shownAt = memoize(({ frames, level }: ShooterReplay) => {
  const { flags, width } = Atlas.of(level.terrain).grid;
  const seenAt = frames[0]!.scenery.seenAt!;
  const around = [-width, 0, width].flatMap((down) => [down - 1, down, down + 1]);
  return seenAt.map((tick, tile) =>
    flags[tile]! & (WALL | DOORWAY) ? Math.min(...around.map((step) => seenAt[tile + step] ?? NEVER)) : tick,
  );
});

/** Under limited sight, darkens what the bot has yet to see, and shows how far it sees. */
export function drawFog(pen: CanvasRenderingContext2D, replay: ShooterReplay, time: number, player: Vector): void {
  const { sight, terrain } = replay.level;
  if (sight === undefined) return;
  const width = terrain.indexOf("\n");
  // One path has no seams between its tiles.
  pen.beginPath();
  shownAt(replay).forEach(
    (tick, tile) => tick >= Math.max(1, time) && pen.rect(tile % width, Math.floor(tile / width), 1, 1),
  );
  pen.fillStyle = FOG;
  pen.fill();
  ring(pen, player.x, player.y, sight, "#ffffff40", 0.05);
}
