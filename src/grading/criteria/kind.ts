import type * as z from "zod";
import type { Bot } from "../../game/bot.ts";
import type { Role } from "../../game/role.ts";
import type { Row } from "../../game/row.ts";
import type { Path, Source } from "../../language/source.ts";
import type { Runner } from "../../run/runner.ts";
import type { Interval } from "../../stats/wilson.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Files } from "../input/attempts.ts";
import type { EpisodeSet, EpisodeSetLoader, EpisodeSets } from "../rubric/episode-sets.ts";
import type { TimeLimit } from "../time-limit.ts";
import type { Scale } from "./scale.ts";

// What a kind of criterion must provide. Each kind is one module, which `kinds.ts` lists.

/** The keys that every criterion has. */
export interface CommonFields {
  readonly name: string;
  readonly points: number;
  readonly needs?: readonly string[];
  readonly scaledBy?: readonly string[];
}

export interface CriterionKind<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The key that makes a criterion one of this kind. */
  readonly key: string;
  /** Its keys in a rubric, each with its description. */
  fields(role: Role): Shape;
  /** Checks what the schema cannot, and reads any files that the criterion names. */
  load(written: z.output<z.ZodObject<Shape>> & CommonFields, context: LoadContext): Behaviour | Promise<Behaviour>;
}

export interface LoadContext {
  readonly role: Role;
  /** The rubric, and the criterion's place in it. */
  readonly source: Source;
  readonly path: Path;
  readonly episodeSets: EpisodeSetLoader;
  /** Reports a mistake at one of the criterion's keys. */
  refuse(this: void, key: string, message: string): void;
}

/** With neither way to mark, the instructor gives the points. */
export interface Behaviour {
  /** What it asks for, in words that give away nothing hidden. */
  readonly goal: string;
  /** How its figure becomes points, if it has a figure. */
  readonly scale?: Scale;
  /** Whether a student may know no more of it than its points. */
  readonly isHidden?: boolean;
  /** What it needs of a submission besides the tree. Criteria that need the same files share this object. */
  readonly reads?: OwnFiles;
  /** Trees that it names, and that may be the model solution. A handout must not hold them. */
  models?(): Promise<readonly ExpandedNode[]>;
  /** Marks those files, even if the tree does not load. */
  markFiles?(files: ReadonlyMap<string, Uint8Array>, limit: TimeLimit): Promise<Marking>;
  /** Marks a submission before any episode is played. */
  markTree?(work: SubmittedTree): Marking | Promise<Marking>;
  /** The episodes that it needs, and how it marks them. */
  readonly episodes?: EpisodeSets;
  markEpisodes?(rowsOf: (set: EpisodeSet) => Row[]): Marking;
  /** What a student who lost points on it should do. */
  advise?(marking: Omit<Marking, "share">, context: AdviceContext): Hint;
  /** For a hidden criterion, advice that rests on public episodes alone. */
  advisePublicly?(marking: Omit<Marking, "share">, context: AdviceContext): Hint | undefined;
  /** The keys that differ in a copy of the rubric, or in a handout. It adds the files that those name. */
  copy?(folder: RubricCopy): object;
}

export interface OwnFiles {
  /** What a handout calls the file. */
  readonly name: string;
  /** By path. */
  find(files: Files): Promise<Map<string, Uint8Array>>;
  /** For the handout's README: each command's words, and what it does. */
  commands?(tree: string): readonly (readonly [words: readonly string[], does: string])[];
  /** What the instructor should know. */
  readonly note?: string;
}

export type Criterion = CommonFields & Behaviour & { readonly kind: string; readonly written: object };

export interface SubmittedTree {
  readonly bot: Bot;
  readonly path: string;
  readonly ownFiles: ReadonlyMap<string, Uint8Array>;
  readonly runner: Runner;
  /** Long work must go through it. */
  readonly limit: TimeLimit;
}

/** One student's result on one criterion. Its words are safe to show that student. */
export interface Marking {
  /** The share of the points that it earns, from 0 to 1. */
  readonly share: number;
  readonly measured: string;
  /** Its figure on what is public, for a leaderboard. */
  readonly publicFigure?: number;
  readonly remarks?: readonly string[];
  /** What is odd about the work, for the instructor to see. */
  readonly note?: string;
  /** The paths of the student's other files that it read. */
  readonly files?: readonly string[];
  /** It missed a threshold by less than about one standard error. */
  readonly borderline?: boolean;
  /** For a mark that other seeds could change. */
  readonly luck?: Luck;
}

export interface Luck {
  /** The shares that it could earn in the long run: with 95% confidence, or over an interval that is this many times as wide. */
  shares(widening: number): Interval;
  /** By seed, how far that seed's episodes raise the mark, in any unit. */
  readonly influence: ReadonlyMap<number, number>;
}

export interface Hint {
  readonly text: string;
  readonly command?: string;
}

export interface AdviceContext {
  /** How commands name the student's tree. */
  readonly file: string;
  readonly publicRows: readonly Row[];
  /** How commands name a file that was handed in. */
  nameOf(this: void, path: string): string;
  /** A btlab command, as the student runs it in the handout. */
  command(this: void, ...words: string[]): string;
  replayCommand(this: void, row: Row): string;
}

export interface RubricCopy {
  /** False for a handout, which must hold nothing hidden. */
  readonly isForGrader: boolean;
  readonly starterName: string;
  /** By path. */
  readonly files: Map<string, string>;
}

/** Gives `load` the type of its own keys, which the rubric's schema has checked by then. */
export function defineKind<Shape extends z.ZodRawShape>(kind: CriterionKind<Shape>): CriterionKind {
  return kind as CriterionKind;
}
