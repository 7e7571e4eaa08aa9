import type { Enemy } from "../enemy/enemy.ts";
import { distance } from "../geometry.ts";
import { UNREACHABLE } from "../map/field.ts";
import { BULLET_RADIUS, PLAYER_RADIUS, THREAT_MARGIN } from "../rules.ts";
import type { Bullet } from "../world/bullet.ts";
import type { World } from "../world/world.ts";
import type { Player } from "./player.ts";

/** What the player perceives. Each answer is worked out when first asked for, and kept for the tick. */
export class Perception {
  readonly #world: World;
  readonly #player: Player;
  #lookedTick = -1;
  #closestEnemy: Enemy | undefined;
  #enemyInSightTiles = Infinity;
  #listenedTick = -1;
  #threat: Bullet | undefined;
  #secondsToHit = Infinity;

  constructor(world: World, player: Player) {
    this.#world = world;
    this.#player = player;
  }

  /** The awake enemies that it knows of: all of them, unless its sight is limited. */
  get enemies(): readonly Enemy[] {
    return this.#world.sight?.enemies ?? this.#world.enemies.awake;
  }

  /** The enemies' bullets that it knows of. */
  get bullets(): readonly Bullet[] {
    const { bullets, sight } = this.#world;
    return sight ? bullets.ofEnemies.filter(({ x, y }) => sight.reaches(x, y)) : bullets.ofEnemies;
  }

  /** Whether no wall or shut door lies between the player and a point, and it is within any limit on sight. */
  sees(x: number, y: number): boolean {
    const { grid, sight } = this.#world;
    const player = this.#player;
    return sight ? sight.reaches(x, y) : grid.isClear(player.x, player.y, x - player.x, y - player.y);
  }

  /** Whether a point is on the map, and on a tile that the player knows. */
  knows(x: number, y: number): boolean {
    const { grid, sight } = this.#world;
    return grid.contains(x, y) && (sight?.hasSeen(grid.tileAt(x, y)) ?? true);
  }

  get closestEnemy(): Enemy | undefined {
    if (this.#lookedTick !== this.#world.tick) this.#lookForEnemies();
    return this.#closestEnemy;
  }

  /** The distance to the nearest awake enemy in sight; infinite if there is none. */
  get enemyInSightTiles(): number {
    if (this.#lookedTick !== this.#world.tick) this.#lookForEnemies();
    return this.#enemyInSightTiles;
  }

  /** How soon an enemy bullet will hit the player where it stands; infinite if none will. */
  get secondsToHit(): number {
    if (this.#listenedTick !== this.#world.tick) this.#lookForThreats();
    return this.#secondsToHit;
  }

  get closestBullet(): Bullet | undefined {
    return this.secondsToHit < Infinity ? this.#threat : this.#nearestBullet();
  }

  #lookForEnemies(): void {
    const { grid, tick } = this.#world;
    const { x, y } = this.#player;
    let closest: Enemy | undefined;
    let closestTiles = Infinity;
    for (const enemy of this.enemies) {
      const tiles = enemy.playerDistance;
      if (tiles >= closestTiles || !grid.isClear(x, y, enemy.x - x, enemy.y - y)) continue;
      closest = enemy;
      closestTiles = tiles;
    }
    this.#lookedTick = tick;
    this.#enemyInSightTiles = closestTiles;
    this.#closestEnemy = closest ?? this.#closestHiddenEnemy();
  }

  /** Out of sight, near means near by path: a straight line would send a chaser to and fro, or at a shut door. */
  #closestHiddenEnemy(): Enemy | undefined {
    const { awakePosts, sleepingPosts } = this.#world.enemies;
    const { tile } = this.#player;
    if (this.#world.sight) return sleepingPosts.from(tile).goal?.enemy;
    return this.#closestInRoom() ?? (awakePosts.from(tile).goal ?? sleepingPosts.from(tile).goal)?.enemy;
  }

  #closestInRoom(): Enemy | undefined {
    const { atlas, enemies } = this.#world;
    const { room, tile } = this.#player;
    const slot = atlas.slot(room, tile);
    let closest: Enemy | undefined;
    let lowestCost = UNREACHABLE;
    for (const { enemy } of enemies.awakePosts.goalsIn(room)) {
      const cost = atlas.field(room, enemy.tile).costAt(slot, lowestCost);
      if (cost >= lowestCost) continue;
      closest = enemy;
      lowestCost = cost;
    }
    return closest;
  }

  #lookForThreats(): void {
    const { x, y } = this.#player;
    let soonest = Infinity;
    for (const bullet of this.bullets) {
      const tiles = bullet.distanceToHit(x, y, PLAYER_RADIUS + BULLET_RADIUS + THREAT_MARGIN);
      if (tiles >= soonest * bullet.speed) continue;
      const movingAway = (x - bullet.x) * bullet.dx + (y - bullet.y) * bullet.dy < 0;
      if (movingAway) continue;
      soonest = tiles / bullet.speed;
      this.#threat = bullet;
    }
    this.#listenedTick = this.#world.tick;
    this.#secondsToHit = soonest;
  }

  #nearestBullet(): Bullet | undefined {
    const { bullets } = this;
    let nearest = bullets[0];
    for (const bullet of bullets)
      if (distance(this.#player, bullet) < distance(this.#player, nearest!)) nearest = bullet;
    return nearest;
  }
}
