// The optional parts of a game's contract, but for its view.
import type { Source } from "../language/source.ts";
import type { TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Level } from "./contract.ts";
import type { Result } from "./play.ts";
import type { Row } from "./row.ts";

/** Files that come with a game. */
export interface Library<Own extends Level = Level> {
  /** Holds `bots`, `levels` and `experiments`, whose files then have built-in names, and `assignment`, for `btlab init`. */
  readonly folder: string;
  /** The levels that commands play by default, from the easiest. */
  readonly mainLevels: readonly string[];
  /** The files in `levels/trials` that `btlab profile` plays, in the order in which to learn their skills. */
  readonly trials?: readonly string[];
  /** By name, the path in that folder of the rubric of each assignment that comes with the game. */
  readonly assignments?: Readonly<Record<string, string>>;
  /** By a role's name, its folder of built-in trees. The first role's is `bots`. */
  readonly treeFolders?: Readonly<Record<string, string>>;
  /** The bots that other trees meet by default, from the weakest, and a level that suits that. */
  readonly opponents?: readonly string[];
  readonly arena?: string;
  /** By name, the kinds of file besides bots that `btlab check` takes: keys that only that kind has, and its reader. */
  readonly fileKinds: Readonly<Record<string, { readonly marks: readonly string[]; read(file: Source): unknown }>>;
  /** The generated levels that a name such as `dungeon-0..9` stands for, each by its own name. */
  generatedLevels(reference: string): ReadonlyMap<string, () => Own> | undefined;
  /** The level as a file. With `isWhole`, that needs nothing that is built in. */
  printLevel(level: Own, isWhole: boolean): string;
  /** Paragraphs of lines, for `btlab show`. */
  describeLevel(level: Own): string[][];
}

/** Seats that come with a level, and have trees of its own. A user's tree can take one. */
export interface Npcs<Own extends Level = Level> {
  readonly role: string;
  /** The most important first. */
  seatsIn(level: Own): readonly string[];
  treeIn(level: Own, seat: string): ExpandedNode;
  /** A copy of the level with another tree in the seat. The level must still decide how strong that seat is. */
  withTree(level: Own, seat: string, tree: ExpandedNode): Own;
  /** What the seat allows, in a line. */
  describe?(level: Own, seat: string): string;
}

/** What the leaves of a TypeScript bot's own can ask of the game. Only numbers go in, and only booleans and JSON come out. */
export interface SandboxAccess {
  /** The properties of `me`, in groups. A group is fetched at once, by a call of its first name. */
  readonly senses: readonly (readonly string[])[];
  /** The methods of `me`, which change nothing, and of `orders`. Each takes two numbers, or things that have an `id`. */
  readonly questions: readonly string[];
  readonly orders: readonly string[];
  /** Returns what answers those calls for one agent. */
  connect(context: never): (name: string, first: number, second: number) => object | boolean;
}

/** Some actions, and the share of all new actions that are one of them. */
export interface ActionGroup {
  readonly share: number;
  readonly trees: readonly TreeNode[];
}

export interface Leaves {
  readonly conditions: readonly TreeNode[];
  readonly actions: readonly ActionGroup[];
}

export interface EvolutionHints<Own extends Level = Level> {
  /** The leaf that a bot made from nothing has. */
  readonly idleLeaf?: string;
  /** What to build trees from, for these levels. By default, every leaf that needs no option is as likely. */
  leavesFor?(levels: readonly Own[], seat: string): Leaves;
  /** For the final test. By default, the main levels that it does not train on. */
  readonly unseenLevels?: readonly string[];
  /** Added to an episode's reward in the search, to tell two winners apart. */
  bonus?(row: Row): number;
  /** A timeout's row as the final test counts it, so that hiding gains nothing. */
  scoreTimeout?(row: Row, level: Own): Row;
}

export interface Figure {
  /** The stem of its own file. */
  readonly name: string;
  readonly caption: string;
  /** Markup in which text is already escaped. */
  readonly svg: string;
}

/** Gathers one level's results, in a size that does not grow with their number. */
export interface LevelReport {
  add(result: Result): void;
  /** `stem` is different for each level. */
  figures(bots: readonly string[], stem: string): Figure[];
}
