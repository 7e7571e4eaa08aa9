import type { Vector } from "../geometry.ts";
import type { Grid } from "../map/grid.ts";
import { BULLET_RADIUS } from "../rules.ts";
import type { Body } from "./body.ts";

export class Bullet implements Body {
  x = 0;
  y = 0;
  /** The unit direction of flight. */
  readonly dx: number = 0;
  readonly dy: number = 0;
  readonly speed: number = 0;
  /** How far it is to the wall ahead. Finding that once saves a look at the grid on every tick. */
  range = 0;
  gone = false;
  readonly damage: number;
  readonly shooter: string;

  constructor(from: Vector, heading: Vector, speed: number, damage: number, shooter: string) {
    this.x = from.x;
    this.y = from.y;
    this.dx = heading.x;
    this.dy = heading.y;
    this.speed = speed;
    this.damage = damage;
    this.shooter = shooter;
  }

  get vx(): number {
    return this.dx * this.speed;
  }

  get vy(): number {
    return this.dy * this.speed;
  }

  get radius(): number {
    return BULLET_RADIUS;
  }

  findRange(grid: Grid): void {
    this.range = grid.range(this.x, this.y, this.dx, this.dy, Infinity);
  }

  /** How far it flies before its centre is within `reach` of the point; infinite if a wall comes first or it misses. */
  distanceToHit(x: number, y: number, reach: number): number {
    const toX = x - this.x;
    const toY = y - this.y;
    const aside = toX * this.dy - toY * this.dx;
    if (aside >= reach || aside <= -reach) return Infinity;
    const ahead = toX * this.dx + toY * this.dy;
    const halfChord = Math.sqrt(reach * reach - aside * aside);
    if (ahead < -halfChord || ahead - halfChord > this.range) return Infinity;
    return Math.max(0, ahead - halfChord);
  }

  fly(tiles: number): void {
    this.x += this.dx * tiles;
    this.y += this.dy * tiles;
    this.range -= tiles;
    if (this.range <= 0) this.gone = true;
  }
}
