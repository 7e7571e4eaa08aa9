import { Agent, type Observer } from "../../tree/agent.ts";
import type { Status } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";
import type { Level } from "./level.ts";
import { Player } from "./player/player.ts";
import { DEFAULT_WEIGHTS, levelTotals, type Outcome, returnSoFar, type RewardWeights } from "./reward.ts";
import { TICK_SECONDS, TICKS_PER_SECOND } from "./rules.ts";
import { type Watchers, World } from "./world/world.ts";

/** Gives the player its orders for one tick: a compiled tree, or anything else. */
export interface Controller {
  tick(): unknown;
}

/** A fault in a bot's own code. It ends that episode as an `error`; any other throw is a fault of the harness. */
export class BotError extends Error {}

export interface EpisodeOptions extends Watchers {
  readonly weights?: RewardWeights;
  /** Ends the episode as a timeout after this long without progress. */
  readonly stallSeconds?: number;
}

/** One game, a tick at a time. */
export class Episode {
  readonly world: World;
  outcome: Outcome | undefined;
  readonly #weights: RewardWeights;
  readonly #limitTicks: number;
  readonly #stallTicks: number;
  #error = "";

  constructor(level: Level, seed: number, options: EpisodeOptions = {}) {
    this.world = new World(level, seed, options);
    this.#weights = options.weights ?? DEFAULT_WEIGHTS;
    this.#limitTicks = levelTotals(level).ticks;
    this.#stallTicks = (options.stallSeconds ?? level.timeLimitSeconds) * TICKS_PER_SECOND;
  }

  controllerFor(tree: Tree, observer?: Observer): Controller & { agent: Agent<Player>; tick(): Status } {
    const { player } = this.world;
    const agent = tree.createAgent(player, { observer, random: () => player.random(), tickSeconds: TICK_SECONDS });
    return { agent, tick: () => agent.tickAt(this.world.tick * TICK_SECONDS) };
  }

  step(controller: Controller): void {
    if (this.outcome) throw new Error("The episode has ended.");
    try {
      controller.tick();
    } catch (error) {
      if (!(error instanceof BotError)) throw error;
      this.outcome = "error";
      this.#error = error.message;
      return;
    }
    this.world.advance();
    this.#judge();
  }

  /** The sum of the rewards of all ticks so far. */
  get reward(): number {
    return returnSoFar(this.world, this.outcome, this.#weights);
  }

  /** Where and why it was lost. */
  get detail(): string {
    const { level, player, progress } = this.world;
    const where = `in ${level.rooms[player.room.index]!.name} at (${Math.floor(player.x)}, ${Math.floor(player.y)})`;
    if (this.outcome === "death") return `killed by ${player.lastHurtBy} ${where}`;
    if (this.outcome === "timeout")
      return `out of time ${where}; last progress at ${progress.lastTick / TICKS_PER_SECOND} s`;
    return this.#error;
  }

  #judge(): void {
    const { exit, player, progress, tick } = this.world;
    if (player.health === 0) this.outcome = "death";
    else if (player.tile === exit.tile && progress.bossesLeft === 0) {
      this.outcome = "win";
      progress.leave(player.room);
    } else if (tick >= this.#limitTicks || tick - progress.lastTick > this.#stallTicks) this.outcome = "timeout";
  }
}
