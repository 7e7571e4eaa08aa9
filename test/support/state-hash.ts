import { digest } from "../../src/base/digest.ts";
import type { World } from "../../src/games/shooter/world/world.ts";

/** Stands for the whole visible state of a world, to the last bit of every position. */
export function stateHash({ bullets, enemies, pickups, player, progress, tick }: World): string {
  return digest([
    tick,
    [player.x, player.y, player.health, player.damageTaken, player.shots, player.hits],
    player.arsenal.weapons.map(({ magazine, reserve }) => [magazine, reserve]),
    enemies.posts.map(({ enemy }) => [enemy.x, enemy.y, enemy.health]),
    [...bullets.ofPlayer, ...bullets.ofEnemies].map(({ x, y }) => [x, y]),
    pickups.all.map(({ gone }) => gone),
    progress.rooms.map(({ entered, cleared, locked }) => [entered, cleared, locked]),
  ]);
}
