// One node's own tick, a step at a time. The node's real code is run, against stand-ins that replay the replies so far.
import { nameKey } from "../../base/name-key.ts";
import { type Agent, toTicks } from "../../tree/agent.ts";
import type { Value } from "../../tree/blackboard.ts";
import type { LiveNode } from "../../tree/compiled-node.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Status } from "../../tree/status.ts";
import type { Budget } from "./budget.ts";

/** What the node needs next. `progress` is JSON. */
export type Need =
  | { readonly kind: keyof LiveNode; readonly child: number }
  | { readonly kind: "read"; readonly key: string }
  | { readonly kind: "write"; readonly key: string; readonly value: Value }
  | { readonly kind: "draw" }
  | { readonly kind: "done"; readonly status: Status; readonly progress: string }
  | { readonly kind: "stuck"; readonly reason: string };

export type Reply = Value | undefined;

/** The same for every step of one node. */
export interface Runnable {
  readonly node: ExpandedNode;
  readonly definition: NodeDefinition;
  readonly tickSeconds: number;
  readonly budget: Budget;
}

const TIMER = /"\$ticksLeft":(-?\d+)/g;

/** Stands in for a time on the clock. It counts down, so that the same situation at another time is the same situation. */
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
  return progress.replace(TIMER, (_, left) => `"$ticksLeft":${Math.max(-1, Number(left) - 1)}`);
}

export function ticksLeftIn(progress: string): number[] {
  return Array.from(progress.matchAll(TIMER), ([, left]) => Number(left));
}

let stepCount = 0;

export class Step {
  readonly id = stepCount++;
  readonly runnable: Runnable;
  readonly need: Need;
  readonly #progress: string | undefined;
  readonly #previous: Step | undefined;
  readonly #reply: Reply;
  #next: Map<Reply, Step> | undefined;

  /** With no `progress`, the node starts afresh. */
  constructor(runnable: Runnable, progress: string | undefined, previous?: Step, reply?: Reply) {
    this.runnable = runnable;
    this.#progress = progress;
    this.#previous = previous;
    this.#reply = reply;
    this.need = needAfter(
      runnable,
      progress,
      this.history.map(([, given]) => given),
    );
  }

  after(reply: Reply): Step {
    this.#next ??= new Map();
    if (!this.#next.has(reply)) this.#next.set(reply, new Step(this.runnable, this.#progress, this, reply));
    return this.#next.get(reply)!;
  }

  /** Each earlier need of this tick, with its reply. */
  get history(): [Need, Reply][] {
    const history: [Need, Reply][] = [];
    for (let [step, reply] = [this.#previous, this.#reply]; step; [step, reply] = [step.#previous, step.#reply])
      history.push([step.need, reply]);
    return history.reverse();
  }
}

const PAUSE = new Error("The node waits for a reply.");

function needAfter(
  { budget, definition, node, tickSeconds }: Runnable,
  saved: string | undefined,
  replies: readonly Reply[],
): Need {
  budget.spend(replies.length + node.children.length);
  if (definition.halt) return { kind: "stuck", reason: "it has code that runs when it is halted" };
  let replied = 0;
  let waiting: Need | undefined;
  function ask(need: Need): never {
    if (replied < replies.length) return replies[replied++] as never;
    waiting ??= need;
    throw PAUSE;
  }
  const children = node.children.map((_, child): LiveNode => ({
    tick: () => ask({ kind: "tick", child }),
    isRunning: () => ask({ kind: "isRunning", child }),
    halt: () => ask({ kind: "halt", child }),
    keep: () => ask({ kind: "keep", child }),
  }));
  const [agent, subject] = [agentThat(ask, tickSeconds), definition.kind === "composite" ? children : children[0]];
  try {
    const progress: unknown =
      saved === undefined ? definition.start?.(subject, node.options, agent) : JSON.parse(saved, reviveTimer);
    const result = definition.tick(subject, node.options, agent, progress);
    const status =
      result === false ? "failure" : result === true || result === undefined ? "success" : (result as Status);
    return waiting ?? { kind: "done", status, progress: JSON.stringify(progress ?? null) };
  } catch (error) {
    return waiting ?? { kind: "stuck", reason: (error as Error).message };
  }
}

function reviveTimer(_key: string, value: unknown): unknown {
  const ticksLeft = (value as Partial<Timer> | null)?.$ticksLeft;
  return ticksLeft === undefined ? value : new Timer(ticksLeft);
}

function agentThat(ask: (need: Need) => never, tickSeconds: number): Agent {
  const refuse = (reason: string): never => ask({ kind: "stuck", reason });
  const getByKey = (key: string): Value => ask({ kind: "read", key });
  const setByKey = (key: string, value: Value): void => ask({ kind: "write", key, value });

  const agent = {
    blackboard: {
      getByKey,
      setByKey,
      get: (key: string) => getByKey(nameKey(key)),
      set: (key: string, value: Value) => setByKey(nameKey(key), value),
    },
    random: () => ask({ kind: "draw" }),
    timeAfter: (seconds: number) => new Timer(toTicks(seconds, tickSeconds)),
    hasReached: (time: unknown) =>
      time instanceof Timer ? time.$ticksLeft <= 0 : time === 0 || refuse("it reads the clock"),
  };
  const clock = { get: () => refuse("it reads the clock") };
  const context = { get: () => refuse("it reads the game's state") };
  return Object.defineProperties(agent, { context, seconds: clock, stepSeconds: clock }) as unknown as Agent;
}
