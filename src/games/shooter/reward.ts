import { memoize } from "../../base/memoize.ts";
import type { Level } from "./level.ts";
import type { Outcome } from "./match.ts";
import { PLAYER_HEALTH, TICKS_PER_SECOND } from "./rules.ts";
import type { World } from "./world/world.ts";

export type RewardWeights = Readonly<Record<"win" | "rooms" | "kills" | "items" | "damage" | "time", number>>;

/** Every term is a share from 0 to 1, so the worst win (80) beats the best loss (50) on any level. */
export const DEFAULT_WEIGHTS: RewardWeights = { win: 100, rooms: 20, kills: 15, items: 15, damage: -10, time: -10 };

export const levelTotals = memoize(({ enemies, pickups, timeLimitSeconds }: Level) => ({
  enemies: enemies.filter(({ summoned }) => !summoned).length,
  items: pickups.filter(({ kind }) => kind === "item").length,
  health: pickups.reduce((sum, pickup) => sum + (pickup.kind === "health" ? pickup.amount : 0), PLAYER_HEALTH),
  ticks: Math.round(timeLimitSeconds * TICKS_PER_SECOND),
}));

/** How much of each term has been earned so far. */
export function rewardShares(world: World, outcome: Outcome | undefined): RewardWeights {
  const { level, player, progress, tick } = world;
  const totals = levelTotals(level);
  // Ending early must save nothing, so a loss is charged all of the time, and a death or an error all of the damage.
  const lost = outcome !== undefined && outcome !== "win";
  const perished = outcome === "death" || outcome === "error";
  return {
    win: Number(outcome === "win"),
    rooms: share(progress.clearedRooms.length, level.rooms.length),
    kills: share(progress.kills, totals.enemies),
    items: share(progress.items, totals.items),
    damage: perished ? 1 : share(player.damageTaken, totals.health),
    time: lost ? 1 : share(tick, totals.ticks),
  };
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.min(1, part / whole);
}
