import { mix } from "../../base/mix.ts";
import type { Status } from "../../tree/status.ts";
import { makeNode, type NodeHost, type OwnNodes, type OwnNode, wrongResult } from "./node-contract.ts";

// Ticks trees of someone's own nodes over scripted leaves, and notes what happens. It runs in the sandbox or outside, and is told no answers.

/** One with no type is a leaf. Leaves are called a, b, c and so on, from left to right through all of a suite's trees. */
export interface TreeShape {
  readonly type?: string;
  readonly isDecorator?: boolean;
  readonly options?: Readonly<Record<string, unknown>>;
  readonly children: readonly TreeShape[];
}

/** Scripts that each start from new copies of the same trees. */
export interface Suite {
  readonly trees: readonly TreeShape[];
  /** For a random root: its leaves take their names, and so their results, in the order in which each run first ticks them. */
  readonly isRenaming?: boolean;
  readonly scripts: readonly (readonly ScriptStep[])[];
}

/** The tree, the clock in ticks, and for each leaf a letter for its result. With no letters, the tree is halted. */
export type ScriptStep = readonly [tree: number, tick: number, results: string];

/** For each script, what each step did, as `ticked:result:halted`. Driving stops at the first fault. */
export interface Log {
  traces: string[][];
  fault?: { message: string; stack?: string };
}

export const TICK_SECONDS = 0.05;
export const LEAF_NAMES = "abcdefghijklmnopqrstuvwxyz";
const STATUSES: Readonly<Record<string, Status>> = { S: "success", F: "failure", R: "running" };
const LETTERS: Readonly<Record<string, string>> = { success: "S", failure: "F", running: "R" };
const MAX_LEAF_TICKS = 200;

/** It yields what a tick or a halt returns if that may be a promise, and takes back its value. */
export function* drive(module: OwnNodes, suites: readonly Suite[], random: () => number, log: Log): Generator<unknown> {
  const host = { seconds: 0, random };
  const now: Moment = { results: "", ticked: "", halted: "" };
  for (const { isRenaming, scripts, trees } of suites)
    for (const script of scripts) {
      const trace: string[] = [];
      log.traces.push(trace);
      host.seconds = 0;
      const leaves = new Leaves(now, isRenaming);
      const roots = trees.map((tree, index) => {
        const built = build(module, tree, () => leaves.add(index), host);
        return module.root ? module.root(built, host) : built;
      });
      for (const [tree, tick, results] of script) {
        host.seconds = tick * TICK_SECONDS;
        now.results = results;
        now.ticked = now.halted = "";
        let result: unknown = results ? roots[tree]!.tick() : roots[tree]!.halt?.();
        if (typeof result === "object") result = yield result;
        const letter = results ? typeof result === "string" && LETTERS[result] : "-";
        if (typeof letter !== "string") throw wrongResult(trees[tree]!.type!, result);
        trace.push(`${now.ticked}:${letter}:${now.halted}`);
        if (isRenaming && letter !== "R") leaves.forgetNames(tree);
      }
    }
}

function build(module: OwnNodes, shape: TreeShape, newLeaf: () => Required<OwnNode>, host: NodeHost): OwnNode {
  if (shape.type === undefined) return module.leaf ? (module.leaf(newLeaf()) as OwnNode) : newLeaf();
  const children = shape.children.map((child) => build(module, child, newLeaf, host));
  return makeNode(module, shape.type, shape.isDecorator ? children[0] : children, shape.options ?? {}, host);
}

/** The step that is being taken. */
interface Moment {
  results: string;
  ticked: string;
  halted: string;
}

class Leaves {
  readonly #now: Moment;
  readonly #isRenaming: boolean | undefined;
  /** By leaf. A name is an index into `LEAF_NAMES`, or -1 until the run gives it one. */
  readonly #trees: number[] = [];
  readonly #names: number[] = [];

  constructor(now: Moment, isRenaming: boolean | undefined) {
    this.#now = now;
    this.#isRenaming = isRenaming;
  }

  add(tree: number): Required<OwnNode> {
    const [now, names] = [this.#now, this.#names];
    const leaf = this.#trees.push(tree) - 1;
    names.push(this.#isRenaming ? -1 : leaf);
    let isRunning = false;
    return {
      tick: () => {
        if (names[leaf]! < 0)
          for (let name = this.#trees.indexOf(tree); names[leaf]! < 0; name++)
            if (!names.includes(name)) names[leaf] = name;
        if ((now.ticked += LEAF_NAMES[names[leaf]!]).length > MAX_LEAF_TICKS)
          throw new Error("it ticks its children without end. A node that is not finished returns running");
        const letter = now.results[names[leaf]!] ?? "F";
        isRunning = letter === "R";
        return STATUSES[letter]!;
      },
      halt() {
        if (isRunning) now.halted += LEAF_NAMES[names[leaf]!] ?? "?";
        isRunning = false;
      },
    };
  }

  forgetNames(tree: number): void {
    for (let leaf = 0; leaf < this.#names.length; leaf++) if (this.#trees[leaf] === tree) this.#names[leaf] = -1;
  }
}

export function faultOf(thrown: unknown): NonNullable<Log["fault"]> {
  if (!(thrown instanceof Error)) return { message: `it threw ${JSON.stringify(thrown)}` };
  return { message: thrown.name === "Error" ? thrown.message : String(thrown), stack: thrown.stack };
}

/** The same stream wherever it runs. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (mix((state = (state + 0x9e3779b9) | 0)) >>> 0) / 0x1_0000_0000;
}
