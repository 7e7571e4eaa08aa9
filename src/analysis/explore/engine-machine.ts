// The machine for a tree that btlab's own engine ticks.
import { quote } from "../../base/wording.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import type { Value } from "../../tree/blackboard.ts";
import { factsOf } from "../../tree/definition.ts";
import { nameOf } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { obstacleOf } from "../../language/obstacle.ts";
import type { Status } from "../../tree/status.ts";
import { weightedOrder } from "../../tree/weighted-order.ts";
import type { Budget } from "./budget.ts";
import type { Clock } from "./clock.ts";
import {
  howTicked,
  type Machine,
  type Moment,
  type Move,
  type Next,
  type NodeEvent,
  type OuterLeaf,
  VERBS,
} from "./machine.ts";
import { drawsAtRandom, type Model } from "./model.ts";
import { aged, NodeRunner, type Reply, Step, ticksLeftIn } from "./step.ts";

/** All of a tree's state. The maps are by the node's index, and hold JSON. */
interface Memory {
  readonly stack: Step[];
  readonly runs: Map<number, string>;
  readonly kept: Map<number, string>;
  readonly blackboard: Map<string, Value>;
  /** Halts that the outside has yet to hear of. They come before `waiting`. */
  readonly halts: ExpandedNode[];
  waiting: Next;
}

interface EngineMoment extends Moment {
  readonly memory: Readonly<Memory>;
}

export class EngineMachine implements Machine {
  readonly model: Model;
  readonly outerLeaves: ReadonlyMap<ExpandedNode, OuterLeaf>;
  readonly draws: boolean;
  readonly privateKeys: ReadonlySet<string>;
  readonly #clock: Clock;
  readonly #budget: Budget;
  readonly #moments = new Map<string, EngineMoment>();
  readonly #firstSteps = new Map<string, Step>();
  readonly #runners: NodeRunner[] = [];
  /** These two belong to the move that is being worked out. */
  #memory!: Memory;
  #marks: NodeEvent[] = [];

  constructor(model: Model, clock: Clock, budget: Budget) {
    this.model = model;
    this.outerLeaves = model.outerLeaves;
    this.draws = model.draws;
    this.privateKeys = model.privateKeys;
    this.#clock = clock;
    this.#budget = budget;
  }

  start(): Move {
    const waiting: Next = { kind: "end", node: this.model.root, status: "success" };
    return this.#move(
      { stack: [], runs: new Map(), kept: new Map(), blackboard: new Map(), halts: [], waiting },
      undefined,
    );
  }

  reply(moment: Moment, reply?: string | number): Move {
    moment.moves ??= new Map();
    if (!moment.moves.has(reply)) moment.moves.set(reply, this.#move((moment as EngineMoment).memory, reply));
    return moment.moves.get(reply)!;
  }

  lastAsking(quantity: string): number {
    return this.model.lastAsking(quantity);
  }

  runningAt(moment: Moment): Set<number> {
    return new Set((moment as EngineMoment).memory.runs.keys());
  }

  conditionAt(_moment: Moment, node: ExpandedNode): OuterLeaf | undefined {
    return this.outerLeaves.get(node);
  }

  partsOf(moment: Moment): string[] {
    const { blackboard, kept, runs } = (moment as EngineMoment).memory;
    return [...runs, ...kept, ...blackboard].map(String);
  }

  #move({ stack, runs, kept, blackboard, halts, waiting }: Readonly<Memory>, reply: Reply): Move {
    const isNewTick = waiting.kind === "end" && halts.length === 0;
    const copy = (map: Map<number, string>): Map<number, string> =>
      new Map(isNewTick ? Array.from(map, ([index, progress]) => [index, aged(progress)]) : map);
    this.#memory = {
      stack: [...stack],
      runs: copy(runs),
      kept: copy(kept),
      blackboard: new Map(blackboard),
      halts: halts.slice(1),
      waiting,
    };
    this.#marks = [];
    if (halts.length === 0) {
      let next =
        waiting.kind === "end"
          ? this.#enter(this.model.root)
          : waiting.kind === "leaf"
            ? this.#finish(waiting.node, reply as Status, "")
            : this.#answer(reply);
      while (!next) next = this.#serve(this.#memory.stack.at(-1)!);
      this.#memory.waiting = next;
    }
    return { to: this.#momentOf(this.#memory), marks: this.#marks };
  }

  // Each of the next four returns what the tree then waits for, or nothing if it can go on by itself.

  #enter(written: ExpandedNode): Next | undefined {
    const { kept, runs, stack } = this.#memory;
    const { outerLeaves, vocabulary } = this.model;
    const barred = written.subtree && obstacleOf(written, vocabulary);
    if (barred) return { kind: "stuck", node: written, reason: barred };
    const node = withoutSubtrees(written);
    const definition = vocabulary.get(node.type);
    const progress = (definition.keepsProgress ? kept : runs).get(node.index);
    const isRunning = runs.has(node.index);
    this.#mark(node, "ticked", howTicked(ticksLeftIn(progress ?? ""), isRunning));
    const [leaf, obstacle] = [outerLeaves.get(node), obstacleOf(node, vocabulary)];
    if (leaf && !obstacle) {
      // A built-in leaf goes by its signature, so that its other uses still really run.
      const scriptedAs = !isBuiltIn(definition) ? nameOf(node) : leaf.isCondition ? leaf.signature : undefined;
      return { kind: "leaf", node, leaf, isRunning, scriptedAs };
    }
    if (obstacle) return { kind: "stuck", node, reason: obstacle };
    const key = `${node.index} ${progress}`;
    if (!this.#firstSteps.has(key)) {
      const runner = (this.#runners[node.index] ??= new NodeRunner(node, definition, this.#clock, this.#budget));
      this.#firstSteps.set(key, new Step(runner, progress));
    }
    stack.push(this.#firstSteps.get(key)!);
    return undefined;
  }

  #serve(step: Step): Next | undefined {
    const { blackboard, runs, stack } = this.#memory;
    const { ceilings, sharedKeys, vocabulary } = this.model;
    const {
      need,
      runner: { node },
    } = step;
    const stuck = (reason: string): Next => ({
      kind: "stuck",
      node,
      reason: `${nameOf(node)} cannot be explored: ${reason}.`,
    });
    if ("key" in need && sharedKeys.has(need.key)) return stuck(`the game uses its key ${quote(need.key)} too`);
    switch (need.kind) {
      case "tick":
        return this.#enter(node.children[need.child]!);
      case "isRunning":
        return this.#answer(runs.has(withoutSubtrees(node.children[need.child]!).index));
      case "halt":
        this.#halt(node.children[need.child]!);
        return this.#answer(undefined);
      case "keep":
        return this.#answer(undefined);
      case "read":
        return this.#answer(blackboard.get(need.key) ?? false);
      case "write": {
        const { key, value } = need;
        blackboard.set(key, typeof value === "number" ? Math.min(value, ceilings.get(key) ?? Infinity) : value);
        if (value === false) blackboard.delete(key);
        return this.#answer(undefined);
      }
      case "draw":
        return drawsAtRandom(node, vocabulary)
          ? { kind: "draw", node, cuts: cutsOf(step) }
          : stuck("it draws random numbers in its own code");
      case "stuck":
        return stuck(need.reason);
      default:
        stack.pop();
        return this.#finish(node, need.status, need.progress, step);
    }
  }

  #answer(reply: Reply): undefined {
    const { stack } = this.#memory;
    stack.push(stack.pop()!.after(reply));
  }

  /** As in the engine, a running child is halted if its parent has finished, or has skipped it. */
  #finish(node: ExpandedNode, status: Status, progress: string, step?: Step): Next | undefined {
    const { kept, runs, stack } = this.#memory;
    const places = step?.runner.childPlaces;
    const running = places ? [...runs.keys()].filter((index) => places.has(index)).sort((a, b) => a - b) : [];
    for (const place of running.map((index) => places!.get(index)!))
      if (status !== "running" || !step!.holds(place)) this.#halt(node.children[place]!);
    const keepsProgress = step?.runner.definition.keepsProgress;
    if (keepsProgress) kept.set(node.index, progress);
    if (status === "running") runs.set(node.index, keepsProgress ? "" : progress);
    else runs.delete(node.index);
    const last = step?.lastResult;
    this.#mark(
      node,
      status,
      node.children.length === 0 || last === status
        ? undefined
        : last
          ? `when a child ${VERBS[last]}`
          : "without its child",
    );
    return stack.length === 0 ? { kind: "end", node: this.model.root, status } : this.#answer(status);
  }

  #halt(written: ExpandedNode): void {
    const node = withoutSubtrees(written);
    if (!this.#memory.runs.delete(node.index)) return;
    for (const child of node.children) this.#halt(child);
    if (this.model.outerLeaves.has(node)) this.#memory.halts.push(node);
    this.#mark(node, "halted");
  }

  /** A use of a subtree does what the subtree's root does. */
  #mark(node: ExpandedNode, what: NodeEvent["what"], how?: string): void {
    this.#marks.push({ node, what, how });
    for (const use of this.model.usesOf(node)) this.#marks.push({ node: use, what });
  }

  #momentOf(memory: Memory): Moment {
    const { stack, runs, kept, blackboard, halts, waiting } = memory;
    const where = waiting.kind === "end" ? waiting.status : waiting.node.index;
    const written = blackboard.size > 0 ? JSON.stringify([...blackboard].sort(([a], [b]) => (a < b ? -1 : 1))) : "";
    const key = `${stack.map(({ id }) => id).join()}|${halts.map(({ index }) => index).join()}|${where}|${keyOf(runs)}|${keyOf(kept)}|${written}`;
    this.#budget.spend(key.length);
    if (!this.#moments.has(key)) {
      const [halted] = halts;
      const next: Next = halted ? { kind: "halt", node: halted, leaf: this.model.outerLeaves.get(halted)! } : waiting;
      const unordered = stack.find(({ runner }) => !goesInOrder(runner))?.runner.node;
      const horizon = waiting.kind === "end" ? Infinity : (unordered ?? waiting.node).index;
      this.#moments.set(key, { id: this.#moments.size, next, horizon, memory, moves: undefined });
    }
    return this.#moments.get(key)!;
  }
}

function keyOf(progressByIndex: ReadonlyMap<number, string>): string {
  return [...progressByIndex.keys()]
    .sort((a, b) => a - b)
    .reduce((key, index) => `${key}${index}:${progressByIndex.get(index)};`, "");
}

/** Whether it ticks its children from left to right, each at most once a tick. */
function goesInOrder({ definition, node }: NodeRunner): boolean {
  return isBuiltIn(definition) && factsOf(definition, node.options).order !== "random" && !definition.loops;
}

/** For `Chance` its probability, and for a random composite the borders between the children that are still to be drawn. */
function cutsOf({ replies, runner: { node } }: Step): number[] {
  const { probability, weights } = node.options as { probability?: number; weights?: number[] };
  if (!weights) return [probability!];
  const earlier = [...replies] as number[];
  const drawn = weightedOrder(weights, () => earlier.pop() ?? 0).slice(0, replies.length);
  const left = weights.filter((weight, index) => weight > 0 && !drawn.includes(index));
  const total = left.reduce((sum, weight) => sum + weight, 0);
  let sum = 0;
  return left.slice(0, -1).map((weight) => (sum += weight) / total);
}
