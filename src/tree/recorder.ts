// "btlab/tree/recorder": it is apart from the engine, so a game that does not record pays nothing for it.
import type { Agent, Observer, SavedAgent } from "./agent.ts";
import type { Value } from "./blackboard.ts";
import { type ExpandedNode, keyedNodes } from "./expand.ts";
import { toPlainData } from "./plain-data.ts";
import { type EventName, EVENTS, type RecordedPart, type Recording, RECORDING_FORMAT } from "./recording.ts";
import type { Status } from "./status.ts";
import { isOwn, treeData } from "./tree-data.ts";

export type { Recording };

export interface RecorderOptions {
  /** The most ticks that it keeps. When it is full, it drops up to a tenth of them at once. 10,000 by default. */
  readonly ticks?: number;
  /** The title of its page. */
  readonly name?: string;
}

const PARTS = 10;
const MAX_PART_TICKS = 10_000;

/** Records the last ticks of the one agent whose `observer` it is. `JSON.stringify(recorder)` gives what `btlab replay` opens. */
export class Recorder implements Observer {
  readonly #limit: number;
  readonly #name: string | undefined;
  readonly #parts: RecordedPart[] = [];
  #agent: Agent | undefined;
  #count = 0;
  #isInterrupted = false;
  /** These two belong to the last part. */
  readonly #patterns = new Map<string, number>();
  readonly #blackboard = new Map<string, Value>();
  /** These three belong to the tick that is going on. */
  #tick = -1;
  #events: number[] = [];
  #open: ExpandedNode[] = [];

  constructor({ ticks = 10_000, name }: RecorderOptions = {}) {
    if (!(Number.isInteger(ticks) && ticks > 0))
      throw new RangeError(`ticks must be a whole number from 1, not ${ticks}.`);
    this.#limit = ticks;
    this.#name = name;
  }

  /** @internal */
  entered(node: ExpandedNode, agent: Agent): void {
    if ((this.#agent ??= agent) !== agent) throw new TypeError("A Recorder is for one agent. Give each its own.");
    if (agent.ticks !== this.#tick) this.#beginTick(agent);
    this.#open.push(node);
  }

  ticked(node: ExpandedNode, status: Status): void {
    if (node.subtree) return;
    this.#note(node, status);
    this.#open.pop();
    if (this.#open.length > 0) return;
    this.#keepEvents();
    this.#keepBlackboard();
  }

  halted(node: ExpandedNode): void {
    if (!node.subtree && this.#open.length > 0 && !this.#isInterrupted) this.#note(node, "halted");
  }

  /** @internal */
  drew(number: number): void {
    const node = this.#open.at(-1);
    if (node && !this.#isHostLeaf(node)) this.#parts.at(-1)!.draws.push(number);
  }

  /** @internal */
  interrupted(): void {
    this.#isInterrupted = true;
  }

  /** It may be called at any time, even from a leaf. */
  toJSON(): Recording {
    if (this.#open.length > 0) this.#keepEvents();
    return {
      format: RECORDING_FORMAT,
      version: 1,
      name: this.#name,
      tickSeconds: this.#agent?.tickSeconds,
      tree: this.#agent && treeData(this.#agent.tree),
      parts: JSON.parse(JSON.stringify(this.#parts)) as RecordedPart[],
    };
  }

  #note({ index }: ExpandedNode, what: EventName, events = this.#events): void {
    events.push(index * EVENTS.length + EVENTS.indexOf(what));
  }

  #isHostLeaf({ children, type }: ExpandedNode): boolean {
    return children.length === 0 && isOwn(this.#agent!.tree.vocabulary.get(type));
  }

  #beginTick(agent: Agent): void {
    const hasThrown = this.#open.length > 0;
    if (hasThrown) this.#keepEvents();
    const isAfterBreak = hasThrown || this.#isInterrupted;
    if (
      isAfterBreak ||
      (this.#parts.at(-1)?.times.length ?? Infinity) >= Math.min(MAX_PART_TICKS, this.#limit / PARTS)
    ) {
      const from = this.#checkpoint(agent);
      const firstTick = agent.ticks - 1;
      this.#parts.push({ firstTick, isAfterBreak, from, patterns: [], times: [], ticks: [], draws: [], writes: [] });
      this.#patterns.clear();
      this.#blackboard.clear();
    }
    if (++this.#count > this.#limit) this.#count -= this.#parts.shift()!.times.length;
    this.#parts.at(-1)!.times.push(agent.seconds);
    [this.#tick, this.#events, this.#open, this.#isInterrupted] = [agent.ticks, [], [], false];
  }

  #keepEvents(): void {
    const { patterns, ticks, times } = this.#parts.at(-1)!;
    const events = [...this.#events];
    if (this.#open.length > 0) this.#note(this.#open.at(-1)!, "unfinished", events);
    const key = events.join();
    if (!this.#patterns.has(key)) this.#patterns.set(key, patterns.push(events) - 1);
    ticks[times.length - 1] = this.#patterns.get(key)!;
  }

  #keepBlackboard(): void {
    const { times, writes } = this.#parts.at(-1)!;
    for (const [key, value] of this.#agent!.blackboard.written ?? []) {
      if (this.#blackboard.has(key) && Object.is(this.#blackboard.get(key), value)) continue;
      this.#blackboard.set(key, value);
      writes.push([
        times.length - 1,
        key,
        typeof value === "boolean" || Number.isFinite(value) ? value : String(value),
      ]);
    }
  }

  /** A spec scripts the host's leaves, so their progress, which may be anything, is not needed. */
  #checkpoint(agent: Agent): SavedAgent | undefined {
    const [state, nodes] = [agent.state(), keyedNodes(agent.tree.root)];
    const needed = (progress: SavedAgent["running"]): SavedAgent["running"] =>
      Object.fromEntries(
        Object.entries(progress).map(([key, own]) => [key, this.#isHostLeaf(nodes[Number(key)]!) ? null : own]),
      );
    const seconds = agent.seconds - agent.stepSeconds;
    try {
      return toPlainData(
        { ...state, seconds, running: needed(state.running), kept: needed(state.kept) },
        {},
        () => false,
      );
    } catch {
      return undefined;
    }
  }
}
