import type { Agent } from "./agent.ts";
import type { NodeDefinition } from "./definition.ts";
import type { ExpandedNode } from "./expand.ts";
import type { Options } from "./option.ts";
import { isPromise, PENDING, type Poll, pollerOf } from "./promised.ts";
import type { Status } from "./status.ts";

/** A child, as its parent ticks it. If the parent then finishes, or skips it while it is running, the engine halts it. */
export interface LiveNode {
  tick(agent: Agent): Status;
  isRunning(agent: Agent): boolean;
  /** Halts it now, if it is running. */
  halt(agent: Agent): void;
  /** Leaves it running, if it is, although it is skipped in this tick. */
  keep(agent: Agent): void;
}

/** One agent's run of a node that returned "running". */
export interface Run {
  readonly progress: unknown;
  /** The agent's count of ticks when the node was last ticked. */
  tickedAt: number;
  /** Set while an action waits for its promise. */
  poll?: Poll | undefined;
  /** Set once an action has been given a signal. */
  controller?: AbortController;
}

type PlainTick = (subject: unknown, options: Options, agent: Agent, progress: undefined) => unknown;

interface NodeParts {
  readonly definition: NodeDefinition;
  readonly options: Options;
  readonly children: readonly CompiledNode[];
  /** What an observer is told of: the node itself, and then the uses of subtrees that it is the root of. */
  readonly observed: readonly ExpandedNode[] | undefined;
  /** Its place in the tree, under which its progress is saved. */
  readonly key: number;
  /** Its place in an agent's list of runs. */
  readonly slot: number;
}

/** A node that all of a tree's agents share. It holds no state: each agent keeps its own, in the node's slot. */
export class CompiledNode implements LiveNode {
  readonly #definition: NodeDefinition;
  readonly #tick: NodeDefinition["tick"];
  readonly #start: NodeDefinition["start"];
  readonly #options: Options;
  /** Those that the engine halts, saves and restores. */
  readonly #children: readonly CompiledNode[];
  /** Nothing for a leaf, which is given the agent's context. */
  readonly #subject: LiveNode | readonly LiveNode[] | undefined;
  readonly #observed: readonly ExpandedNode[] | undefined;
  readonly #key: number;
  readonly #slot: number;
  readonly #takesSignal: boolean;
  readonly #isPlain: boolean;

  constructor({ definition, options, children, observed, key, slot }: NodeParts) {
    this.#definition = definition;
    this.#tick = definition.tick;
    this.#start = definition.start;
    this.#options = options;
    this.#children = definition.haltsItsChildren ? [] : children;
    this.#subject = definition.kind === "composite" ? children : children[0];
    this.#observed = observed;
    this.#key = key;
    this.#slot = slot;
    this.#takesSignal = definition.takesSignal === true;
    this.#isPlain = !definition.start && !observed && !this.#takesSignal;
  }

  tick(agent: Agent): Status {
    const run = agent.runs[this.#slot];
    if (run !== undefined || !this.#isPlain) return this.#tickInFull(agent, run);
    // Most ticks are of a node that has no progress, was not running, and starts nothing.
    const { runningCount } = agent;
    const result = (this.#tick as PlainTick)(this.#subject ?? agent.context, this.#options, agent, undefined);
    const status = this.#statusOf(result, agent, undefined);
    if (status === "running" || agent.runningCount !== runningCount) this.#settle(agent, status, undefined);
    return status;
  }

  #tickInFull(agent: Agent, run: Run | undefined): Status {
    const subject = this.#subject ?? agent.context;
    if (this.#observed) agent.observer!.entered?.(this.#observed[0]!, agent);
    const progress = this.#start && this.#progressOf(subject, agent, run);
    const signal = this.#takesSignal && (this.#runOf(agent, progress).controller ??= new AbortController()).signal;
    const result = run?.poll ? polled(run) : this.#tick(subject, this.#options, agent, progress, signal as AbortSignal);
    const status = this.#statusOf(result, agent, progress);
    if (status === "running" || agent.runningCount > 0) this.#settle(agent, status, progress);
    if (this.#observed) for (const node of this.#observed) agent.observer!.ticked?.(node, status);
    return status;
  }

  isRunning(agent: Agent): boolean {
    return agent.runs[this.#slot] !== undefined;
  }

  keep(agent: Agent): void {
    const run = agent.runs[this.#slot];
    if (run) run.tickedAt = agent.ticks;
  }

  halt(agent: Agent): void {
    const run = agent.runs[this.#slot];
    if (!run) return;
    for (const child of this.#children) child.halt(agent);
    const subject = this.#subject ?? agent.context;
    this.#setRun(agent, undefined);
    run.controller?.abort();
    this.#definition.halt?.(subject, this.#options, agent, this.#start && this.#progressOf(subject, agent, run));
    if (this.#observed) for (const node of this.#observed) agent.observer!.halted?.(node);
  }

  /** Adds the progress of the running nodes from here down, by their keys. */
  save(agent: Agent, running: Record<number, unknown>): void {
    const run = agent.runs[this.#slot];
    const { keepsProgress, onlyRoutes } = this.#definition;
    if (run && !onlyRoutes) running[this.#key] = keepsProgress ? null : (run.progress ?? null);
    if (run) for (const child of this.#children) child.save(agent, running);
  }

  /** The opposite of `save`. Returns whether the node is now running. */
  restore(agent: Agent, running: Readonly<Record<number, unknown>>): boolean {
    const isRunning =
      this.#children.filter((child) => child.restore(agent, running)).length > 0 || this.#key in running;
    agent.runs[this.#slot]?.controller?.abort();
    this.#setRun(agent, isRunning ? { progress: running[this.#key], tickedAt: agent.ticks } : undefined);
    return isRunning;
  }

  #progressOf(subject: unknown, agent: Agent, run: Run | undefined): unknown {
    if (this.#definition.keepsProgress)
      return ((agent.kept ??= {})[this.#key] ??= this.#start!(subject, this.#options, agent));
    return run ? run.progress : this.#start!(subject, this.#options, agent);
  }

  #statusOf(result: unknown, agent: Agent, progress: unknown): Status {
    if (result === true) return "success";
    if (result === false) return "failure";
    return result === "failure" || result === "success" ? result : this.#rarerStatusOf(result, agent, progress);
  }

  #rarerStatusOf(result: unknown, agent: Agent, progress: unknown): Status {
    const { kind, name } = this.#definition;
    if (result === "running" && kind !== "condition") return result;
    if (result === undefined && kind === "action") return "success";
    const poll = isPromise(result) && pollerOf(result);
    if (poll && kind === "action") {
      if (agent.isPure)
        throw new TypeError(
          `The action ${name} returned a promise. An episode depends on its seed alone, so it cannot wait for one.`,
        );
      this.#runOf(agent, progress).poll = poll;
      return "running";
    }
    const wanted = kind === "condition" ? "true or false" : '"success", "failure" or "running"';
    throw new TypeError(`The ${kind} ${name} must return ${wanted}, not ${poll ? "a promise" : String(result)}.`);
  }

  /** Begins a run, if there is none. */
  #runOf(agent: Agent, progress: unknown): Run {
    if (!agent.runs[this.#slot]) this.#setRun(agent, { progress, tickedAt: agent.ticks });
    return agent.runs[this.#slot]!;
  }

  /** Halts the children that have been dropped, and notes whether this node is running. */
  #settle(agent: Agent, status: Status, progress: unknown): void {
    const { runs, ticks } = agent;
    const isRunning = status === "running";
    for (const child of this.#children) {
      const run = runs[child.#slot];
      if (run && !(isRunning && run.tickedAt === ticks)) child.halt(agent);
    }
    const run = runs[this.#slot];
    if (run && isRunning) run.tickedAt = ticks;
    else this.#setRun(agent, isRunning ? { progress, tickedAt: ticks } : undefined);
  }

  #setRun(agent: Agent, run: Run | undefined): void {
    agent.runningCount += Number(run !== undefined) - Number(agent.runs[this.#slot] !== undefined);
    agent.runs[this.#slot] = run;
  }
}

/** A promise gives its result once, whether that is a value or an error. */
function polled(run: Run): unknown {
  const { poll } = run;
  run.poll = undefined;
  const result = poll!();
  if (result !== PENDING) return result;
  run.poll = poll;
  return "running";
}
