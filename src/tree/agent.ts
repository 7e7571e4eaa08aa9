import { mix } from "../base/mix.ts";
import { Blackboard, type Value } from "./blackboard.ts";
import type { Compiled } from "./compile.ts";
import type { CompiledNode, Run } from "./compiled-node.ts";
import { type ExpandedNode, keyedNodes } from "./expand.ts";
import { fromPlainData, type Link, toPlainData } from "./plain-data.ts";
import type { Status } from "./status.ts";
import type { Tree } from "./tree.ts";

export interface Observer {
  /** Called after each node's tick, children first. */
  ticked?(node: ExpandedNode, status: Status): void;
  halted?(node: ExpandedNode): void;
  /** @internal Called before the tick of each node but a use of a subtree. */
  entered?(node: ExpandedNode, agent: Agent): void;
  /** @internal */
  drew?(number: number): void;
  /** @internal The host has halted, reset or restored the agent. */
  interrupted?(): void;
}

export interface AgentOptions {
  /** For `Chance` and the random composites. By default a tree's agents get 0, 1, 2 and so on. */
  readonly seed?: number;
  /** Your own numbers from 0 up to 1, in place of the seeded ones. Saving their state is then up to you. */
  readonly random?: () => number;
  /** For a host with a fixed time step: every duration is rounded to a whole number of these. */
  readonly tickSeconds?: number;
  readonly observer?: Observer;
  /** @internal Refuses promises, whose timing no seed decides. */
  readonly isPure?: boolean;
}

/** All that an agent holds, as plain data that survives JSON. */
export interface SavedAgent {
  /** A save from 0.2.0 has none. */
  readonly format?: number;
  readonly shape: number;
  readonly seconds: number;
  readonly random: number;
  /** The progress of the running nodes, and of those that keep theirs, by the node's place in the tree. */
  readonly running: Readonly<Record<number, unknown>>;
  readonly kept: Readonly<Record<number, unknown>>;
  readonly blackboard: Readonly<Record<string, Value>>;
  /** What came from a save with no format, whose keys do not keep numbers apart. */
  readonly merged?: Readonly<Record<string, Value>>;
  readonly links?: readonly Link[];
}

/** Sums of time steps carry rounding error, which must not cost a timer a whole tick. */
const TOLERANCE_SECONDS = 1e-6;
/** Without the nudge, 0.075 / 0.05 falls just short of 1.5 and rounds down. */
const ROUNDING_NUDGE = 1e-9;

export function toTicks(seconds: number, tickSeconds: number): number {
  return Math.round(seconds / tickSeconds + ROUNDING_NUDGE);
}

/** One user of a tree, with its own progress, blackboard, clock and random numbers. */
export class Agent<Context = unknown> {
  readonly tree: Tree<never>;
  readonly context: Context;
  readonly blackboard: Blackboard;
  /** Its clock, and how far that moved for this tick. */
  seconds = 0;
  stepSeconds = 0;
  /** @internal */
  readonly observer: Observer | undefined;
  /** @internal */
  readonly isPure: boolean | undefined;
  /** @internal */
  readonly tickSeconds: number | undefined;
  /** @internal By slot. */
  readonly runs: (Run | undefined)[];
  /** @internal */
  runningCount = 0;
  /** @internal How many of the runs have not yet been ticked or kept in this tick. Only those may need halting. */
  unvisitedCount = 0;
  /** @internal By the node's key, the progress that outlasts a run. */
  kept: Record<number, unknown> | undefined;
  /** @internal */
  ticks = 0;
  readonly #root: CompiledNode;
  readonly #ownRandom: (() => number) | undefined;
  #randomState: number;

  /** @internal */
  constructor(
    tree: Tree<never>,
    { root, slotCount }: Compiled,
    context: Context,
    seed: number,
    { isPure, observer, random, tickSeconds }: AgentOptions,
  ) {
    this.tree = tree;
    this.#root = root;
    this.context = context;
    this.blackboard = new Blackboard(tree.vocabulary.fields, context);
    this.observer = observer;
    this.runs = Array<Run | undefined>(slotCount).fill(undefined);
    this.tickSeconds = tickSeconds;
    this.isPure = isPure;
    this.#ownRandom = random;
    this.#randomState = mix(seed);
  }

  /** Moves the clock on by the time since the last tick, and ticks the tree. */
  tick(stepSeconds: number): Status {
    if (!(typeof stepSeconds === "number" && stepSeconds >= 0 && stepSeconds < Infinity))
      throw new RangeError(`tick takes the seconds since the last tick, from 0 up, not ${stepSeconds}.`);
    return this.tickAt(this.seconds + stepSeconds);
  }

  /** As `tick`, for a host that has a clock of its own. That starts at 0, unless you set `seconds`. */
  tickAt(seconds: number): Status {
    if (!(seconds >= this.seconds))
      throw new RangeError(`the clock is at ${this.seconds}, and cannot go to ${seconds}.`);
    this.stepSeconds = seconds - this.seconds;
    this.seconds = seconds;
    this.ticks++;
    this.unvisitedCount = this.runningCount;
    return this.#root.tick(this);
  }

  /** Abandons whatever is running. Cooldowns and the blackboard stay as they are. Call it between ticks. */
  halt(): void {
    this.observer?.interrupted?.();
    this.#root.halt(this);
  }

  /** Halts, and forgets all progress and the blackboard. */
  reset(): void {
    this.halt();
    this.#root.restore(this, {});
    this.kept = this.blackboard.written = this.blackboard.merged = undefined;
  }

  /** The time on its clock that is this long from now. */
  timeAfter(seconds: number): number {
    const step = this.tickSeconds;
    return this.seconds + (step ? toTicks(seconds, step) * step : seconds);
  }

  hasReached(time: number): boolean {
    return this.seconds > time - TOLERANCE_SECONDS;
  }

  /** Uniform in [0, 1). */
  random(): number {
    const number = this.#ownRandom
      ? this.#ownRandom()
      : (mix((this.#randomState = (this.#randomState + 0x9e3779b9) | 0)) >>> 0) / 0x1_0000_0000;
    this.observer?.drew?.(number);
    return number;
  }

  /** Call it between ticks. The context is yours, and is not saved. */
  save(): SavedAgent {
    if (this.runs.some((run) => run?.poll))
      throw new TypeError(
        "cannot save while an action waits for a promise. Save after the tick in which it finishes, or halt first.",
      );
    const nodes = keyedNodes(this.tree.root);
    // Only a leaf is given the context, and so may have a part of it as its whole progress.
    const isLeaf = (key: string | undefined): boolean => nodes[Number(key)]?.children.length === 0;
    return toPlainData(this.state(), this.context, (path) => path.length > 2 || isLeaf(path[1]));
  }

  /** @internal What `save` copies. */
  state(): SavedAgent {
    const running = {};
    this.#root.save(this, running);
    const { merged, written = [] } = this.blackboard;
    return {
      format: 3,
      shape: this.tree.shape,
      seconds: this.seconds,
      random: this.#randomState,
      running,
      kept: { ...this.kept },
      blackboard: Object.fromEntries(written),
      ...(merged && { merged: Object.fromEntries(merged) }),
    };
  }

  /** Takes up where a saved agent was. No node is started or halted. */
  restore(saved: SavedAgent): void {
    if (saved?.shape !== this.tree.shape)
      throw new TypeError("restore takes what save() returned for a tree with the same nodes in the same places.");
    const { blackboard, format, kept, merged, random, running, seconds } = fromPlainData(saved, this.context);
    this.#root.restore(this, running);
    this.observer?.interrupted?.();
    this.kept = kept;
    this.seconds = seconds;
    this.#randomState = random;
    this.blackboard.written = new Map(Object.entries(blackboard));
    const numbered = Object.entries(format ? (merged ?? {}) : blackboard).filter(([key]) => /\d/.test(key));
    this.blackboard.merged = numbered.length > 0 ? new Map(numbered) : undefined;
  }
}
