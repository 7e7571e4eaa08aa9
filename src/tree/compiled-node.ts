import type { Agent } from "./agent.ts";
import type { NodeDefinition, NodeKind } from "./definition.ts";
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
  poll: Poll | undefined;
  /** Set once an action has been given a signal. */
  controller: AbortController | undefined;
}

type PlainTick = (subject: unknown, options: Options, agent: Agent, progress: unknown) => unknown;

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
  /** It is a condition that nobody observes, so `holds` can stand in for `tick`. */
  readonly isTest: boolean;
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
  readonly #kind: NodeKind;
  readonly #keepsProgress: boolean;
  readonly #takesSignal: boolean;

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
    // Definitions have many shapes, which makes them slow to read in a tick.
    this.#kind = definition.kind;
    this.#keepsProgress = definition.keepsProgress === true;
    this.isTest = definition.kind === "condition" && !observed;
  }

  holds(agent: Agent): boolean {
    const result = (this.#tick as PlainTick)(agent.context, this.#options, agent, undefined);
    return result === true || (result !== false && this.#statusOf(result, agent, undefined) === "success");
  }

  tick(agent: Agent): Status {
    const run = agent.runs[this.#slot];
    const subject = this.#subject ?? agent.context;
    const { runningCount } = agent;
    if (run !== undefined) visit(agent, run);
    if (this.#observed !== undefined) agent.observer!.entered?.(this.#observed[0]!, agent);
    const progress = this.#start === undefined ? undefined : this.#progressOf(subject, agent, run);
    const result =
      this.#takesSignal || run?.poll !== undefined
        ? this.#tickAsync(agent, progress)
        : (this.#tick as PlainTick)(subject, this.#options, agent, progress);
    const status = result === true ? "success" : result === false ? "failure" : this.#statusOf(result, agent, progress);
    if (status === "running") this.#goOn(agent, progress);
    // Most ticks are of a node that was not running, and starts nothing.
    else if (run !== undefined || agent.runningCount !== runningCount) this.#finish(agent);
    if (this.#observed !== undefined) this.#tell(agent, status);
    return status;
  }

  isRunning(agent: Agent): boolean {
    return agent.runs[this.#slot] !== undefined;
  }

  keep(agent: Agent): void {
    const run = agent.runs[this.#slot];
    if (run) visit(agent, run);
  }

  halt(agent: Agent): void {
    const run = agent.runs[this.#slot];
    if (run !== undefined) this.#abandon(agent, run);
  }

  #abandon(agent: Agent, run: Run): void {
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
    this.#setRun(agent, isRunning ? newRun(agent, running[this.#key]) : undefined);
    return isRunning;
  }

  #progressOf(subject: unknown, agent: Agent, run: Run | undefined): unknown {
    if (this.#keepsProgress) return ((agent.kept ??= {})[this.#key] ??= this.#start!(subject, this.#options, agent));
    return run ? run.progress : this.#start!(subject, this.#options, agent);
  }

  #tickAsync(agent: Agent, progress: unknown): unknown {
    const run = this.#runOf(agent, progress);
    if (run.poll) return polled(run);
    return this.#tick(agent.context, this.#options, agent, progress, (run.controller ??= new AbortController()).signal);
  }

  #statusOf(result: unknown, agent: Agent, progress: unknown): Status {
    // Texts are quick to compare only where nothing else has ever been compared with them.
    if (typeof result === "string") {
      if (result === "success" || result === "failure" || (result === "running" && this.#kind !== "condition"))
        return result;
    } else if (result === undefined && this.#kind === "action") return "success";
    return this.#awaited(result, agent, progress);
  }

  /** Anything else must be an action's promise. */
  #awaited(result: unknown, agent: Agent, progress: unknown): Status {
    const { kind, name } = this.#definition;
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
    if (agent.runs[this.#slot] === undefined) this.#setRun(agent, newRun(agent, progress));
    return agent.runs[this.#slot]!;
  }

  /** Notes that this node is running, and halts the children that it has skipped. */
  #goOn(agent: Agent, progress: unknown): void {
    if (agent.unvisitedCount > 0)
      for (const child of this.#children) {
        const run = agent.runs[child.#slot];
        if (run !== undefined && run.tickedAt !== agent.ticks) child.halt(agent);
      }
    this.#runOf(agent, progress);
  }

  #finish(agent: Agent): void {
    for (const child of this.#children) child.halt(agent);
    this.#setRun(agent, undefined);
  }

  #tell(agent: Agent, status: Status): void {
    for (const node of this.#observed!) agent.observer!.ticked?.(node, status);
  }

  #setRun(agent: Agent, run: Run | undefined): void {
    const old = agent.runs[this.#slot];
    if (old !== undefined) visit(agent, old);
    agent.runningCount += Number(run !== undefined) - Number(old !== undefined);
    agent.runs[this.#slot] = run;
  }
}

function newRun({ ticks }: Agent, progress: unknown): Run {
  return { progress, tickedAt: ticks, poll: undefined, controller: undefined };
}

function visit(agent: Agent, run: Run): void {
  if (run.tickedAt !== agent.ticks) agent.unvisitedCount--;
  run.tickedAt = agent.ticks;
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
