import { BotError, GameError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { listed, quote } from "../base/wording.ts";
import type { Agent, Observer } from "../tree/agent.ts";
import type { Status } from "../tree/status.ts";
import type { Tree } from "../tree/tree.ts";
import type { Bot } from "./bot.ts";
import type { Game, Level, Match, Setup } from "./contract.ts";
import { type LeafRunner, playableTree } from "./own-leaves.ts";
import { outcomesOf, type Row } from "./row.ts";
import { rewardOf, scoredRow } from "./score.ts";

/** Gives the player its orders for one tick: a tree's agent, or anything else. */
export interface Controller {
  tick(): unknown;
}

export interface TreeController extends Controller {
  readonly agent: Agent;
  tick(): Status;
}

export interface EpisodeOptions extends Setup {
  /** In place of the game's own. */
  readonly weights?: Game["reward"];
}

/** A game must end its own episodes. This is far above any time limit, and catches one that forgot. */
const MAX_TICKS = 5_000_000;

/** One game, a tick at a time. Every episode is set up and ticked through this. */
export class Episode<Playing extends Match = Match> {
  readonly match: Playing;
  outcome: string | undefined;
  ticks = 0;
  readonly #game: Game;
  readonly #level: Level;
  readonly #seed: number;
  readonly #weights: Game["reward"];
  readonly #botStream: Random;
  #error: string | undefined;

  constructor(game: Game<Level, Playing>, level: Level, seed: number, { weights, ...setup }: EpisodeOptions = {}) {
    this.#game = game;
    this.#level = level;
    this.#seed = seed;
    this.#weights = weights ?? game.reward;
    this.#botStream = new Random(seed, 0);
    this.match = game.start(level, seed, setup);
  }

  /** Puts a tree in charge of the player. */
  controllerFor(tree: Tree, observer?: Observer): TreeController {
    const tickSeconds = 1 / this.#game.ticksPerSecond;
    const agent = tree.createAgent(this.match.player, { observer, random: () => this.#botStream.next(), tickSeconds });
    return { agent, tick: () => agent.tickAt(this.ticks * tickSeconds) };
  }

  /** The same, with the bot's own period. Between its ticks, its last orders stand. */
  controllerOf(bot: Bot, ownLeaves?: LeafRunner, observer?: Observer): Controller & Pick<TreeController, "agent"> {
    const controller = this.controllerFor(playableTree(bot, ownLeaves), observer);
    const { tickEvery } = bot;
    return tickEvery ? { ...controller, tick: () => this.ticks % tickEvery === 0 && controller.tick() } : controller;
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
    this.outcome = this.match.step();
    if (++this.ticks >= MAX_TICKS)
      throw new GameError(`step has not ended the episode in ${MAX_TICKS} ticks. Return "timeout" at a time limit.`);
  }

  /** The sum of the rewards of all ticks so far. */
  get reward(): number {
    return rewardOf(this.#game, this.#weights, this.match, this.outcome);
  }

  /** Where and why it was lost. */
  get detail(): string {
    const { outcome = "win" } = this;
    return this.#error ?? (outcome === "win" ? "" : (this.match.detail?.(outcome) ?? outcome));
  }

  /** Its line of the CSV, once it has ended. */
  rowFor(bot: string, botHash: string): Row {
    const [game, outcome] = [this.#game, this.outcome!];
    const endings = outcomesOf(game).slice(0, -1);
    if (this.#error === undefined && !endings.includes(outcome))
      throw new GameError(`step must return ${listed(endings.map(quote), "or")}, not ${quote(outcome)}.`);
    return scoredRow({
      match: this.match,
      ticks: this.ticks,
      game,
      level: this.#level,
      seed: this.#seed,
      weights: this.#weights,
      outcome,
      detail: this.detail,
      bot,
      botHash,
    });
  }
}
