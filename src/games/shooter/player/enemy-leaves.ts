// Leaves that tell one enemy from another.
import { condition, type NodeType } from "../../../tree/declare.ts";
import { count, type DeclaredOptions, flag, fraction, number, oneOf, type ValuesOf } from "../../../tree/option.ts";
import type { Enemy } from "../enemy/enemy.ts";
import { instantAction } from "../instant-action.ts";
import type { Player } from "./player.ts";

export const ANY_KIND = "any";
const ANY_DISTANCE = 1000;

const filter = {
  kind: { type: "name", of: "host object", description: "only enemies of this name", default: ANY_KIND },
  boss: flag("only bosses"),
  signalling: flag("only those that show a signal"),
  healthAtMost: fraction("only those with at most this share of their health", 1),
  within: number("only those nearer than this many tiles", 0, ANY_DISTANCE, ANY_DISTANCE),
} satisfies DeclaredOptions;

function matches(enemy: Enemy, { kind, boss, signalling, healthAtMost, within }: ValuesOf<typeof filter>): boolean {
  return (
    (kind === ANY_KIND || kind === enemy.post.kindKey) &&
    (!boss || enemy.kind.boss) &&
    (!signalling || enemy.signalling) &&
    enemy.health / enemy.kind.health <= healthAtMost &&
    enemy.playerDistance < within
  );
}

/** The lowest is chosen. */
const RANKS = {
  closest: (enemy: Enemy) => enemy.playerDistance,
  weakest: (enemy: Enemy) => enemy.health,
  strongest: (enemy: Enemy) => -enemy.health,
};

function choose(player: Player, options: ValuesOf<typeof filter>, rank: (enemy: Enemy) => number): Enemy | undefined {
  let best: Enemy | undefined;
  let isBestInSight = false;
  for (const enemy of player.senses.enemies) {
    if (!matches(enemy, options)) continue;
    const isBetter = !best || (rank(enemy) - rank(best) || enemy.playerDistance - best.playerDistance) < 0;
    if (isBestInSight && !isBetter) continue;
    const isInSight = player.senses.sees(enemy.x, enemy.y);
    if (isInSight === isBestInSight ? isBetter : isInSight) [best, isBestInSight] = [enemy, isInSight];
  }
  return best;
}

export const enemyLeaves: NodeType[] = [
  condition({
    name: "TargetIs",
    description: "The player has a target, and it fits all these options.",
    options: filter,
    tick: ({ orders }: Player, options) => orders.liveTarget !== undefined && matches(orders.liveTarget, options),
  }),
  condition({
    name: "EnemiesNear",
    description: "Enough awake enemies are in sight that fit all these options.",
    options: { atLeast: count("how many", 1000, 1), ...filter, within: { ...filter.within, default: 6 } },
    tick({ senses }: Player, options) {
      let found = 0;
      for (const enemy of senses.enemies)
        if (matches(enemy, options) && senses.sees(enemy.x, enemy.y) && ++found === options.atLeast) return true;
      return false;
    },
  }),
  instantAction({
    name: "ChooseTarget",
    description: "Targets an awake enemy that fits all these options, one in sight if it can. Fails if there is none.",
    options: {
      by: oneOf(
        "which of them: `closest`, or by health left, `weakest` or `strongest`",
        ["closest", "weakest", "strongest"],
        "closest",
      ),
      ...filter,
    },
    tick: (player: Player, options) => {
      const enemy = choose(player, options, RANKS[options.by]);
      if (enemy) player.orders.target = enemy;
      return enemy !== undefined;
    },
  }),
];
