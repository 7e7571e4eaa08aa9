import { InputError } from "../base/diagnostic.ts";
import { BotError, GameError } from "../base/errors.ts";
import { memoize } from "../base/memoize.ts";
import { Random } from "../base/random.ts";
import { quote } from "../base/wording.ts";
import type { Agent, Observer } from "../tree/agent.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Status } from "../tree/status.ts";
import { Tree } from "../tree/tree.ts";
import type { Script } from "./bot.ts";
import type { Game, Host, Level, Match, Scoring, SeatAgent, SpawnOptions } from "./contract.ts";
import { botNames, levelWith, type Lineup, opponentsOf, oppositionTo } from "./lineup.ts";
import { playableTree } from "./own-leaves.ts";
import { isNpcSeat, type Role, roleInSeat, roleOf, seatsOf } from "./role.ts";
import type { Row } from "./row.ts";
import { checkedMeasures, weighted } from "./score.ts";
import type { LeafRunner } from "./script-runner.ts";

/** Gives an agent its orders for one tick: a tree, or anything else. */
export interface Controller {
  tick(): unknown;
}

export interface TreeController extends SeatAgent {
  readonly agent: Agent;
  tick(): Status;
}

/** An agent that the game has asked for. */
export interface Spawn extends Required<Omit<SpawnOptions, "name">>, Pick<SpawnOptions, "name"> {
  readonly seat: string;
  readonly context: unknown;
}

export interface EpisodeOptions extends Omit<Host, "spawn"> {
  readonly lineup?: Lineup;
  /** Controls an agent in place of its seat's tree, if it returns anything. */
  controllerOf?(spawn: Spawn, episode: Episode): SeatAgent | undefined;
  observerOf?(spawn: Spawn): Observer | undefined;
  /** Called with each agent of a seat's tree. */
  onAgent?(spawn: Spawn, agent: Agent): void;
  /** Makes what runs one of a bot's scripts for one of the seat's agents. */
  ownLeavesOf?(seat: string, script: Script): LeafRunner;
}

/** The id of the agent that the lab spawns for a match's `player`. */
export const PLAYER_ID = -1;

/** A game must end its own episodes. This is far above any time limit, and catches one that forgot. */
const MAX_TICKS = 5_000_000;
/** The first seat has stream 0. The others count up from here, clear of those that games use. */
const SEAT_STREAMS = 0x5ea7_0000;

const npcTreeOf = memoize((role: Role) => memoize((root: ExpandedNode) => new Tree(root, role.vocabulary)));

/** One game, a tick at a time. Every episode is set up and ticked through this, and it makes every agent. */
export class Episode<Playing extends Match = Match> {
  readonly game: Game;
  /** With the line-up's trees in it. */
  readonly level: Level;
  readonly match: Playing;
  /** The agent of the match's `player`, if it has one and the line-up has its tree. */
  readonly player: SeatAgent | undefined;
  ticks = 0;
  readonly #writtenLevel: Level;
  readonly #seed: number;
  readonly #options: EpisodeOptions;
  readonly #seats: readonly string[];
  readonly #streams = new Map<string, () => number>();
  #spawnCount = 0;
  #ending: ReturnType<Match["step"]>;
  /** The first error in a bot's own code, which ends the episode. */
  #fault: { readonly seat: string; readonly message: string } | undefined;

  constructor(game: Game<Level, Playing>, level: Level, seed: number, options: EpisodeOptions = {}) {
    const { lineup = {}, onEvent, stallSeconds } = options;
    this.game = game;
    this.level = levelWith(level, lineup);
    this.#writtenLevel = level;
    this.#seed = seed;
    this.#options = options;
    this.#seats = Object.keys(seatsOf(game));
    const spawn: Host["spawn"] = (
      seat,
      context,
      { id = this.#spawnCount++, name, random = this.randomOf(seat) } = {},
    ) => this.#spawn({ seat, context, id, name, random });
    this.match = game.start(this.level, seed, { spawn, onEvent, stallSeconds });
    const [{ player }, first] = [this.match, this.#seats[0]!];
    if (player !== undefined && lineup[first]) this.player = spawn(first, player, { id: PLAYER_ID });
  }

  get hasEnded(): boolean {
    return this.#ending !== undefined || this.#fault !== undefined;
  }

  /** `player` has its turn first. */
  step(player: Controller | undefined = this.player): void {
    if (this.hasEnded) throw new Error("The episode has ended.");
    player?.tick();
    if (this.#fault) return;
    this.#ending = this.match.step() || undefined;
    if (++this.ticks >= MAX_TICKS)
      throw new GameError(`step has not ended the episode in ${MAX_TICKS} ticks. Return "timeout" at a time limit.`);
  }

  /** The stream that a seat's agents share. It follows from the seat, so it does not depend on which tree is measured. */
  randomOf(seat: string): () => number {
    if (!this.#streams.has(seat)) {
      const place = this.#seats.indexOf(seat);
      const stream = new Random(
        this.#seed,
        place === 0 ? 0 : SEAT_STREAMS + (place > 0 ? place : -this.#streams.size - 1),
      );
      this.#streams.set(seat, () => stream.next());
    }
    return this.#streams.get(seat)!;
  }

  /** An agent of this tree, on the episode's clock. */
  treeController(
    tree: Tree,
    { context, random }: Pick<Spawn, "context" | "random">,
    observer?: Observer,
  ): TreeController {
    const tickSeconds = 1 / this.game.ticksPerSecond;
    const agent = tree.createAgent(context, { observer, random, tickSeconds, isPure: true });
    agent.seconds = this.ticks * tickSeconds;
    return { agent, tick: () => agent.tickAt(this.ticks * tickSeconds), halt: () => agent.halt() };
  }

  /** Nothing, while the episode goes on. A bot whose code fails forfeits to the game's other seats. */
  outcomeOf(seat: string): string | undefined {
    const [ending, fault] = [this.#ending, this.#fault];
    if (fault) return seat === fault.seat || isNpcSeat(this.game, seat) ? "error" : "win";
    if (ending === undefined) return undefined;
    const told = typeof ending === "string" ? this.#seats[0]! : seat;
    const [given, { lossWord }] = [typeof ending === "string" ? ending : ending[seat], roleInSeat(this.game, told)];
    const outcome = given === lossWord ? "loss" : given!;
    if (!["win", "loss", "draw", "timeout"].includes(outcome))
      throw new GameError(`step must return "win", ${quote(lossWord)}, "draw" or "timeout", not ${quote(given)}.`);
    const own = told === seat ? outcome : ({ win: "loss", loss: "win" }[outcome] ?? outcome);
    return own === "loss" ? roleInSeat(this.game, seat).lossWord : own;
  }

  /** The sum of the seat's rewards of all ticks so far. `weights` replace those of its role. */
  rewardOf(seat: string, weights?: Scoring["reward"]): number {
    const { reward } = roleInSeat(this.game, seat);
    return weighted(reward, weights ?? reward, this.match.rewardShares(this.outcomeOf(seat), seat));
  }

  /** The seat's line of the CSV, once the episode has ended. */
  rowOf(seat: string, bot: string, botHash: string, weights?: Scoring["reward"]): Row {
    const { game, ticks } = this;
    const [role, outcome] = [roleInSeat(game, seat), this.outcomeOf(seat)!];
    const { hash, name } = oppositionTo(game, seat, this.#writtenLevel, this.#options.lineup ?? {});
    return {
      bot,
      level: name,
      seed: this.#seed,
      ...(role.hasSeatColumn && { seat }),
      outcome,
      win: Number(outcome === "win"),
      ...checkedMeasures(role.measures, this.match.measures(seat)),
      ticks,
      seconds: ticks / game.ticksPerSecond,
      reward: Math.round(this.rewardOf(seat, weights) * 1000) / 1000 + 0,
      detail: this.detailOf(seat),
      bot_hash: botHash,
      level_hash: hash,
      rules_version: game.rulesVersion,
    } as Row;
  }

  /** Where and why the seat did not win. */
  detailOf(seat: string): string {
    const [outcome, fault] = [this.outcomeOf(seat), this.#fault];
    if (outcome === undefined || outcome === "win") return "";
    if (fault?.seat === seat) return fault.message;
    if (fault) return `the code of ${this.#options.lineup![fault.seat]!.name} failed: ${fault.message}`;
    const own = this.match.detail?.(outcome, seat);
    const { lineup = {} } = this.#options;
    if (own !== undefined || opponentsOf(this.game, seat, lineup).length === 0 || outcome === "draw")
      return own ?? outcome;
    if (outcome === "timeout") return "out of time";
    const winners = this.#seats.flatMap((other) => (this.outcomeOf(other) === "win" && lineup[other]) || []);
    return winners.length > 0 ? `${botNames(winners)} won` : "nobody won";
  }

  #spawn(spawn: Spawn): SeatAgent {
    const [options, { seat }] = [this.#options, spawn];
    const replacement = options.controllerOf?.(spawn, this);
    if (replacement) return replacement;
    const bot = options.lineup?.[seat];
    const tree = bot ? playableTree(bot, (script) => options.ownLeavesOf?.(seat, script)) : this.#levelsTree(seat);
    const controller = this.treeController(tree, spawn, options.observerOf?.(spawn));
    options.onAgent?.(spawn, controller.agent);
    if (!bot?.script && !bot?.nodes && !bot?.tickEvery) return controller;

    // Between a bot's ticks, its last orders stand. An error in its code must not pass through the game's.
    const guarded = (act: () => unknown) => (): void => {
      try {
        if (!this.#fault) act();
      } catch (error) {
        if (!(error instanceof BotError)) throw error;
        this.#fault = { seat, message: error.message };
      }
    };
    return {
      tick: guarded(() => this.ticks % (bot.tickEvery ?? 1) === 0 && controller.tick()),
      halt: guarded(controller.halt),
    };
  }

  #levelsTree(seat: string): Tree {
    const { game, level } = this;
    if (!isNpcSeat(game, seat)) throw new InputError(`the line-up has no tree for the seat ${quote(seat)}.`);
    if (!game.npcs) throw new GameError(`spawn was given ${quote(seat)}, which is not one of the game's seats.`);
    return npcTreeOf(roleOf(game, game.npcs.role))(game.npcs.treeIn(level, seat));
  }
}
