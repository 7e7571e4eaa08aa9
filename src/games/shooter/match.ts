import type { Host, Match, Measure } from "../../game/contract.ts";
import { dealLevel } from "./deal.ts";
import { enemyMeasures, enemyRewardShares } from "./enemy/score.ts";
import type { Level } from "./level.ts";
import type { Player } from "./player/player.ts";
import { levelTotals, rewardShares } from "./reward.ts";
import { PLAYER, TICKS_PER_SECOND } from "./rules.ts";
import { World } from "./world/world.ts";

export type Outcome = "win" | "death" | "timeout" | "error";

export interface Ending {
  /** The player's last tile. */
  readonly x: number;
  readonly y: number;
  /** Indexes into the level's rooms, in the order in which they were cleared. */
  readonly roomsCleared: readonly number[];
}

export const MEASURES = {
  health: {
    description: "At the end.",
    better: "more",
    say: (amount, isHigher) => `ends with ${amount} ${isHigher ? "more" : "less"} health`,
    barWidth: 50,
  },
  items: {
    description: "Hidden items taken.",
    better: "more",
    say: (amount, isHigher) => `finds ${amount} ${isHigher ? "more" : "fewer"} items`,
    outOf: "items_total",
  },
  items_total: { description: "Hidden items in the level." },
  damage_taken: { description: "Health lost, whether or not it was healed." },
  kills: { description: "Enemies defeated, each counted once." },
  rooms_cleared: { description: "Rooms whose objective was met. A room with none counts once it is left, or won in." },
  shots: { description: "Bullets that the player fired." },
  hits: { description: "Those of them that hit." },
} satisfies Record<string, Measure>;

/** A world, and the rules on how it ends and what it is worth. */
export class ShooterMatch implements Match {
  readonly world: World;
  readonly player: Player;
  readonly #limitTicks: number;
  readonly #stallTicks: number;

  constructor(level: Level, seed: number, host: Host) {
    this.world = new World(dealLevel(level, seed), seed, host);
    this.player = this.world.player;
    this.#limitTicks = levelTotals(level).ticks;
    this.#stallTicks = (host.stallSeconds ?? level.timeLimitSeconds) * TICKS_PER_SECOND;
  }

  step(): Outcome | undefined {
    this.world.advance();
    const { exit, player, progress, tick } = this.world;
    if (player.health === 0) return "death";
    if (player.tile === exit.tile && progress.bossesLeft === 0) {
      progress.leave(player.room);
      return "win";
    }
    return tick >= this.#limitTicks || tick - progress.lastTick > this.#stallTicks ? "timeout" : undefined;
  }

  measures(seat = PLAYER): Record<string, number> {
    return seat === PLAYER ? this.#playersMeasures() : enemyMeasures(this.world, seat);
  }

  #playersMeasures(): Record<keyof typeof MEASURES, number> {
    const { level, player, progress } = this.world;
    return {
      health: player.health,
      items: progress.items,
      items_total: levelTotals(level).items,
      damage_taken: player.damageTaken,
      kills: progress.kills,
      rooms_cleared: progress.clearedRooms.length,
      shots: player.shots,
      hits: player.hits,
    };
  }

  rewardShares(outcome: Outcome | undefined, seat = PLAYER): Readonly<Record<string, number>> {
    return seat === PLAYER ? rewardShares(this.world, outcome) : enemyRewardShares(this.world, outcome, seat);
  }

  detail(outcome: Outcome, seat = PLAYER): string | undefined {
    if (seat !== PLAYER) return undefined;
    const { level, player, progress } = this.world;
    const where = `in ${level.rooms[player.room.index]!.name} at (${Math.floor(player.x)}, ${Math.floor(player.y)})`;
    if (outcome === "death") return `killed by ${player.lastHurtBy} ${where}`;
    return `out of time ${where}; last progress at ${progress.lastTick / TICKS_PER_SECOND} s`;
  }

  ending(): Ending {
    const { player, progress } = this.world;
    return { x: Math.floor(player.x), y: Math.floor(player.y), roomsCleared: progress.clearedRooms };
  }
}
