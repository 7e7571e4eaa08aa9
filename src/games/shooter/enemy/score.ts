import type { Measure } from "../../../game/contract.ts";
import { levelTotals } from "../reward.ts";
import { seatOf } from "../rules.ts";
import type { World } from "../world/world.ts";
import type { Post } from "./post.ts";

// How the enemies in one seat are scored.

export const ENEMY_MEASURES = {
  damage_dealt: {
    description: "The health that enemies in this seat took from the player.",
    better: "more",
    say: (amount, isHigher) => `deals ${amount} ${isHigher ? "more" : "less"} damage`,
    barWidth: 50,
  },
  health_left: { description: "The share of their own health that they end with.", fractional: true },
  player_health: { description: "The player's, at the end." },
  bullets: { description: "Bullets that they fired." },
  hits: { description: "Bullets and strikes of theirs that hurt the player." },
  tiles_moved: { description: "How far each of them went, on average.", fractional: true },
} satisfies Record<string, Measure>;

/** Staying alive earns nothing, so hiding earns nothing. */
export const ENEMY_WEIGHTS = { win: 100, damage: 50 };

export function enemyMeasures({ enemies, player }: World, seat: string): Record<keyof typeof ENEMY_MEASURES, number> {
  const posts = enemies.posts.filter(({ kind }) => seatOf(kind) === seat);
  const { damage = 0, hits = 0 } = player.hurtBy.get(posts[0]?.kind.name ?? "") ?? {};
  const total = (of: (post: Post) => number): number => posts.reduce((sum, post) => sum + of(post), 0);
  const count = Math.max(1, posts.length);
  return {
    damage_dealt: damage,
    health_left: total(({ enemy, kind }) => enemy.health / kind.health) / count,
    player_health: player.health,
    bullets: total(({ allowance }) => allowance!.bulletsFired),
    hits,
    tiles_moved: total(({ allowance }) => allowance!.tilesMoved) / count,
  };
}

export function enemyRewardShares(world: World, outcome: string | undefined, seat: string): typeof ENEMY_WEIGHTS {
  const damage = enemyMeasures(world, seat).damage_dealt;
  return { win: Number(outcome === "win"), damage: Math.min(1, damage / levelTotals(world.level).health) };
}
