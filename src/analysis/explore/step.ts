// One node's own tick, a step at a time. The node's real code is run, against stand-ins that replay the replies so far.
import { idKey } from "../../base/name-key.ts";
import type { Agent } from "../../tree/agent.ts";
import type { Value } from "../../tree/blackboard.ts";
import type { LiveNode } from "../../tree/compiled-node.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { isPlain } from "../../tree/plain-data.ts";
import type { Status } from "../../tree/status.ts";
import type { Budget } from "./budget.ts";
import type { Clock } from "./clock.ts";

/** What the node needs next. `progress` is JSON. */
export type Need =
  | { readonly kind: keyof LiveNode; readonly child: number }
  | { readonly kind: "read"; readonly key: string }
  | { readonly kind: "write"; readonly key: string; readonly value: Value }
  | { readonly kind: "draw" }
  | { readonly kind: "done"; readonly status: Status; readonly progress: string }
  | { readonly kind: "stuck"; readonly reason: string };

export type Reply = Value | undefined;

const TIMER = /"\$ticksLeft":(-?\d+)/g;

/** Stands in for a time on the clock. It counts down, so that the same state at another time is the same state. */
class Timer {
  readonly $ticksLeft: number;

  constructor(ticksLeft: number) {
    this.$ticksLeft = ticksLeft;
  }

  valueOf(): never {
    throw new Error("it does sums with the clock");
  }
}

/** Progress a tick later. A timer stops at -1, which tells "long since up" from "just up". */
export function aged(progress: string): string {
  if (!progress.includes("$")) return progress;
  return progress.replace(TIMER, (_, left) => `"$ticksLeft":${Math.max(-1, Number(left) - 1)}`);
}

export function ticksLeftIn(progress: string): number[] {
  return progress.includes("$") ? Array.from(progress.matchAll(TIMER), ([, left]) => Number(left)) : [];
}

let stepCount = 0;

/** A node part of the way through its tick. */
export class Step {
  readonly id = stepCount++;
  readonly runner: NodeRunner;
  readonly need: Need;
  /** The result of the last child that it has ticked. */
  readonly lastResult: Status | undefined;
  readonly #progress: string | undefined;
  readonly #previous: Step | undefined;
  readonly #reply: Reply;
  #next: Map<Reply, Step> | undefined;

  /** With no `progress`, the node starts afresh. */
  constructor(runner: NodeRunner, progress: string | undefined, previous?: Step, reply?: Reply) {
    this.runner = runner;
    this.lastResult = previous?.need.kind === "tick" ? (reply as Status) : previous?.lastResult;
    this.#progress = progress;
    this.#previous = previous;
    this.#reply = reply;
    this.need = runner.needAfter(progress, this.replies);
  }

  after(reply: Reply): Step {
    this.#next ??= new Map();
    if (!this.#next.has(reply)) this.#next.set(reply, new Step(this.runner, this.#progress, this, reply));
    return this.#next.get(reply)!;
  }

  /** All that it has been told in this tick, with the latest first. */
  get replies(): Reply[] {
    const replies = this.#previous ? [this.#reply] : [];
    for (let step = this.#previous; step && step.#previous; step = step.#previous) replies.push(step.#reply);
    return replies;
  }

  /** Whether it has ticked this child in this tick, or kept it running. */
  holds(child: number): boolean {
    for (let step = this.#previous; step; step = step.#previous) {
      const { need } = step;
      if ((need.kind === "tick" || need.kind === "keep") && need.child === child) return true;
    }
    return false;
  }
}

const PAUSE = new Error("The node waits for a reply.");

/** Runs one node's code against stand-ins for its children and its agent. */
export class NodeRunner {
  readonly node: ExpandedNode;
  readonly definition: NodeDefinition;
  /** By the index of a child, or of its subtree's root, its place among the children. */
  readonly childPlaces: ReadonlyMap<number, number>;
  readonly #budget: Budget;
  readonly #agent: Agent;
  readonly #subject: LiveNode | LiveNode[] | undefined;
  /** These two belong to the run that is going on. The next reply is last. */
  #replies: Reply[] = [];
  #waiting: Need | undefined;

  constructor(node: ExpandedNode, definition: NodeDefinition, clock: Clock, budget: Budget) {
    const ask = (need: Need): never => {
      if (this.#replies.length > 0) return this.#replies.pop() as never;
      this.#waiting ??= need;
      throw PAUSE;
    };
    const children = node.children.map((_, child): LiveNode => ({
      tick: () => ask({ kind: "tick", child }),
      isRunning: () => ask({ kind: "isRunning", child }),
      halt: () => ask({ kind: "halt", child }),
      keep: () => ask({ kind: "keep", child }),
    }));
    this.node = node;
    this.definition = definition;
    this.childPlaces = new Map(node.children.map((child, place) => [withoutSubtrees(child).index, place]));
    this.#budget = budget;
    this.#agent = agentThat(ask, clock);
    this.#subject = definition.kind === "composite" ? children : children[0];
  }

  /** `replies` has the latest first. */
  needAfter(saved: string | undefined, replies: Reply[]): Need {
    const {
      definition,
      node: { options },
    } = this;
    this.#budget.spend(replies.length + (saved?.length ?? 0));
    if (definition.halt) return { kind: "stuck", reason: "it has code that runs when it is halted" };
    this.#replies = replies;
    this.#waiting = undefined;
    try {
      const progress: unknown =
        saved === undefined ? definition.start?.(this.#subject, options, this.#agent) : JSON.parse(saved, reviveTimer);
      const result = definition.tick(this.#subject, options, this.#agent, progress, undefined as never);
      const status =
        result === false ? "failure" : result === true || result === undefined ? "success" : (result as Status);
      return this.#waiting ?? { kind: "done", status, progress: JSON.stringify(progress ?? null, refuseWhatJsonLoses) };
    } catch (error) {
      return this.#waiting ?? { kind: "stuck", reason: (error as Error).message };
    }
  }
}

function refuseWhatJsonLoses(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const own = this[key];
  const isKept =
    typeof own === "number" ? Number.isFinite(own) : Object(own) !== own || own instanceof Timer || isPlain(own);
  if (!isKept) throw new Error("its progress is not plain data");
  return value;
}

function reviveTimer(_key: string, value: unknown): unknown {
  const ticksLeft = (value as Partial<Timer> | null)?.$ticksLeft;
  return ticksLeft === undefined ? value : new Timer(ticksLeft);
}

function agentThat(ask: (need: Need) => never, clock: Clock): Agent {
  const refuse = (reason: string): never => ask({ kind: "stuck", reason });
  const getByKey = (key: string): Value => ask({ kind: "read", key });
  const setByKey = (key: string, value: Value): void => ask({ kind: "write", key, value });

  const agent = {
    blackboard: {
      getByKey,
      setByKey,
      get: (key: string) => getByKey(idKey(key)),
      set: (key: string, value: Value) => setByKey(idKey(key), value),
    },
    random: () => ask({ kind: "draw" }),
    timeAfter: (seconds: number) => new Timer(clock.ticksIn(seconds)),
    hasReached: (end: unknown) =>
      end instanceof Timer ? end.$ticksLeft <= 0 : end === 0 || refuse("it reads the clock"),
  };
  const time = { get: () => refuse("it reads the clock") };
  const context = { get: () => refuse("it reads the game's state") };
  return Object.defineProperties(agent, { context, seconds: time, stepSeconds: time }) as unknown as Agent;
}
