import type { Linted } from "../analysis/lint.ts";
import type { Source } from "../language/source.ts";
import type { Field } from "../tree/blackboard.ts";
import type { NodeType } from "../tree/declare.ts";
import type { EvolutionHints, LevelReport, Library, Npcs, SandboxAccess } from "./extras.ts";
import type { Learner } from "./learner.ts";
import type { View } from "./view.ts";

/** A level is plain data. Its name is for people, and must not affect play. */
export interface Level {
  readonly name: string;
  /** Its task, and a nudge toward the skill that it asks for. Replays and feedback show both. */
  readonly description?: string;
  readonly hint?: string;
}

/** How the trees of a role are scored. A role has the game's own, unless it gives others. */
export interface Scoring {
  readonly measures: Readonly<Record<string, Measure>>;
  /** The weight of each term. An episode's reward is the sum of each weight times its share. */
  readonly reward: Readonly<Record<string, number>>;
}

/** The optional parts of a role. At the top of a game, they are those of its first role. */
export interface RoleExtras<Own extends Level = Level> {
  /** The role's own word for a loss, such as "death". */
  readonly lossWord?: string;
  readonly sandbox?: SandboxAccess;
  readonly evolution?: EvolutionHints<Own>;
  /** Figures of the game's own, for an experiment's report. */
  levelReport?(this: void, level: Own): Promise<LevelReport>;
}

/** One kind of agent: what its trees may use besides the built-in nodes, and how they are scored. */
export interface RoleDeclaration<Own extends Level = Level> extends Partial<Scoring>, RoleExtras<Own> {
  readonly nodes: readonly NodeType[];
  /** Keys on the blackboard that the game fills. */
  readonly fields?: Readonly<Record<string, Field>>;
  /** What the environment gives a learner in this role. */
  readonly learner?: Learner;
  /** Keys of a tree's file that are the level's to decide. They are ignored, with a warning. */
  readonly ignoredKeys?: readonly string[];
  /** Adds the game's own warnings about a tree that may play these levels, in this seat. */
  lint?(this: void, source: Source, linted: Linted, levels: readonly Own[], seat: string): void;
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

/** One agent, which runs the tree of its seat. */
export interface SeatAgent {
  /** Ticks its tree once. Call it from `step`, at most once in each. */
  tick(): unknown;
  /** Abandons whatever its tree is running. */
  halt(): void;
}

export interface SpawnOptions {
  /** What a replay calls it. By default, its seat and a number. */
  readonly name?: string;
  /** Its number in a replay. By default, agents count up from 0. One that takes another's number takes its place there. */
  readonly id?: number;
  /** For its tree's random nodes. By default, the agents of a seat share a stream that comes from the seed. */
  readonly random?: () => number;
}

/** What the lab offers an episode. */
export interface Host<Contexts = Readonly<Record<string, unknown>>> {
  /** Makes an agent, at the start or later. Its leaves are given the context. */
  spawn<Seat extends keyof Contexts & string>(
    this: void,
    seat: Seat,
    context: Contexts[Seat],
    options?: SpawnOptions,
  ): SeatAgent;
  /** Evolution asks that an episode end as a timeout after this long without progress. */
  readonly stallSeconds?: number;
  /** Set while a replay is being made, which marks these events on its timeline. */
  readonly onEvent?: (event: GameEvent) => void;
}

/** One episode in play. */
export interface Match {
  /** The short form for a first seat with one agent: its context. The lab spawns that agent, and ticks it before each step. */
  readonly player?: unknown;
  /**
   * Moves the game on by a tick. At the end it returns the outcome of the first seat: "win", "loss", "draw" or "timeout".
   * A win for that seat is a loss for the others, and the reverse. Or it returns an outcome for each seat.
   */
  step(): string | Readonly<Record<string, string>> | undefined;
  /** A number for each of the measures of the seat's role. */
  measures(seat: string): Readonly<Record<string, number>>;
  /** For each of the reward's terms, a share from 0 to 1. While the episode goes on, there is no outcome. */
  rewardShares(outcome: string | undefined, seat: string): Readonly<Record<string, number>>;
  /** Where and why the seat did not win, for the `detail` column. */
  detail?(outcome: string, seat: string): string | undefined;
  /** Plain data on how it ended, for `levelReport`. */
  ending?(): object;
}

export interface Game<Own extends Level = Level, Playing extends Match = Match, Frame = unknown>
  extends Scoring, RoleExtras<Own> {
  readonly name: string;
  /** Raise it whenever the same bot, level and seed would play differently. */
  readonly rulesVersion: number;
  readonly ticksPerSecond: number;
  /** A tree is for the first, unless something says otherwise. */
  readonly roles: Readonly<Record<string, RoleDeclaration<Own>>>;
  /** By the name of each seat, its role. By default there is one seat, which has the first role and its name. */
  readonly seats?: Readonly<Record<string, string>>;
  /** The built-in levels, by name, from the easiest. */
  readonly levels: Readonly<Record<string, Omit<Own, "name">>>;
  /** Must depend on the level and the seed alone. */
  start(level: Own, seed: number, host: Host): Playing;

  /** Lets levels be files. Check the file's `data`, in which params are already filled in, and call its `fail` if that is wrong. */
  readLevel?(file: Source): Omit<Own, "name">;
  readonly view?: View<Own, Playing, Frame>;
  readonly library?: Library<Own>;
  readonly npcs?: Npcs<Own>;
  /** By default, a hash of all of the level but its name. */
  levelHash?(level: Own): string;
  /** All of a level that can show in a row, if that is more than its hash covers. */
  levelFingerprint?(level: Own): readonly unknown[];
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
