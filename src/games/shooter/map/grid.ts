import { length, type Vector } from "../geometry.ts";

/** Tile flags. A shut door is both a wall and a doorway. */
export const WALL = 1;
export const HOLE = 2;
export const DOORWAY = 4;

/** A body at rest against a wall keeps this gap, so that rounding never puts it inside. */
const GAP = 1e-6;

interface Mover {
  x: number;
  y: number;
  readonly radius: number;
}

/** What stops bodies, bullets and sight. Tiles are numbered in reading order. */
export class Grid {
  readonly width: number;
  readonly flags: Uint8Array;

  /** 1 where a tile and its eight neighbours are all floor, so that a small step from it needs no checks. */
  readonly roomy: Uint8Array;

  constructor(width: number, flags: Uint8Array, roomy?: Uint8Array) {
    this.width = width;
    this.flags = flags;
    this.roomy = roomy ?? new Uint8Array(flags.length);
    for (let tile = 0; !roomy && tile < flags.length; tile++)
      if (flags[tile] === 0 && this.fits(this.centreX(tile), this.centreY(tile), 1, WALL | HOLE | DOORWAY))
        this.roomy[tile] = 1;
  }

  tileAt(x: number, y: number): number {
    return (y | 0) * this.width + (x | 0);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.flags.length / this.width;
  }

  centreX(tile: number): number {
    return (tile % this.width) + 0.5;
  }

  centreY(tile: number): number {
    return ((tile / this.width) | 0) + 0.5;
  }

  centre(tile: number): Vector {
    return { x: this.centreX(tile), y: this.centreY(tile) };
  }

  /** Whether the square round a body would touch no tile with any of the `blockers` flags. */
  fits(x: number, y: number, radius: number, blockers: number): boolean {
    const left = (x - radius) | 0;
    const right = (x + radius) | 0;
    const bottom = (y + radius) | 0;
    for (let row = (y - radius) | 0; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if ((this.flags[row * this.width + column] ?? WALL) & blockers) return false;
      }
    }
    return true;
  }

  /** Moves a body by less than a tile, an axis at a time, so that it slides along whatever it meets. */
  slide(body: Mover, dx: number, dy: number, blockers: number): void {
    const { radius } = body;
    if (this.roomy[this.tileAt(body.x, body.y)] && radius + Math.max(Math.abs(dx), Math.abs(dy)) < 1) {
      body.x += dx;
      body.y += dy;
      return;
    }
    const x = body.x + dx;
    body.x = this.fits(x, body.y, radius, blockers) ? x : restingPlace(x, dx, radius);
    const y = body.y + dy;
    body.y = this.fits(body.x, y, radius, blockers) ? y : restingPlace(y, dy, radius);
  }

  /** How far a ray in the unit direction (dx, dy) goes before a wall, up to `limit`. */
  range(x: number, y: number, dx: number, dy: number, limit: number): number {
    const columnLength = 1 / Math.abs(dx);
    const rowLength = 1 / Math.abs(dy);
    const columnStep = dx < 0 ? -1 : 1;
    const rowStep = dy < 0 ? -this.width : this.width;
    let toColumn = (dx < 0 ? x - (x | 0) : (x | 0) + 1 - x) * columnLength;
    let toRow = (dy < 0 ? y - (y | 0) : (y | 0) + 1 - y) * rowLength;
    let tile = this.tileAt(x, y);
    let travelled = 0;
    while (!(this.flags[tile]! & WALL)) {
      if (toColumn < toRow) {
        travelled = toColumn;
        toColumn += columnLength;
        tile += columnStep;
      } else {
        travelled = toRow;
        toRow += rowLength;
        tile += rowStep;
      }
      if (travelled >= limit) return limit;
    }
    return travelled;
  }

  sees(from: Vector, to: Vector): boolean {
    return this.isClear(from.x, from.y, to.x - from.x, to.y - from.y);
  }

  /** `sees` for the hot paths: a function that is given bodies of many classes reads their fields slowly. */
  isClear(x: number, y: number, dx: number, dy: number): boolean {
    const apart = length(dx, dy);
    return apart === 0 || this.range(x, y, dx / apart, dy / apart, apart) === apart;
  }
}

/** Where a body that would overshoot to `blocked` comes to rest, on one axis. */
function restingPlace(blocked: number, step: number, radius: number): number {
  return step > 0 ? Math.floor(blocked + radius) - radius - GAP : Math.floor(blocked - radius) + 1 + radius + GAP;
}
