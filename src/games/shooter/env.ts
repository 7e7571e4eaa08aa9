import { type Bot, treeOf } from "../../game/bot.ts";
import { type Row, toRow } from "../../game/row.ts";
import { plainNode, type TreeNode } from "../../tree/document.ts";
import { Episode } from "./episode.ts";
import type { Level } from "./level.ts";
import type { Player } from "./player/player.ts";
import { ATTACK, MOVEMENTS, SENSES } from "./player/repertoire.ts";
import { levelTotals, type RewardWeights } from "./reward.ts";
import { MAX_SEED, PLAYER_HEALTH } from "./rules.ts";

export interface EnvOptions {
  readonly level: Level;
  /** Trees to choose between, in place of a movement choice and a combat choice. See `subtreesOf`. */
  readonly actions?: readonly Bot[];
  /** How many ticks each step repeats its action for. 1 by default. */
  readonly ticksPerStep?: number;
  readonly weights?: RewardWeights;
}

/** As in Gymnasium, with the name of each entry or choice. */
export interface BoxSpace {
  readonly type: "Box";
  readonly low: 0;
  readonly high: 1;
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

const SIGHT_TILES = 20;

const FIGURES: Readonly<Record<string, (player: Player) => number>> = {
  health: ({ health }) => health / PLAYER_HEALTH,
  magazine: ({ arsenal: { active } }) => (active ? active.magazine / active.gun.magazine : 0),
  ammo: ({ arsenal: { active } }) =>
    active ? (active.magazine + active.reserve) / (active.gun.magazine + active.gun.reserve) : 0,
  enemyDistance: ({ senses }) => Math.min(1, senses.enemyInSightTiles / SIGHT_TILES),
  secondsToHit: ({ senses }) => Math.min(1, senses.secondsToHit),
  time: ({ world }) => world.tick / levelTotals(world.level).ticks,
};

type Behaviour = ReturnType<Episode["controllerFor"]>;

function botOf(tree: TreeNode, name = tree.type): Bot {
  return { name, tree, params: {}, subtrees: {} };
}

const CONDITIONS = SENSES.map(({ name }) => botOf(plainNode(name)));
const CHOICES = [
  [botOf(plainNode("Success"), "KeepOrder"), ...MOVEMENTS.map(({ name }) => botOf(plainNode(name)))],
  [
    botOf(plainNode("Success"), "HoldFire"),
    botOf(ATTACK, "Attack"),
    ...["Reload", "NextWeapon", "PreviousWeapon"].map((name) => botOf(plainNode(name))),
  ],
];

/** Some of a bot's subtrees, or all of them, each as a bot of its own. */
export function subtreesOf(bot: Bot, names: readonly string[] = Object.keys(bot.subtrees)): Bot[] {
  return names.map((name) => {
    if (!Object.hasOwn(bot.subtrees, name)) throw new RangeError(`${bot.name} has no subtree called ${name}.`);
    return { ...bot, name, tree: bot.subtrees[name]! };
  });
}

/** The game behind Gymnasium's contract. It is the same episode, and the same reward, that a tree plays. */
export class Env {
  readonly observationSpace: BoxSpace;
  readonly actionSpace: ActionSpace;
  readonly #options: EnvOptions;
  readonly #choices: readonly (readonly Bot[])[];
  #seed = -1;
  #episode: Episode | undefined;
  #conditions: Behaviour[] = [];
  #behaviours: Behaviour[][] = [];
  #running: (Behaviour | undefined)[] = [];

  constructor(options: EnvOptions) {
    const { actions, ticksPerStep = 1 } = options;
    if (!Number.isInteger(ticksPerStep) || ticksPerStep < 1)
      throw new RangeError("ticksPerStep must be a whole number from 1.");
    if (actions?.length === 0) throw new RangeError("There must be at least one action.");
    this.#options = options;
    this.#choices = actions ? [actions] : CHOICES;
    const observed = [...CONDITIONS.map(({ name }) => name), ...Object.keys(FIGURES)];
    const names = this.#choices.map((choices) => choices.map(({ name }) => name));
    this.observationSpace = { type: "Box", low: 0, high: 1, shape: [observed.length], names: observed };
    this.actionSpace = actions
      ? { type: "Discrete", n: actions.length, names: names[0]! }
      : { type: "MultiDiscrete", nvec: names.map(({ length }) => length), names };
  }

  /** With no seed, it takes the one after the last, starting from 0. */
  reset({ seed = (this.#seed + 1) % (MAX_SEED + 1) }: { seed?: number } = {}): Observed {
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED)
      throw new RangeError(`A seed is a whole number from 0 to ${MAX_SEED}.`);
    const episode = new Episode(this.#options.level, seed, { weights: this.#options.weights });
    const behaviourOf = (bot: Bot): Behaviour => episode.controllerFor(treeOf(bot));
    this.#seed = seed;
    this.#episode = episode;
    this.#conditions = CONDITIONS.map(behaviourOf);
    this.#behaviours = this.#choices.map((choices) => choices.map(behaviourOf));
    this.#running = [];
    return this.#observe(episode);
  }

  step(action: number | readonly number[]): Stepped {
    const episode = this.#episode;
    if (!episode || episode.outcome) throw new Error("Call reset before step, and again after an episode ends.");
    const indexes = [action].flat();
    const chosen = this.#behaviours.map((choices, part) => choices[indexes[part]!]);
    if (indexes.length !== chosen.length || chosen.includes(undefined))
      throw new RangeError(`${JSON.stringify(action)} is not in the action space.`);

    const before = episode.reward;
    const controller = { tick: () => chosen.forEach((behaviour, part) => this.#tick(behaviour!, part)) };
    for (let tick = 0; tick < (this.#options.ticksPerStep ?? 1) && !episode.outcome; tick++) episode.step(controller);
    const truncated = episode.outcome === "timeout";
    return {
      ...this.#observe(episode),
      reward: episode.reward - before,
      terminated: episode.outcome !== undefined && !truncated,
      truncated,
    };
  }

  /** As under a selector, a running tree that is no longer chosen is halted after the new one is ticked. */
  #tick(behaviour: Behaviour, part: number): void {
    const status = behaviour.tick();
    if (this.#running[part] !== behaviour) this.#running[part]?.agent.halt();
    this.#running[part] = status === "running" ? behaviour : undefined;
  }

  #observe(episode: Episode): Observed {
    const { player, tick } = episode.world;
    const values = [
      ...this.#conditions.map((condition) => Number(condition.tick() === "success")),
      ...Object.values(FIGURES).map((figure) => figure(player)),
    ];
    const row = episode.outcome && toRow(episode, { bot: "env", seed: this.#seed, bot_hash: "" });
    return { observation: Float32Array.from(values), info: { seed: this.#seed, tick, ...(row && { row }) } };
  }
}
