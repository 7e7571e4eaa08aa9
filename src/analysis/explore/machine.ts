// A tree, taken apart: it stops wherever it needs something from outside, and can go on from there in every way.
import type { Result } from "../../cpp/definition.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Status } from "../../tree/status.ts";
import type { Knowledge } from "../knowledge.ts";

/** Marks a quantity that may change whenever an action succeeds or runs. The others hold for the whole tick. */
export const VOLATILE = "?";
/** Comes between a quantity and the values of the ports with which it was asked about. */
export const GIVEN = "\0";

/** A leaf, or a question, whose result is up to the world outside the tree. */
export interface OuterLeaf {
  readonly signature: string;
  readonly isCondition: boolean;
  readonly failsQuietly?: boolean;
  readonly results: readonly Result[];
  /** As in `Facts`. A condition, and an action that fails quietly, always has some. */
  readonly when: Readonly<Record<string, number>>;
  readonly isNegated?: boolean;
  /** The quantities that cannot hold if it succeeds. */
  readonly excludes?: readonly string[];
  /** Set if it may write to the blackboard. It tells the quantities that can then change, whatever its result. */
  readonly disturbs?: (quantity: string) => boolean;
  /** For a condition: it has state of its own, so the outside sees it being ticked, and each answer is a new one. */
  readonly remembers?: boolean;
  /** Whether all this can be so at once, after its answer. */
  readonly allows?: (known: Knowledge) => boolean;
  /** For a question: how each answer is told. */
  readonly wording?: Readonly<Partial<Record<Result, string>>>;
}

interface At {
  readonly node: ExpandedNode;
  /** What else the outside can see at this point, in words. Two trees that differ in it have parted. */
  readonly detail?: string;
}

/** What a tree is about to do. */
export type Next = At &
  (
    | {
        readonly kind: "leaf";
        readonly leaf: OuterLeaf;
        readonly isRunning: boolean;
        /** Its last result, if it has not been reset since. */
        readonly held?: Status;
        /** What a spec's script calls it. Nothing, if a script has no say in it. */
        readonly scriptedAs?: string;
      }
    | { readonly kind: "halt"; readonly leaf: OuterLeaf }
    /** `cuts` are the random numbers at which the draw's effect changes. */
    | { readonly kind: "draw"; readonly cuts: readonly number[] }
    /** A step of a node whose state btlab does not have. Two trees are known to agree only while they take these together. */
    | {
        readonly kind: "choice";
        readonly signature: string;
        /** Each reply, and how it is told. */
        readonly options: ReadonlyMap<string, string>;
        readonly scriptedAs?: string;
        /** Set if a child of the node has just given it this result. */
        readonly heard?: string;
        readonly disturbs?: OuterLeaf["disturbs"];
      }
    | { readonly kind: "end"; readonly status: Result }
    | { readonly kind: "throw" | "stuck"; readonly reason: string }
  );

/** Something that happened to a node. `how` tells apart the ways that it can happen, which a spec should each pin. */
export interface NodeEvent {
  readonly node: ExpandedNode;
  readonly what: Result | "ticked" | "halted" | "asked";
  readonly how?: string;
}

/** A point at which a tree has stopped. Equal ones are the same object. */
export interface Moment {
  readonly id: number;
  readonly next: Next;
  /** No node with a lower index can be ticked in the rest of this tick. */
  readonly horizon: number;
  /** By reply. */
  moves?: Map<unknown, Move>;
}

export interface Move {
  readonly to: Moment;
  readonly marks: readonly NodeEvent[];
}

export interface Machine {
  readonly outerLeaves: ReadonlyMap<ExpandedNode, OuterLeaf>;
  readonly draws: boolean;
  /** The keys that are taken to be the tree's alone. */
  readonly privateKeys: ReadonlySet<string>;
  start(): Move;
  /** The reply is a leaf's result, a random number or an option. After a halt or the end of a tick there is none. */
  reply(moment: Moment, reply?: string | number): Move;
  /** The index of the last node that asks about a quantity, or -1. */
  lastAsking(quantity: string): number;
  /** The indexes of the nodes that are running. */
  runningAt(moment: Moment): Set<number>;
  /** A condition as it would be asked at that moment. */
  conditionAt(moment: Moment, node: ExpandedNode): OuterLeaf | undefined;
  /** The separate facts that make up a moment, such as one node's count. */
  partsOf(moment: Moment): (string | number)[];
}

export const VERBS = {
  success: "succeeds",
  failure: "fails",
  running: "runs",
  skipped: "is skipped",
  ticked: "is ticked",
  halted: "is halted",
  asked: "finds that",
};

/** How a node's being ticked is told apart by its timers, or else by whether it is running. */
export function howTicked(ticksLeft: readonly number[], isRunning: boolean): string | undefined {
  const left = ticksLeft.find((ticks) => ticks === 0 || ticks === 1);
  if (left !== undefined) return left === 0 ? "just as its time is up" : "just before its time is up";
  return isRunning ? "while it is running" : undefined;
}
