import type { Agent } from "./agent.ts";
import type { NodeDefinition } from "./definition.ts";
import type { ExpandedNode } from "./expand.ts";
import type { Options } from "./option.ts";
import type { Status } from "./status.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A child, as its parent ticks it. If the parent then finishes, or skips it while it is running, the engine halts it. */
export interface LiveNode {
  tick(agent: Agent): Status;
}

/** One agent's run of a node that returned "running". */
export interface Run {
  readonly progress: unknown;
  /** The agent's count of ticks when the node was last ticked. */
  tickedAt: number;
}

/** A node that all of a tree's agents share. It holds no state: each agent keeps its own, in the node's slot. */
export class CompiledNode implements LiveNode {
  readonly #definition: NodeDefinition;
  readonly #tick: NodeDefinition["tick"];
  readonly #start: NodeDefinition["start"];
  readonly #options: Options;
  readonly #children: readonly CompiledNode[];
  /** Nothing for a leaf, which is given the agent's context. */
  readonly #subject: LiveNode | readonly LiveNode[] | undefined;
  /** The node itself, and then the uses of subtrees that it is the root of. */
  readonly #written: readonly ExpandedNode[];
  readonly #slot: number;

  constructor(written: readonly ExpandedNode[], definition: NodeDefinition, children: CompiledNode[], slot: number) {
    this.#definition = definition;
    this.#tick = definition.tick;
    this.#start = definition.start;
    this.#options = written[0]!.options;
    this.#children = children;
    this.#subject = definition.kind === "composite" ? children : children[0];
    this.#written = written;
    this.#slot = slot;
  }

  tick(agent: Agent): Status {
    const subject = this.#subject ?? agent.context;
    const { runningCount } = agent;
    const run = runningCount === 0 ? undefined : agent.runs[this.#slot];
    const progress = this.#start && this.#progressOf(subject, agent, run);
    const result = this.#tick(subject, this.#options, agent, progress);
    const status = result === true ? "success" : result === false ? "failure" : this.#statusOf(result);
    // Most ticks start and end nothing, and so have nothing to note.
    if (run || status === "running" || agent.runningCount !== runningCount) this.#settle(agent, status, progress);
    if (agent.observer) for (const node of this.#written) agent.observer.ticked?.(node, status);
    return status;
  }

  /** Does nothing unless the node is running. */
  halt(agent: Agent): void {
    const run = agent.runs[this.#slot];
    if (!run) return;
    for (const child of this.#children) child.halt(agent);
    const subject = this.#subject ?? agent.context;
    this.#endRun(agent);
    this.#definition.halt?.(subject, this.#options, agent, this.#start && this.#progressOf(subject, agent, run));
    if (agent.observer) for (const node of this.#written) agent.observer.halted?.(node);
  }

  #progressOf(subject: unknown, agent: Agent, run: Run | undefined): unknown {
    if (this.#definition.keepsProgress)
      return ((agent.kept ??= {})[this.#slot] ??= this.#start!(subject, this.#options, agent));
    return run ? run.progress : this.#start!(subject, this.#options, agent);
  }

  #statusOf(result: unknown): Status {
    return result === "failure" || result === "success" ? result : this.#rarerStatusOf(result);
  }

  #rarerStatusOf(result: unknown): Status {
    const { kind, name } = this.#definition;
    if (result === "running" && kind !== "condition") return result;
    if (result === undefined && kind === "action") return "success";
    const wanted = kind === "condition" ? "true or false" : '"success", "failure" or "running"';
    throw new TypeError(`The ${kind} ${name} must return ${wanted}, not ${String(result)}.`);
  }

  #settle(agent: Agent, status: Status, progress: unknown): void {
    for (const child of this.#children)
      if (status !== "running" || agent.runs[child.#slot]?.tickedAt !== agent.ticks) child.halt(agent);
    const run = agent.runs[this.#slot];
    if (status !== "running") {
      if (run) this.#endRun(agent);
    } else if (run) run.tickedAt = agent.ticks;
    else {
      agent.runs[this.#slot] = { progress, tickedAt: agent.ticks };
      agent.runningCount++;
    }
  }

  #endRun(agent: Agent): void {
    agent.runs[this.#slot] = undefined;
    agent.runningCount--;
  }
}

/** A condition never runs, so all of them share a slot that stays empty. */
const CONDITION_SLOT = 0;

export function compile(root: ExpandedNode, vocabulary: Vocabulary): { root: CompiledNode; slotCount: number } {
  let slotCount = CONDITION_SLOT + 1;
  function compileNode(node: ExpandedNode, uses: readonly ExpandedNode[]): CompiledNode {
    if (node.subtree) return compileNode(node.children[0]!, [node, ...uses]);
    const definition = vocabulary.get(node.type);
    const children = node.children.map((child) => compileNode(child, []));
    return new CompiledNode(
      [node, ...uses],
      definition,
      children,
      definition.kind === "condition" ? CONDITION_SLOT : slotCount++,
    );
  }
  return { root: compileNode(root, []), slotCount };
}
