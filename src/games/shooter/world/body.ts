import type { RoomShape } from "../map/layout.ts";

/** Anything that a movement order can be about. */
export interface Body {
  readonly x: number;
  readonly y: number;
  /** Tiles a second. */
  readonly vx: number;
  readonly vy: number;
  readonly radius: number;
  /** Taken, spent, dying or dead. */
  readonly gone: boolean;
}

/** A body that a path can lead to. */
export interface Place extends Body {
  readonly room: RoomShape;
  readonly tile: number;
}
