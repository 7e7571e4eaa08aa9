import type { Linted } from "../analysis/lint.ts";
import type { Source } from "../language/source.ts";
import type { Agent, AgentOptions } from "../tree/agent.ts";
import type { Field } from "../tree/blackboard.ts";
import type { NodeType } from "../tree/declare.ts";
import type { Tree } from "../tree/tree.ts";
import type { EnemyPlaces, EvolutionHints, LevelReport, Library, SandboxAccess } from "./extras.ts";
import type { Learner } from "./learner.ts";
import type { View } from "./view.ts";

/** A level is plain data. Its name is for people, and must not affect play. */
export interface Level {
  readonly name: string;
  readonly description?: string;
}

/** What one kind of agent's trees may use, besides the built-in nodes. */
export interface Role<Own extends Level = Level> {
  readonly nodes: readonly NodeType[];
  /** Keys on the blackboard that the game fills. */
  readonly fields?: Readonly<Record<string, Field>>;
  /** What the environment gives a learner in this role. */
  readonly learner?: Learner;
  /** Adds the game's own warnings about a tree that may play these levels. */
  lint?(source: Source, linted: Linted, levels: readonly Own[]): void;
}

/** A figure that the game reports of each episode. It becomes a CSV column, and specs and rubrics can use it. */
export interface Measure {
  readonly description: string;
  /** Whole numbers are the default. */
  readonly fractional?: boolean;
  /** If one way is better, experiments compare bots on it, and tables show its mean. */
  readonly better?: "more" | "less";
  /** How a verdict says a difference, as in "finds 2 more items". */
  say?(amount: string, isHigher: boolean): string;
  /** Another measure that holds the most that this one can be. */
  readonly outOf?: string;
  /** Reports draw a histogram of it, with bars this wide. */
  readonly barWidth?: number;
}

export interface GameEvent {
  readonly type: string;
  readonly what: string;
  readonly amount?: number;
}

/** What the lab offers an episode at its start. A game may ignore all of it. */
export interface Setup {
  /** Evolution asks that an episode end as a timeout after this long without progress. */
  readonly stallSeconds?: number;
  /** Set while a replay is being made, which marks these events on its timeline. */
  readonly onEvent?: (event: GameEvent) => void;
  /** Create other agents with it, if it is set, to have their trees shown and counted. `index` is their place in `view.others`. */
  readonly createAgent?: <Context>(
    index: number,
    tree: Tree<Context>,
    context: Context,
    options: AgentOptions,
  ) => Agent<Context>;
}

/** One episode in play. */
export interface Match {
  /** What the bot's leaves are given. */
  readonly player: unknown;
  /** Moves the game on by a tick, after the bot's tree has had its turn. At the end it returns "win", "loss" or "timeout". */
  step(): string | undefined;
  /** A number for each of the game's measures. */
  measures(): Readonly<Record<string, number>>;
  /** For each of the reward's terms, a share from 0 to 1. While the episode goes on, there is no outcome. */
  rewardShares(outcome: string | undefined): Readonly<Record<string, number>>;
  /** Where and why it was lost, for the `detail` column. */
  detail?(outcome: string): string;
  /** Plain data on how it ended, for `levelReport`. */
  ending?(): object;
}

export interface Game<Own extends Level = Level, Playing extends Match = Match, Frame = unknown> {
  readonly name: string;
  /** Raise it whenever the same bot, level and seed would play differently. */
  readonly rulesVersion: number;
  readonly ticksPerSecond: number;
  /** Bots play the first. */
  readonly roles: Readonly<Record<string, Role<Own>>>;
  readonly measures: Readonly<Record<string, Measure>>;
  /** The weight of each term. An episode's reward is the sum of each weight times its share. */
  readonly reward: Readonly<Record<string, number>>;
  /** The built-in levels, by name, from the easiest. */
  readonly levels: Readonly<Record<string, Omit<Own, "name">>>;
  /** Must depend on the level and the seed alone. */
  start(level: Own, seed: number, setup: Setup): Playing;

  /** The game's own word for a loss, such as "death". */
  readonly lossWord?: string;
  /** Lets levels be files. Check the file's `data`, in which params are already filled in, and call its `fail` if that is wrong. */
  readLevel?(file: Source): Omit<Own, "name">;
  readonly view?: View<Own, Playing, Frame>;
  readonly library?: Library<Own>;
  readonly sandbox?: SandboxAccess;
  readonly enemies?: EnemyPlaces<Own, Playing>;
  readonly evolution?: EvolutionHints<Own>;
  /** By default, a hash of all of the level but its name. */
  levelHash?(level: Own): string;
  /** All of a level that can show in a row, if that is more than its hash covers. */
  levelFingerprint?(level: Own): readonly unknown[];
  /** Figures of the game's own, for an experiment's report. */
  levelReport?(level: Own): Promise<LevelReport>;
  /** @internal Set on the enemies' side of a game, to that game. */
  readonly playerSide?: Game;
  /** Set on a game that was loaded from a file, so that other threads can run it too. */
  readonly code?: GameCode;
}

export interface GameCode {
  readonly file: string;
  /** Its files and all that they import, as one CommonJS module. */
  readonly code: string;
  /** For each line of the code, the game's own `file:line`, or nothing. */
  readonly lines: readonly string[];
  /** Its files alone, as one file that loads as the same game. */
  readonly portable: string;
  readonly hash: string;
  /**
   * Set, anew at each load, on code that can read files or the environment. Its hash then does not say how it plays,
   * so nothing that an earlier load made may be reused.
   */
  readonly loadId?: string;
  /** Those of Node's modules that it imports, which a browser lacks. */
  readonly nodeImports: readonly string[];
}

/** Only gives the object its type. */
export function defineGame<Data extends object, Playing extends Match, Frame = undefined>(
  game: Game<Data & Level, Playing, Frame> & { readonly levels: Readonly<Record<string, Data>> },
): Game<Data & Level, Playing, Frame> {
  return game;
}
