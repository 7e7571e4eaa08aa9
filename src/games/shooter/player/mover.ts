import { length } from "../geometry.ts";
import { Finder, type Route } from "../map/finder.ts";
import { HOLE, WALL } from "../map/grid.ts";
import { NOWHERE } from "../map/regions.ts";
import { PLAYER_RADIUS, PLAYER_SPEED, THREAT_MARGIN, TICK_SECONDS } from "../rules.ts";
import type { Body, Place } from "../world/body.ts";
import type { World } from "../world/world.ts";
import type { Player } from "./player.ts";

const STEP = PLAYER_SPEED * TICK_SECONDS;
const BLOCKERS = WALL | HOLE;

/** Carries out the player's movement orders. */
export class Mover {
  readonly #world: World;
  readonly #player: Player;
  readonly #finder: Finder<Place>;
  #goal: Place | undefined;
  #goalTile = NOWHERE;
  #evaded: Body | undefined;
  #side = 1;

  constructor(world: World, player: Player) {
    this.#world = world;
    this.#player = player;
    this.#finder = new Finder(world.doors);
  }

  move(): void {
    const { orders } = this.#player;
    const { movement, object } = orders;
    if (!object || object.gone) orders.stop();
    else if (movement === "reach") this.#reach(object as Place);
    else if (movement === "avoid") this.#avoid(object);
    else this.#evade(object);
  }

  routeTo(goal: Place): Readonly<Route<Place>> {
    const finder = this.#finder;
    if (goal !== this.#goal) {
      if (this.#goal) finder.remove(this.#goal);
      finder.add((this.#goal = goal));
    } else if (goal.tile !== this.#goalTile) finder.forget();
    this.#goalTile = goal.tile;
    return finder.from(this.#player.tile);
  }

  #reach(goal: Place): void {
    const { grid } = this.#world;
    const { tile, x, y } = this.#player;
    const route = this.routeTo(goal);
    if (!route.goal) return;
    const dx = (tile === goal.tile ? goal.x : grid.centreX(route.next)) - x;
    const dy = (tile === goal.tile ? goal.y : grid.centreY(route.next)) - y;
    const share = Math.min(1, STEP / length(dx, dy));
    grid.slide(this.#player, dx * share, dy * share, BLOCKERS);
  }

  #avoid(object: Body): void {
    const dx = this.#player.x - object.x;
    const dy = this.#player.y - object.y;
    const apart = length(dx, dy);
    if (apart === 0) this.#step(1, 0);
    else this.#step(dx / apart, dy / apart);
  }

  #evade(object: Body): void {
    const awayX = this.#player.x - object.x;
    const awayY = this.#player.y - object.y;
    const still = object.vx === 0 && object.vy === 0;
    const lineX = still ? awayX : object.vx;
    const lineY = still ? awayY : object.vy;
    const size = length(lineX, lineY);
    const sideX = size === 0 ? 0 : -lineY / size;
    const sideY = size === 0 ? 1 : lineX / size;

    const offset = still ? 0 : awayX * sideX + awayY * sideY;
    if (object !== this.#evaded && offset !== 0) this.#side = Math.sign(offset);
    this.#evaded = object;

    const side = this.#side;
    const clearance = object.radius + PLAYER_RADIUS + THREAT_MARGIN;
    if (
      !this.#hasRoom(sideX * side, sideY * side, clearance - offset * side) &&
      this.#hasRoom(-sideX * side, -sideY * side, clearance + offset * side)
    ) {
      this.#side = -side;
    }
    this.#step(sideX * this.#side, sideY * this.#side);
  }

  /** Whether the player can go this far in a unit direction, and at least one step. */
  #hasRoom(dx: number, dy: number, tiles: number): boolean {
    const { x, y } = this.#player;
    let along = 0;
    do {
      along += STEP;
      if (!this.#world.grid.fits(x + dx * along, y + dy * along, PLAYER_RADIUS, BLOCKERS)) return false;
    } while (along < tiles);
    return true;
  }

  #step(dx: number, dy: number): void {
    this.#world.grid.slide(this.#player, dx * STEP, dy * STEP, BLOCKERS);
  }
}
