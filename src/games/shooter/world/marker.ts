import type { Vector } from "../geometry.ts";
import type { Layout, RoomShape } from "../map/layout.ts";
import type { Place } from "./body.ts";

/** A fixed point in a room or a doorway. */
export class Marker implements Place {
  readonly x: number = 0;
  readonly y: number = 0;
  readonly vx = 0;
  readonly vy = 0;
  readonly radius: number = 0;
  readonly room: RoomShape;
  readonly tile: number;
  gone = false;

  constructor(layout: Layout, { x, y }: Vector, radius = 0) {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.tile = layout.grid.tileAt(x, y);
    this.room = layout.rooms[layout.roomAt[this.tile]!] ?? layout.doors[layout.doorAt[this.tile]!]!.rooms[0]!;
  }
}

export function centreOf({ x, y }: Vector): Vector {
  return { x: x + 0.5, y: y + 0.5 };
}
