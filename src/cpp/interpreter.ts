// Ticks a program as the library would, and stops wherever it needs something from outside.
import type { Status } from "../tree/status.ts";
import { AGAIN, isFinished, type Result } from "./definition.ts";
import type { Entry } from "./entry.ts";
import { aged, type Setting } from "./live-node.ts";
import { hasPreconditions, postconditionsOf, routineOf } from "./phases.ts";
import type { Instance, Program } from "./program.ts";
import { type Phase, type Call, Step } from "./routine.ts";
import { keyOf } from "./value.ts";

const MAX_STEPS_ALONE = 1_000_000;
const MAX_REPLIES = 2000;
const MAX_ENTRY_LENGTH = 100_000;

/** Equal ones are the same object. `memory` is JSON. */
export interface NodeState {
  readonly id: number;
  readonly status: Status | "idle";
  readonly memory: string;
  readonly variants: Partial<Record<Status | "idle" | "aged", NodeState>>;
}

export interface EntryState extends Entry {
  readonly id: number;
}

/** All of a tree's state. */
export interface State {
  readonly nodes: NodeState[];
  /** By `Interpreter.slotOf`. */
  readonly entries: EntryState[];
  readonly stack: Step[];
}

export type Waiting = Call & { readonly instance: Instance };

export interface Watcher {
  /** `step` is the one in which the node's own code ended, if it ran. */
  happened(instance: Instance, what: Result | "ticked" | "halted", step?: Step): void;
  read?(entry: string, state: EntryState, isForValue: boolean): void;
  worked?(amount: number): void;
}

export class Interpreter {
  readonly #program: Program;
  readonly #setting: Setting;
  readonly #watcher: Watcher;
  readonly #nodeStates = new Map<string, NodeState>();
  readonly #entryStates = new Map<string, EntryState>();
  readonly #written = new WeakMap<Entry, EntryState>();
  readonly #slots = new Map<string, number>();
  readonly #firstSteps: Map<string, Step>[];
  readonly #fresh: NodeState[];
  /** It belongs to the call of `advance` that is going on. */
  #state!: State;

  constructor(program: Program, setting: Setting, watcher: Watcher) {
    this.#program = program;
    this.#setting = setting;
    this.#watcher = watcher;
    this.#firstSteps = program.instances.map(() => new Map());
    this.#fresh = program.instances.map(({ definition }) =>
      this.#nodeState("idle", JSON.stringify(definition.memory ?? {})),
    );
    for (const entry of program.places.keys()) this.slotOf(entry);
  }

  first(entries: ReadonlyMap<string, Entry>): State {
    const state = { nodes: [...this.#fresh], entries: Array.from(this.#slots, () => this.#entryState({})), stack: [] };
    for (const [name, entry] of entries) this.write(state, name, entry);
    return state;
  }

  slotOf(entry: string): number {
    if (!this.#slots.has(entry)) this.#slots.set(entry, this.#slots.size);
    return this.#slots.get(entry)!;
  }

  read(state: State, entry: string): EntryState {
    return state.entries[this.slotOf(entry)] ?? this.#entryState({});
  }

  write(state: State, name: string, entry: Entry): void {
    state.entries[this.slotOf(name)] = this.#entryState(entry);
  }

  /** Changes the state. With an empty stack it starts a tick, and otherwise it answers what the state waits for. */
  advance(state: State, reply?: unknown): Waiting {
    this.#state = state;
    const { nodes, stack } = state;
    if (stack.length > 0) this.#answer(reply);
    else {
      for (const [slot, node] of nodes.entries())
        nodes[slot] = node.variants.aged ??= this.#nodeState(node.status, aged(node.memory));
      this.#enter(this.#program.instances[0]!);
    }
    for (let steps = 0; ; steps++) {
      const step = stack.at(-1)!;
      const isEndless = steps > MAX_STEPS_ALONE || step.depth > MAX_REPLIES;
      const call: Call | undefined = isEndless ? { kind: "stuck", reason: "its tick does not end" } : this.#serve(step);
      if (!call) continue;
      this.#watcher.worked?.(steps + step.depth);
      return { ...call, instance: step.routine.instance };
    }
  }

  #serve(step: Step): Call | undefined {
    const { nodes } = this.#state;
    const { need, routine } = step;
    const { instance } = routine;
    switch (need.kind) {
      case "tick":
        if (!instance.definition.staysIdle) this.#setStatus(instance, "running");
        return this.#enter(instance.children[need.child]!);
      case "status":
        return this.#answer(nodes[(instance.children[need.child] ?? instance).slot]!.status);
      case "setStatus":
        this.#setStatus(instance, need.status);
        return this.#answer(undefined);
      // These two are served again after each halt, until nothing is left running.
      case "haltSelf":
        return this.#reset([instance]);
      case "reset":
        return this.#reset(need.children.map((child) => instance.children[child]!));
      case "read": {
        const entry = this.read(this.#state, need.entry);
        this.#watcher.read?.(need.entry, entry, need.isForValue);
        return this.#answer(entry);
      }
      case "write":
        if (!this.#written.has(need.value)) {
          if (keyOf(need.value).length > MAX_ENTRY_LENGTH) return { kind: "stuck", reason: "a value grows too large" };
          this.#written.set(need.value, this.#entryState(need.value));
        }
        this.#state.entries[this.slotOf(need.entry)] = this.#written.get(need.value)!;
        return this.#answer(undefined);
      case "done":
        return this.#finish(step, need.outcome as Result | typeof AGAIN | undefined, need.memory);
      default:
        return need;
    }
  }

  #enter(instance: Instance): undefined {
    return hasPreconditions(instance) ? this.#push(instance, "before", "") : this.#begin(instance);
  }

  #begin(instance: Instance): undefined {
    const { memory, status } = this.#state.nodes[instance.slot]!;
    // A stateful action that was not reset repeats its result, and none of its code runs.
    const repeats = this.#setting.isStateful && canHoldResult(instance) && isFinished(status);
    if (repeats) return this.#push(instance, "after", status);
    this.#watcher.happened(instance, "ticked");
    return this.#push(instance, "tick", memory);
  }

  #finish(step: Step, outcome: Result | typeof AGAIN | undefined, memory: string | undefined): Call | undefined {
    const { nodes, stack } = this.#state;
    const { instance, phase } = step.routine;
    stack.pop();
    const held = nodes[instance.slot]!;
    if (memory !== undefined && memory !== held.memory) nodes[instance.slot] = this.#nodeState(held.status, memory);
    if (phase === "halt") {
      this.#setStatus(instance, "idle");
      this.#watcher.happened(instance, "halted");
      return undefined;
    }
    if (outcome === undefined) return this.#begin(instance);
    if (outcome === AGAIN) return this.#push(instance, "tick", memory!, true);
    if (phase !== "after") {
      if (outcome !== "skipped") this.#setStatus(instance, outcome);
      this.#watcher.happened(instance, outcome, phase === "tick" ? step : undefined);
      if (postconditionsOf(instance, outcome).length > 0) return this.#push(instance, "after", outcome);
    }
    const child = instance.definition.kind === "decorator" && instance.children[0]!;
    if (child && isFinished(nodes[child.slot]!.status)) this.#setStatus(child, "idle");
    if (stack.length > 0) return this.#answer(outcome);
    if (isFinished(outcome)) this.#setStatus(instance, "idle");
    return { kind: "end", result: outcome };
  }

  #reset(instances: readonly Instance[]): undefined {
    const { nodes } = this.#state;
    const running = instances.find(({ slot }) => nodes[slot]!.status === "running");
    if (running) return this.#push(running, "halt", nodes[running.slot]!.memory);
    for (const instance of instances) this.#setStatus(instance, "idle");
    return this.#answer(undefined);
  }

  #answer(reply: unknown): undefined {
    const { stack } = this.#state;
    stack.push(stack.pop()!.after(reply));
  }

  #push(instance: Instance, phase: Phase, input: string, isResumed = false): undefined {
    const [steps, key] = [this.#firstSteps[instance.slot]!, `${phase}${isResumed}${input}`];
    let step = steps.get(key);
    if (!step) steps.set(key, (step = new Step(routineOf(instance, this.#setting, phase, input, isResumed))));
    this.#state.stack.push(step);
  }

  #setStatus({ definition, slot }: Instance, status: Status | "idle"): void {
    const { nodes } = this.#state;
    const node = nodes[slot]!;
    if (status === "idle" && definition.forgets) nodes[slot] = this.#fresh[slot]!;
    else nodes[slot] = node.variants[status] ??= this.#nodeState(status, node.memory);
  }

  #nodeState(status: NodeState["status"], memory: string): NodeState {
    const [states, key] = [this.#nodeStates, status + memory];
    if (!states.has(key)) states.set(key, { id: states.size, status, memory, variants: {} });
    return states.get(key)!;
  }

  #entryState({ declared, cannotParse, value }: Entry): EntryState {
    const [states, key] = [this.#entryStates, keyOf([declared, cannotParse, value])];
    this.#watcher.worked?.(key.length);
    if (!states.has(key)) states.set(key, { id: states.size, declared, cannotParse, value });
    return states.get(key)!;
  }
}

/** Whether it is an action of the user's that may be a StatefulActionNode. */
export function canHoldResult({ children, node, outside }: Instance): boolean {
  return outside !== undefined && !outside.trait && children.length === 0 && !node.xml?.tag.startsWith("SubTree");
}
