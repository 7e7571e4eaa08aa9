import type { Episode } from "../games/shooter/episode.ts";
import { levelHash } from "../games/shooter/level.ts";
import { levelTotals, type Outcome } from "../games/shooter/reward.ts";
import { RULES_VERSION, TICKS_PER_SECOND } from "../games/shooter/rules.ts";

/** The columns that say how well an episode went. */
export const MEASURES = [
  "win",
  "health",
  "items",
  "items_total",
  "damage_taken",
  "kills",
  "rooms_cleared",
  "shots",
  "hits",
  "ticks",
  "seconds",
  "reward",
] as const;
export type Measure = (typeof MEASURES)[number];

/** One episode, as a line of the CSV. */
export interface Row extends Readonly<Record<Measure, number>> {
  readonly bot: string;
  readonly level: string;
  readonly seed: number;
  readonly outcome: Outcome;
  readonly detail: string;
  readonly bot_hash: string;
  readonly level_hash: string;
  readonly rules_version: number;
}

export const COLUMNS = [
  "bot",
  "level",
  "seed",
  "outcome",
  ...MEASURES,
  "detail",
  "bot_hash",
  "level_hash",
  "rules_version",
] as const satisfies readonly (keyof Row)[];

export function toRow(episode: Episode, identity: Pick<Row, "bot" | "seed" | "bot_hash">): Row {
  const { level, player, progress, tick } = episode.world;
  return {
    bot: identity.bot,
    level: level.name,
    seed: identity.seed,
    outcome: episode.outcome!,
    win: episode.outcome === "win" ? 1 : 0,
    health: player.health,
    items: progress.items,
    items_total: levelTotals(level).items,
    damage_taken: player.damageTaken,
    kills: progress.kills,
    rooms_cleared: progress.roomsCleared,
    shots: player.shots,
    hits: player.hits,
    ticks: tick,
    seconds: tick / TICKS_PER_SECOND,
    reward: Math.round(episode.reward * 1000) / 1000 + 0,
    detail: episode.detail,
    bot_hash: identity.bot_hash,
    level_hash: levelHash(level),
    rules_version: RULES_VERSION,
  };
}
