// The rich observation: what is near the player, and that it knows of. Places are from the player, as shares of 20 tiles.
import type { Learner } from "../../../game/learner.ts";
import { distance, type Vector } from "../geometry.ts";
import { PICKUP_KINDS } from "../level.ts";
import { HOLE, WALL } from "../map/grid.ts";
import { MAX_SPEED } from "../rules.ts";
import type { Player } from "./player.ts";

export const SIGHT_TILES = 20;
const [ENEMIES, BULLETS] = [4, 6];
const FASTEST_BULLET = 25;
const SLANT = Math.SQRT1_2;
const RAYS = {
  e: [1, 0],
  se: [SLANT, SLANT],
  s: [0, 1],
  sw: [-SLANT, SLANT],
  w: [-1, 0],
  nw: [-SLANT, -SLANT],
  n: [0, -1],
  ne: [SLANT, -SLANT],
} as const;
const PLACE = ["present", "dx", "dy"];
const ENEMY = [...PLACE, "vx", "vy", "health", "boss", "signalling"];
const BULLET = [...PLACE, "vx", "vy"];

const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);
const named = (things: readonly string[], parts: readonly string[]): string[] =>
  things.flatMap((thing) => parts.map((part) => `${thing}.${part}`));

export const surroundings: NonNullable<Learner<Player>["rich"]> = {
  names: [
    ...named(numbered("enemy", ENEMIES), ENEMY),
    ...named(numbered("bullet", BULLETS), BULLET),
    ...named([...PICKUP_KINDS, "exit"], PLACE),
    ...named(Object.keys(RAYS), ["wall", "blocked"]),
  ],
  write(player, entries) {
    const { senses, tile, world, x, y } = player;
    let index = 0;
    function put<Thing extends Vector>(
      thing: Thing | undefined,
      size: number,
      more?: (thing: Thing) => number[],
    ): void {
      const values = thing
        ? [1, (thing.x - x) / SIGHT_TILES, (thing.y - y) / SIGHT_TILES, ...(more?.(thing) ?? [])]
        : [];
      values.forEach((value, place) => (entries[index + place] = Math.max(-1, Math.min(1, value))));
      index += size;
    }
    const nearestFirst = <Thing extends Vector>(things: readonly Thing[]): Thing[] =>
      things.toSorted((a, b) => distance(a, player) - distance(b, player));

    const [enemies, bullets] = [nearestFirst(senses.enemies), nearestFirst(senses.bullets)];
    for (let slot = 0; slot < ENEMIES; slot++)
      put(enemies[slot], ENEMY.length, ({ health, kind, signalling, vx, vy }) => [
        vx / MAX_SPEED,
        vy / MAX_SPEED,
        health / kind.health,
        Number(kind.boss),
        Number(signalling),
      ]);
    for (let slot = 0; slot < BULLETS; slot++)
      put(bullets[slot], BULLET.length, ({ vx, vy }) => [vx / FASTEST_BULLET, vy / FASTEST_BULLET]);
    for (const kind of PICKUP_KINDS) put(world.pickups.present[kind].closestTo(player), PLACE.length);
    put(world.exits.anyReachable(tile) ? world.exit : undefined, PLACE.length);
    const reach = Math.min(SIGHT_TILES, world.level.sight ?? SIGHT_TILES);
    for (const [dx, dy] of Object.values(RAYS)) {
      entries[index++] = world.grid.range(x, y, dx, dy, reach) / SIGHT_TILES;
      entries[index++] = Number(!world.grid.fits(x + dx, y + dy, 0, WALL | HOLE));
    }
  },
};
