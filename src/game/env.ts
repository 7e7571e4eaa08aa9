import { MAX_SEED } from "../base/seeds.ts";
import type { Agent } from "../tree/agent.ts";
import { type Bot, botRoleOf, treeOf } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import { playerSideOf } from "./enemy-side.ts";
import { choicesOf, conditionsOf, type Learner } from "./learner.ts";
import { type Film, gaugesOf } from "./replay.ts";
import type { Row } from "./row.ts";
import { type Seat, seatFor, type SeatPlan } from "./seat.ts";

export interface EnvSettings {
  /** Trees to choose between, in place of the game's own choices. See `subtreesOf`. */
  readonly actions?: readonly Bot[];
  /** `rich` adds what is near, in a game that offers it. */
  readonly observation?: "basic" | "rich";
  /** How many ticks each step repeats its action for. 1 by default. */
  readonly ticksPerStep?: number;
  readonly weights?: Game["reward"];
  /** For the `bot` column of its rows. */
  readonly name?: string;
}

/** As in Gymnasium, with the name of each entry or choice. */
export interface BoxSpace {
  readonly type: "Box";
  readonly low: number;
  readonly high: number;
  readonly shape: readonly [number];
  readonly names: readonly string[];
}

export type ActionSpace =
  | { readonly type: "Discrete"; readonly n: number; readonly names: readonly string[] }
  | {
      readonly type: "MultiDiscrete";
      readonly nvec: readonly number[];
      readonly names: readonly (readonly string[])[];
    };

export interface Observed {
  readonly observation: Float32Array;
  /** `row` is the episode's CSV row, once it has ended. */
  readonly info: { readonly seed: number; readonly tick: number; readonly row?: Row };
}

export interface Stepped extends Observed {
  readonly reward: number;
  readonly terminated: boolean;
  readonly truncated: boolean;
}

/** A game's measures have no bounds of their own. */
const MEASURE_LIMIT = 1e9;

/** Any game behind Gymnasium's contract. It is the same episode, and the same reward, that a tree plays. */
export class GameEnv {
  readonly observationSpace: BoxSpace;
  readonly actionSpace: ActionSpace;
  readonly game: Game;
  readonly levels: readonly Level[];
  readonly #settings: Required<Pick<EnvSettings, "ticksPerStep" | "weights" | "name">>;
  readonly #choices: readonly (readonly Bot[])[];
  readonly #conditions: readonly Bot[];
  readonly #figures: readonly ((context: never) => number)[] | undefined;
  readonly #rich: Learner["rich"];
  #plan: SeatPlan | undefined;
  #seat: Seat | undefined;
  #earned = 0;
  /** The choices of every step so far, one after another. */
  #history: number[] = [];
  #sensors: Agent[] = [];

  constructor(game: Game, levels: readonly Level[], settings: EnvSettings) {
    const { actions, name = "env", observation = "basic", ticksPerStep = 1, weights = game.reward } = settings;
    const { figures, rich } = botRoleOf(game).learner ?? {};
    this.#choices = actions ? [actions] : choicesOf(game, levels);
    if (!Number.isInteger(ticksPerStep) || ticksPerStep < 1)
      throw new RangeError("ticksPerStep must be a whole number from 1.");
    if (this.#choices[0]!.length === 0) throw new RangeError("There must be at least one action.");
    if (levels.length === 0) throw new RangeError("There must be at least one level.");
    if (observation !== "basic" && !(observation === "rich" && rich))
      throw new RangeError(`This role has no ${observation} observation.`);
    this.game = game;
    this.levels = levels;
    this.#settings = { name, ticksPerStep, weights };
    this.#conditions = conditionsOf(game);
    this.#figures = figures && Object.values(figures);
    this.#rich = observation === "rich" ? rich : undefined;

    const observed = [
      ...this.#conditions.map((one) => one.name),
      ...Object.keys(figures ?? game.measures),
      ...(this.#rich?.names ?? []),
    ];
    const [low, high] = figures ? [this.#rich ? -1 : 0, 1] : [-MEASURE_LIMIT, MEASURE_LIMIT];
    const names = this.#choices.map((choices) => choices.map((one) => one.name));
    this.observationSpace = { type: "Box", low, high, shape: [observed.length], names: observed };
    this.actionSpace =
      names.length === 1
        ? { type: "Discrete", n: names[0]!.length, names: names[0]! }
        : { type: "MultiDiscrete", nvec: names.map(({ length }) => length), names };
  }

  /** With no seed, it takes the one after the last, starting from 0. With no level's index, the seed chooses: the levels take turns. */
  reset({
    seed = ((this.#plan?.seed ?? -1) + 1) % (MAX_SEED + 1),
    level = seed % this.levels.length,
  }: { seed?: number; level?: number } = {}): Observed {
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED)
      throw new RangeError(`A seed is a whole number from 0 to ${MAX_SEED}.`);
    if (!this.levels[level]) throw new RangeError(`A level is an index from 0 to ${this.levels.length - 1}.`);
    this.#plan = {
      game: this.game,
      level: this.levels[level],
      seed,
      choices: this.#choices,
      weights: this.#settings.weights,
    };
    this.#seat = seatFor(this.#plan);
    // Whatever the game gives from the start comes with the first step, so that the steps add up to the row.
    this.#earned = 0;
    this.#history = [];
    return this.#observe(this.#seat);
  }

  step(action: number | readonly number[]): Stepped {
    const seat = this.#seat;
    if (!seat || seat.episode.outcome) throw new Error("Call reset before step, and again after an episode ends.");
    const indexes = typeof action === "number" ? [action] : action;
    if (indexes?.length !== this.#choices.length || this.#choices.some((choices, part) => !choices[indexes[part]!]))
      throw new RangeError(`${JSON.stringify(action)} is not in the action space.`);
    this.#history.push(...indexes);
    this.#play(seat, indexes);
    const [before, { outcome }] = [this.#earned, seat.episode];
    const { info, observation } = this.#observe(seat);
    this.#earned = info.row?.reward ?? seat.reward;
    return {
      observation,
      info,
      reward: this.#earned - before,
      terminated: outcome !== undefined && outcome !== "timeout",
      truncated: outcome === "timeout",
    };
  }

  /** Plays the latest episode again as far as it has gone, and keeps what could be seen. */
  film(): Film {
    if (!this.#plan) throw new Error("There is no episode yet.");
    const game = playerSideOf(this.game);
    const film = {
      frames: [] as unknown[],
      gauges: [] as Film["gauges"][number][],
      events: [] as Film["events"][number][],
    };
    const seat = seatFor({
      ...this.#plan,
      onEvent: (event) => film.events.push({ ...event, tick: film.frames.length }),
    });
    function keepFrame(chosen: string): void {
      film.frames.push(game.view?.frame(seat.episode.match));
      film.gauges.push([
        ...gaugesOf(game, seat.episode.match, film.frames.at(-1), seat.level),
        { label: "action", text: chosen },
      ]);
    }
    for (let start = 0; start < this.#history.length; start += this.#choices.length) {
      const action = this.#history.slice(start, start + this.#choices.length);
      this.#play(seat, action, () =>
        keepFrame(action.map((index, part) => this.#choices[part]![index]!.name).join(", ")),
      );
    }
    keepFrame("");
    const { level, seed } = this.#plan;
    const row = seat.episode.outcome === undefined ? undefined : seat.rowFor(this.#settings.name);
    const ending = row ? `${row.detail || "won"}, after ${row.seconds} s.` : "The episode has not ended.";
    return {
      ...film,
      level: seat.level,
      seed,
      ending,
      isWin: row?.win === 1,
      title: `${this.#settings.name} on ${level.name}, seed ${seed}`,
    };
  }

  #play(seat: Seat, action: readonly number[], onDecided?: () => void): void {
    for (let tick = 0; tick < this.#settings.ticksPerStep && !seat.episode.outcome; tick++)
      seat.tick(action, onDecided);
  }

  #observe(seat: Seat): Observed {
    const { context, episode } = seat;
    const observation = new Float32Array(this.observationSpace.shape[0]);
    const info = {
      seed: this.#plan!.seed,
      tick: episode.ticks,
      ...(episode.outcome && { row: seat.rowFor(this.#settings.name) }),
    };
    if (context === undefined) return { observation, info };
    if (this.#sensors[0]?.context !== context)
      this.#sensors = this.#conditions.map((bot) => treeOf(bot).createAgent(context, { seed: info.seed }));
    let index = 0;
    for (const sensor of this.#sensors)
      observation[index++] = Number(sensor.tickAt(episode.ticks / this.game.ticksPerSecond) === "success");
    if (this.#figures) for (const figure of this.#figures) observation[index++] = figure(context as never);
    else {
      const measures = seat.measures();
      for (const name of Object.keys(this.game.measures)) observation[index++] = measures[name]!;
    }
    this.#rich?.write(context as never, observation.subarray(index));
    return { observation, info };
  }
}
