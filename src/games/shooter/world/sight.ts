import { Enemy } from "../enemy/enemy.ts";
import { length } from "../geometry.ts";
import { WALL } from "../map/grid.ts";
import { nearestTile } from "../map/nearest-tile.ts";
import { NOWHERE } from "../map/regions.ts";
import type { Body } from "./body.ts";
import { Bullet } from "./bullet.ts";
import { Marker } from "./marker.ts";
import type { World } from "./world.ts";

export const NEVER = 0x7fff_ffff;

/** What the player has seen, in a level that limits its sight. */
export class Sight {
  /** For each tile, the tick in which it was first seen, or `NEVER`. */
  readonly seenAt: Int32Array;
  /** The awake enemies that are in sight now. */
  readonly enemies: Enemy[] = [];
  readonly #world: World;
  readonly #tiles: number;
  /** 1 for each tile that has been seen since the search last started. */
  readonly #searched: Uint8Array;
  readonly #discoveries = new Map<number, (() => void)[]>();
  #lookedFrom = NOWHERE;
  #doorsVersion = 0;
  #goal: { readonly tile: number; readonly askedTick: number } | undefined;

  constructor(world: World, tiles: number) {
    this.#world = world;
    this.#tiles = tiles;
    this.seenAt = new Int32Array(world.grid.flags.length).fill(NEVER);
    this.#searched = new Uint8Array(world.grid.flags.length);
  }

  hasSeen(tile: number): boolean {
    return this.seenAt[tile] !== NEVER;
  }

  /** Whether a point is in sight now. */
  reaches(x: number, y: number): boolean {
    const { grid, player } = this.#world;
    const [dx, dy] = [x - player.x, y - player.y];
    return length(dx, dy) <= this.#tiles && grid.isClear(player.x, player.y, dx, dy);
  }

  whenSeen(tile: number, discover: () => void): void {
    if (this.hasSeen(tile)) discover();
    else this.#discoveries.set(tile, [...(this.#discoveries.get(tile) ?? []), discover]);
  }

  /** The ground is looked over again only from a new tile, or when a door has moved. */
  lookAround(): void {
    const { doors, player } = this.#world;
    if (player.tile === this.#lookedFrom && doors.version === this.#doorsVersion) return;
    if (doors.version !== this.#doorsVersion) this.#goal = undefined;
    this.#lookedFrom = player.tile;
    this.#doorsVersion = doors.version;
    this.#scan();
  }

  /** Finds the enemies in sight, and ends an order about anything that has gone out of it. */
  lookForEnemies(): void {
    const { atlas, enemies, player } = this.#world;
    this.enemies.length = 0;
    for (const enemy of enemies.awake) {
      enemy.hidden = !this.reaches(enemy.x, enemy.y);
      if (enemy.hidden) continue;
      this.enemies.push(enemy);
      enemy.lastSeen = { x: enemy.x, y: enemy.y };
    }
    const { orders } = player;
    const { movement, object } = orders;
    if (!object || !this.hasLost(object)) return;
    // A chase goes on to where the enemy was last seen.
    if (movement === "reach" && object instanceof Enemy && object.lastSeen)
      orders.reach(new Marker(atlas, object.lastSeen));
    else orders.stop();
  }

  /** Whether it is an awake enemy or a bullet, and out of sight. What never moves stays known. */
  hasLost(body: Body): boolean {
    return body instanceof Enemy ? body.hidden : body instanceof Bullet && !this.reaches(body.x, body.y);
  }

  /** The nearest tile that can be walked to and has not been seen. While it is asked for in every tick, it stays the same until it is seen. */
  unsearchedTile(): number | undefined {
    const { tick } = this.#world;
    const goal = this.#goal;
    const isKept = goal !== undefined && goal.askedTick >= tick - 1 && this.#searched[goal.tile] === 0;
    const tile = isKept ? goal.tile : (this.#nearestUnsearched() ?? this.#searchAgain());
    this.#goal = tile === undefined ? undefined : { tile, askedTick: tick };
    return tile;
  }

  /** An enemy that must be defeated may have been lost from sight, on ground that has all been seen. */
  #searchAgain(): number | undefined {
    const { enemies } = this.#world;
    if (!enemies.awake.some((enemy) => enemies.isRequired(enemy))) return undefined;
    const before = this.#searched.slice();
    this.#searched.fill(0);
    this.#scan();
    const tile = this.#nearestUnsearched();
    // An action that fails must have changed nothing.
    if (tile === undefined) this.#searched.set(before);
    return tile;
  }

  /** The corners of rooms that the player has left come last, or one of them could draw it all the way back. */
  #nearestUnsearched(): number | undefined {
    const { atlas, grid, player, progress } = this.#world;
    const isUnsearched = (tile: number): boolean => this.#searched[tile] === 0;
    const isBehind = (tile: number): boolean =>
      atlas.roomAt[tile] !== player.room.index && progress.rooms[atlas.roomAt[tile]!]?.entered === true;
    return (
      nearestTile(grid, player.tile, (tile) => isUnsearched(tile) && !isBehind(tile)) ??
      nearestTile(grid, player.tile, isUnsearched)
    );
  }

  #scan(): void {
    const { grid, player, tick } = this.#world;
    const { flags, width } = grid;
    const [x, y] = [grid.centreX(player.tile), grid.centreY(player.tile)];
    const reach = Math.floor(this.#tiles);
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = Math.max(-reach, 0.5 - x); dx <= reach && x + dx < width; dx++) {
        const tile = player.tile + dy * width + dx;
        if (this.#searched[tile] !== 0 || flags[tile]! & WALL) continue;
        // The tiles next to the player always count, since a pickup can be taken from one, round a corner.
        const squared = dx * dx + dy * dy;
        if (squared > 2 && (squared > this.#tiles * this.#tiles || !grid.isClear(x, y, dx, dy))) continue;
        this.#searched[tile] = 1;
        if (this.hasSeen(tile)) continue;
        this.seenAt[tile] = tick;
        this.#world.progress.note();
        for (const discover of this.#discoveries.get(tile) ?? []) discover();
      }
    }
  }
}
