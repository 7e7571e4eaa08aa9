import { MAX_SEED } from "../../base/seeds.ts";
import { type Bot, botOf } from "../../game/bot.ts";
import type { TreeController } from "../../game/episode.ts";
import { playableTree } from "../../game/own-leaves.ts";
import type { Row } from "../../game/row.ts";
import { plainNode } from "../../tree/document.ts";
import { shooterCore } from "./core.ts";
import { ShooterEpisode } from "./episode.ts";
import type { Level } from "./level.ts";
import { ammoShareOf } from "./player/arsenal.ts";
import type { Player } from "./player/player.ts";
import { ATTACK, MOVEMENTS } from "./player/repertoire.ts";
import { levelTotals, type RewardWeights } from "./reward.ts";
import { PLAYER_HEALTH } from "./rules.ts";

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
  ammo: ({ arsenal }) => ammoShareOf(arsenal.active),
  enemyDistance: ({ senses }) => Math.min(1, senses.enemyInSightTiles / SIGHT_TILES),
  secondsToHit: ({ senses }) => Math.min(1, senses.secondsToHit),
  time: ({ world }) => world.tick / levelTotals(world.level).ticks,
};

const leafBot = (type: string, name = type): Bot => botOf(shooterCore, plainNode(type), name);

/** The observation's first entries. Trained policies rely on their order, so a new condition is not added here. */
const CONDITIONS = [
  "UnderAttack",
  "EnemyDanger",
  "EnemyClose",
  "EnemyFar",
  "BulletImminent",
  "HasGun",
  "HasTarget",
  "TargetVisible",
  "CanShoot",
  "AmmoFull",
  "OutOfAmmo",
  "HealthFull",
  "HealthLow",
  "GunAvailable",
  "HealthAvailable",
  "AmmoAvailable",
  "KeyAvailable",
  "ItemAvailable",
  "OnTrap",
].map((name) => leafBot(name));

const CHOICES = [
  [leafBot("Success", "KeepOrder"), ...MOVEMENTS.map(({ name }) => leafBot(name))],
  [
    leafBot("Success", "HoldFire"),
    botOf(shooterCore, ATTACK, "Attack"),
    ...["Reload", "NextWeapon", "PreviousWeapon"].map((name) => leafBot(name)),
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
  #episode: ShooterEpisode | undefined;
  #conditions: TreeController[] = [];
  #controllers: TreeController[][] = [];
  #running: (TreeController | undefined)[] = [];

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
    const episode = new ShooterEpisode(this.#options.level, seed, { weights: this.#options.weights });
    const controllerOf = (bot: Bot): TreeController => episode.controllerFor(playableTree(bot));
    this.#seed = seed;
    this.#episode = episode;
    this.#conditions = CONDITIONS.map(controllerOf);
    this.#controllers = this.#choices.map((choices) => choices.map(controllerOf));
    this.#running = [];
    return this.#observe(episode);
  }

  step(action: number | readonly number[]): Stepped {
    const episode = this.#episode;
    if (!episode || episode.outcome) throw new Error("Call reset before step, and again after an episode ends.");
    const indexes = [action].flat();
    const chosen = this.#controllers.map((choices, part) => choices[indexes[part]!]);
    if (indexes.length !== chosen.length || chosen.includes(undefined))
      throw new RangeError(`${JSON.stringify(action)} is not in the action space.`);

    const before = episode.reward;
    const both = { tick: () => chosen.forEach((controller, part) => this.#tick(controller!, part)) };
    for (let tick = 0; tick < (this.#options.ticksPerStep ?? 1) && !episode.outcome; tick++) episode.step(both);
    const truncated = episode.outcome === "timeout";
    return {
      ...this.#observe(episode),
      reward: episode.reward - before,
      terminated: episode.outcome !== undefined && !truncated,
      truncated,
    };
  }

  /** As under a selector, a running tree that is no longer chosen is halted after the new one is ticked. */
  #tick(controller: TreeController, part: number): void {
    const status = controller.tick();
    if (this.#running[part] !== controller) this.#running[part]?.agent.halt();
    this.#running[part] = status === "running" ? controller : undefined;
  }

  #observe(episode: ShooterEpisode): Observed {
    const { player, tick } = episode.world;
    const values = [
      ...this.#conditions.map((condition) => Number(condition.tick() === "success")),
      ...Object.values(FIGURES).map((figure) => figure(player)),
    ];
    const row = episode.outcome && episode.rowFor("env", "");
    return { observation: Float32Array.from(values), info: { seed: this.#seed, tick, ...(row && { row }) } };
  }
}
