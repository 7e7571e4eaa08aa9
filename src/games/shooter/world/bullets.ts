import type { Enemy } from "../enemy/enemy.ts";
import { BULLET_RADIUS, PLAYER_RADIUS, TICK_SECONDS } from "../rules.ts";
import type { Bullet } from "./bullet.ts";
import type { World } from "./world.ts";

/** Every bullet in flight. Each is swept along its whole step, so none passes through a wall or a body. */
export class Bullets {
  readonly ofPlayer: Bullet[] = [];
  readonly ofEnemies: Bullet[] = [];
  readonly #world: World;
  #doorsVersion = 0;

  constructor(world: World) {
    this.#world = world;
  }

  add(side: Bullet[], bullet: Bullet): void {
    bullet.findRange(this.#world.grid);
    side.push(bullet);
  }

  fly(): void {
    this.followDoors();
    if (this.ofPlayer.length > 0) this.#flyAtEnemies();
    if (this.ofEnemies.length > 0) this.#flyAtPlayer();
  }

  followDoors(): void {
    const { doors, grid } = this.#world;
    if (doors.version === this.#doorsVersion) return;
    this.#doorsVersion = doors.version;
    for (const bullet of [...this.ofPlayer, ...this.ofEnemies]) bullet.findRange(grid);
  }

  #flyAtEnemies(): void {
    const { enemies, player } = this.#world;
    for (const bullet of this.ofPlayer) {
      let tiles = bullet.speed * TICK_SECONDS;
      let victim: Enemy | undefined;
      for (const enemy of enemies.awake) {
        const toHit = bullet.distanceToHit(enemy.x, enemy.y, enemy.radius + BULLET_RADIUS);
        if (toHit > tiles) continue;
        tiles = toHit;
        victim = enemy;
      }
      bullet.fly(tiles);
      if (!victim) continue;
      bullet.gone = true;
      player.hits++;
      const damage = victim.damageFrom(bullet);
      if (damage < bullet.damage) {
        player.bluntedHits++;
        if (victim.acts) victim.acts.blocked = true;
      }
      if (damage > 0) enemies.hurt(victim, damage);
    }
    dropGone(this.ofPlayer);
  }

  #flyAtPlayer(): void {
    const { player } = this.#world;
    const { x, y } = player;
    for (const bullet of this.ofEnemies) {
      const tiles = bullet.speed * TICK_SECONDS;
      if (bullet.distanceToHit(x, y, PLAYER_RADIUS + BULLET_RADIUS) <= tiles) {
        bullet.gone = true;
        player.takeBullet(bullet);
      }
      bullet.fly(tiles);
    }
    dropGone(this.ofEnemies);
  }
}

function dropGone(bullets: Bullet[]): void {
  let kept = 0;
  while (kept < bullets.length && !bullets[kept]!.gone) kept++;
  for (let index = kept + 1; index < bullets.length; index++)
    if (!bullets[index]!.gone) bullets[kept++] = bullets[index]!;
  while (bullets.length > kept) bullets.pop();
}
