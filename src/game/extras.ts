// The optional parts of a game's contract, but for its view.
import type { Linted } from "../analysis/lint.ts";
import type { Source } from "../language/source.ts";
import type { TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Game, Level, Match } from "./contract.ts";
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
  /** For a game with enemies: the folder of their files, the bots that they meet by default, and a tournament's level. */
  readonly enemies?: { readonly folder: string; readonly panel: readonly string[]; readonly arena: string };
  /** By name, the kinds of file besides bots that `btlab check` takes: keys that only that kind has, and its reader. */
  readonly fileKinds: Readonly<Record<string, { readonly marks: readonly string[]; read(file: Source): unknown }>>;
  /** The generated levels that a name such as `dungeon-0..9` stands for, each by its own name. */
  generatedLevels(reference: string): ReadonlyMap<string, () => Own> | undefined;
  /** The level as a file. With `isWhole`, that needs nothing that is built in. */
  printLevel(level: Own, isWhole: boolean): string;
  /** Paragraphs of lines, for `btlab show`. */
  describeLevel(level: Own): string[][];
}

/** One kind of enemy in one level, by its name. */
export interface Place<Own extends Level = Level> {
  readonly level: Own;
  readonly place: string;
}

/** Lets users' trees take the places of a level's enemies, and be measured there. Their leaves are those of the role `enemy`. */
export interface EnemyPlaces<Own extends Level = Level, Playing extends Match = Match> extends Pick<
  Game,
  "measures" | "reward"
> {
  /** The chief one first. */
  placesIn(level: Own): readonly string[];
  treeAt(place: Place<Own>): ExpandedNode;
  /** A copy of the level, with this tree there. The level must still decide how strong the enemy is. */
  fill(place: Place<Own>, tree: ExpandedNode): Own;
  /** The measures and the reward of those in the place, once the episode has ended. "win" is then the enemy's win. */
  score(match: Playing, place: string): Pick<Match, "measures" | "rewardShares">;
  /** Keys of an enemy's file that are the level's to decide. A tree that has them gets a warning. */
  readonly figures?: readonly string[];
  /** What the place allows, in a line. */
  describe?(place: Place<Own>): string;
  lint?(this: void, source: Source, linted: Linted, places: readonly Place<Own>[]): void;
  /** What evolution builds trees from. */
  leavesFor?(place: Place<Own>): Leaves;
}

/** What the leaves of a TypeScript bot's own can ask of the game. Only numbers go in, and only booleans and JSON come out. */
export interface SandboxAccess {
  /** The properties of `me`, in groups. A group is fetched at once, by a call of its first name. */
  readonly senses: readonly (readonly string[])[];
  /** The methods of `me`, which change nothing, and of `orders`. Each takes two numbers, or things that have an `id`. */
  readonly questions: readonly string[];
  readonly orders: readonly string[];
  /** Returns what answers those calls for one episode. */
  connect(player: never): (name: string, first: number, second: number) => object | boolean;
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
  leavesFor?(levels: readonly Own[]): Leaves;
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
