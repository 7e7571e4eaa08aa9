import { WALL } from "../map/grid.ts";
import { nearestTile } from "../map/nearest-tile.ts";
import { Marker } from "../world/marker.ts";
import type { World } from "../world/world.ts";
import type { Player } from "./player.ts";

/** How far cover is looked for, in tiles across and down. It bounds the work of one tick. */
const COVER_TILES = 12;

/** Matches the names that `remember` gives. */
export const PLACE_NAME = /^\((\d+), (\d+)\)$/;

/** Finds places on bare floor for the player to head for. */
export class Places {
  readonly #world: World;
  readonly #player: Player;
  readonly #remembered = new Map<string, Marker>();
  #latest: Marker | undefined;

  constructor(world: World, player: Player) {
    this.#world = world;
    this.#player = player;
  }

  /** Nothing, if the point is in a wall or the player does not know it. */
  at(x: number, y: number): Marker | undefined {
    const { grid } = this.#world;
    if (!this.#player.senses.knows(x, y) || grid.flags[grid.tileAt(x, y)]! & WALL) return undefined;
    return this.#mark(x, y);
  }

  /** Notes exactly where the player stands, and returns a name for that, as results give positions. */
  remember(): string {
    const { x, y } = this.#player;
    const name = `(${Math.floor(x)}, ${Math.floor(y)})`;
    this.#remembered.set(name, new Marker(this.#world.atlas, { x, y }));
    return name;
  }

  /** Only a name that `remember` gave leads anywhere, so a tree cannot be told the map in advance. */
  recall(name: string): Marker | undefined {
    return this.#remembered.get(name);
  }

  unexplored(): Marker | undefined {
    return this.#centreOf(this.#world.sight?.unsearchedTile());
  }

  /** The nearest tile that no enemy can see, of those that the player knows. */
  cover(): Marker | undefined {
    const { grid } = this.#world;
    const { senses, tile: start, x, y } = this.#player;
    const { enemies } = senses;
    if (enemies.length === 0) return undefined;
    const isHidden = (tile: number): boolean =>
      !enemies.some((enemy) =>
        grid.isClear(enemy.x, enemy.y, grid.centreX(tile) - enemy.x, grid.centreY(tile) - enemy.y),
      );
    const isNear = (tile: number): boolean =>
      Math.max(Math.abs(grid.centreX(tile) - x), Math.abs(grid.centreY(tile) - y)) <= COVER_TILES &&
      senses.knows(grid.centreX(tile), grid.centreY(tile));
    return this.#centreOf(nearestTile(grid, start, isHidden, isNear));
  }

  #centreOf(tile: number | undefined): Marker | undefined {
    const { grid } = this.#world;
    return tile === undefined ? undefined : this.#mark(grid.centreX(tile), grid.centreY(tile));
  }

  /** The same point gives the same marker, so that the route to it is kept from tick to tick. */
  #mark(x: number, y: number): Marker {
    if (this.#latest?.x !== x || this.#latest.y !== y) this.#latest = new Marker(this.#world.atlas, { x, y });
    return this.#latest;
  }
}
