import { MAX_SEED } from "../base/seeds.ts";
import type { Bot } from "./bot.ts";
import type { Game } from "./contract.ts";
import type { Episode } from "./episode.ts";
import type { Film } from "./film.ts";
import { LearnerEpisode, type LearnerPlan } from "./learner-episode.ts";
import { repertoireOf } from "./learner.ts";
import { bySeat, type Matchup, nameWithSeat, type Round } from "./matchup.ts";
import { Camera } from "./replay.ts";
import { isNpcSeat, type Role } from "./role.ts";
import type { Row } from "./row.ts";
import { Sensor } from "./sensor.ts";

export interface EnvSettings {
  /** Trees to choose between, in place of the game's own choices. See `subtreesOf`. */
  readonly actions?: readonly Bot[];
  /** `all` adds every action and condition that the levels need, in a game whose default has fewer. */
  readonly choices?: "default" | "all";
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
  readonly info: { readonly level: string; readonly seed: number; readonly tick: number; readonly row?: Row };
}

export interface Stepped extends Observed {
  readonly reward: number;
  readonly terminated: boolean;
  readonly truncated: boolean;
}

/** Any game behind Gymnasium's contract. It is the same episode, and the same reward, that a tree plays. */
export class GameEnv {
  readonly observationSpace: BoxSpace;
  readonly actionSpace: ActionSpace;
  readonly role: Role;
  /** Where seats are alike, each matchup is here once for each seat. */
  readonly levels: readonly (Omit<Round, "seed"> & { readonly name: string })[];
  readonly #settings: Required<Pick<EnvSettings, "ticksPerStep" | "weights" | "name">>;
  readonly #plan: LearnerPlan;
  readonly #sensors: readonly Sensor[];
  /** The number of choices in each part of an action. */
  readonly #sizes: readonly number[];
  #round: (Round & { readonly name: string }) | undefined;
  #playing: LearnerEpisode | undefined;
  #earned = 0;
  /** The choices of every step so far, one after another. */
  #history: number[] = [];

  constructor(role: Role, matchups: readonly Matchup[], settings: EnvSettings) {
    const { actions, name = "env", observation = "basic", ticksPerStep = 1, weights = role.reward } = settings;
    if (!Number.isInteger(ticksPerStep) || ticksPerStep < 1)
      throw new RangeError("ticksPerStep must be a whole number from 1.");
    if (matchups.length === 0) throw new RangeError("There must be at least one level.");
    this.role = role;
    this.levels = bySeat(matchups).map((one) => ({ ...one, name: nameWithSeat(one) }));
    this.#settings = { name, ticksPerStep, weights };

    const first = { ...this.levels[0]!, seed: 0 };
    const isAll = settings.choices === "all";
    if (!isAll && (settings.choices ?? "default") !== "default")
      throw new RangeError('choices must be "default" or "all".');
    if (isAll && actions) throw new RangeError("actions replace the game's choices, so give only one of the two.");
    const offered = repertoireOf(
      role,
      matchups.map(({ level }) => level),
      first.seat,
      isAll,
    );
    const choices = actions ? [actions] : offered.choices;
    if (choices[0]!.length === 0) throw new RangeError("There must be at least one action.");
    // A level's seat has other agents in each level, so those all follow one choice.
    const probe = isNpcSeat(role.game, first.seat)
      ? undefined
      : new LearnerEpisode({ role, choices, agentCount: 1 }, first);
    const agentCount = probe?.spawnCount || 1;
    this.#plan = { role, choices, agentCount, sharesBlackboard: isAll };
    this.#sensors = Array.from({ length: agentCount }, () => new Sensor(role, offered.conditions, observation));

    const { high, low, names: sensed } = this.#sensors[0]!;
    const observed = this.#sensors.flatMap((_, place) =>
      sensed.map((entry) => (agentCount > 1 ? `${entry} ${place + 1}` : entry)),
    );
    const names = this.#sensors.flatMap(() => choices.map((list) => list.map((one) => one.name)));
    this.#sizes = names.map(({ length }) => length);
    this.observationSpace = { type: "Box", low, high, shape: [observed.length], names: observed };
    this.actionSpace =
      names.length === 1
        ? { type: "Discrete", n: names[0]!.length, names: names[0]! }
        : { type: "MultiDiscrete", nvec: this.#sizes, names };
  }

  /** With no seed, it takes the one after the last, starting from 0. With no level's index, the seed chooses: the levels take turns. */
  reset({
    seed = ((this.#round?.seed ?? -1) + 1) % (MAX_SEED + 1),
    level = seed % this.levels.length,
  }: { seed?: number; level?: number } = {}): Observed {
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED)
      throw new RangeError(`A seed is a whole number from 0 to ${MAX_SEED}.`);
    if (!this.levels[level]) throw new RangeError(`A level is an index from 0 to ${this.levels.length - 1}.`);
    this.#round = { ...this.levels[level], seed };
    this.#playing = new LearnerEpisode(this.#plan, this.#round);
    // Whatever the game gives from the start comes with the first step, so that the steps add up to the row.
    this.#earned = 0;
    this.#history = [];
    return this.#observe(this.#playing);
  }

  step(action: number | readonly number[]): Stepped {
    const playing = this.#playing;
    if (!playing || playing.episode.hasEnded)
      throw new Error("Call reset before step, and again after an episode ends.");
    const indexes = typeof action === "number" ? [action] : action;
    const isChoice = (size: number, part: number): boolean =>
      Number.isInteger(indexes[part]) && indexes[part]! >= 0 && indexes[part]! < size;
    if (indexes?.length !== this.#sizes.length || !this.#sizes.every(isChoice))
      throw new RangeError(`${JSON.stringify(action)} is not in the action space.`);
    this.#history.push(...indexes);
    this.#play(playing, indexes);
    const { info, observation } = this.#observe(playing);
    const [before, outcome] = [this.#earned, info.row?.outcome];
    this.#earned = info.row?.reward ?? playing.episode.rewardOf(this.#round!.seat, this.#settings.weights);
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
    if (!this.#round) throw new Error("There is no episode yet.");
    const { matchup, seat, seed } = this.#round;
    const camera = new Camera();
    const playing = new LearnerEpisode(this.#plan, this.#round, camera.onEvent);
    const { choices } = this.#plan;
    const keepFrame = (action: readonly number[]): void => {
      const chosen = action.map((index, part) => choices[part % choices.length]![index]!.name);
      camera.keep(playing.episode, seat, [{ label: "action", text: chosen.join(", ") }]);
    };
    for (let start = 0; start < this.#history.length; start += this.#sizes.length) {
      const action = this.#history.slice(start, start + this.#sizes.length);
      this.#play(playing, action, () => keepFrame(action));
    }
    keepFrame([]);
    const row = this.#rowOf(playing.episode);
    return {
      ...camera.footageOf(playing.episode, seed),
      ending: [row ? `${row.detail || "won"}, after ${row.seconds} s.` : "The episode has not ended."],
      isWin: row?.win === 1,
      title: `${this.#settings.name} on ${matchup.name}, seed ${seed}`,
    };
  }

  #play(playing: LearnerEpisode, action: readonly number[], onDecided?: () => void): void {
    for (let tick = 0; tick < this.#settings.ticksPerStep && !playing.episode.hasEnded; tick++)
      playing.tick(action, onDecided);
  }

  #rowOf(episode: Episode): Row | undefined {
    return episode.hasEnded
      ? episode.rowOf(this.#round!.seat, this.#settings.name, "", this.#settings.weights)
      : undefined;
  }

  #observe({ contexts, episode }: LearnerEpisode): Observed {
    const observation = new Float32Array(this.observationSpace.shape[0]);
    for (let place = 0; place < contexts.length; place++) {
      const sensor = this.#sensors[place]!;
      sensor.write(episode, this.#round!, contexts[place], observation, place * sensor.names.length);
    }
    const row = this.#rowOf(episode);
    return {
      observation,
      info: { level: this.#round!.name, seed: this.#round!.seed, tick: episode.ticks, ...(row && { row }) },
    };
  }
}
