// The machine for a tree from XML. What the host and the leaves write is kept as variables, and each test of one is a question.
import { RESULT_LETTERS } from "../../../cpp/definition.ts";
import { Interpreter, type State, type Waiting } from "../../../cpp/interpreter.ts";
import { type Instance, lastIndexUnder, type Program } from "../../../cpp/program.ts";
import type { Step } from "../../../cpp/routine.ts";
import type { ExpandedNode } from "../../../tree/expand.ts";
import type { Budget } from "../budget.ts";
import type { Clock } from "../clock.ts";
import { howTicked, type Machine, type Moment, type Move, type NodeEvent, type OuterLeaf, VERBS } from "../machine.ts";
import type { Explorable, ModelOptions } from "../model.ts";
import { ticksLeftIn } from "../step.ts";
import { type Keys, keyUsesOf } from "./keys.ts";
import { type Exchange, Outside } from "./outside.ts";

export interface XmlMoment extends Moment {
  readonly state: State;
  readonly waiting: Waiting;
  readonly exchange: Exchange;
}

export class XmlMachine implements Machine {
  readonly draws = false;
  readonly program: Program;
  readonly keys: Keys;
  readonly privateKeys: ReadonlySet<string>;
  /** The entries that it has read before anything had written them. */
  readonly readUnset = new Set<string>();
  readonly #outside: Outside;
  readonly #interpreter: Interpreter;
  readonly #budget: Budget;
  readonly #moments = new Map<string, XmlMoment>();
  /** By entry, the index of the last node that reads it. */
  readonly #lastRead = new Map<string, number>();
  /** These two belong to the move that is being worked out. */
  #state!: State;
  #marks: NodeEvent[] = [];

  constructor(tree: Explorable, program: Program, keys: Keys, options: ModelOptions, clock: Clock, budget: Budget) {
    const { actions, isLoose, isWide } = options;
    this.program = program;
    this.keys = keys;
    this.privateKeys = new Set([...keys.main].filter((entry) => keys.isPrivate(entry)));
    this.#budget = budget;
    this.#interpreter = new Interpreter(
      program,
      {
        isWide,
        isStateful: actions === "stateful",
        ticksIn: isLoose ? () => void (clock.wasLoose = true) : clock.ticksInTimer,
      },
      {
        happened: (instance, what, step) => this.#mark(instance, what, step),
        worked: (amount) => budget.spend(amount),
        read: (entry, { value }, isForValue) => {
          if (isForValue && value && "isFirst" in value && value.entry === entry) this.readUnset.add(entry);
        },
      },
    );
    this.#outside = new Outside(
      tree,
      program,
      keys,
      options,
      (state, entry) => this.#interpreter.read(state, entry).value,
    );
    for (const instance of program.instances) {
      const last = instance.scripts.has("_onHalted") ? Infinity : lastIndexUnder(instance);
      for (const entry of keyUsesOf(instance).reads)
        this.#lastRead.set(entry, Math.max(last, this.#lastRead.get(entry) ?? 0));
    }
  }

  get outerLeaves(): ReadonlyMap<ExpandedNode, OuterLeaf> {
    return this.#outside.leaves;
  }

  start(): Move {
    return this.#move(this.#interpreter.first(this.keys.entriesAtStart(this.program)), undefined, []);
  }

  reply(moment: Moment, reply?: string | number): Move {
    const { exchange, next, state, waiting } = moment as XmlMoment;
    let move = (moment.moves ??= new Map()).get(reply) as Move | undefined;
    if (move) return move;
    const copy = { nodes: [...state.nodes], entries: [...state.entries], stack: [...state.stack] };
    for (const entry of [...exchange.renewed, ...exchange.stale.keys()])
      this.#interpreter.write(copy, entry, { declared: "theirs", value: { entry } });
    const isAnswer = waiting.kind === "test" || waiting.kind === "question" || waiting.kind === "note";
    const wording = next.kind === "leaf" && next.leaf.wording?.[reply as "success"];
    const marks: NodeEvent[] = wording ? [{ node: next.node, what: "asked", how: wording }] : [];
    move = this.#move(copy, isAnswer ? reply === "success" : reply, marks);
    moment.moves.set(reply, move);
    return move;
  }

  lastAsking(quantity: string): number {
    if (!this.keys.isTest(quantity)) return this.#outside.lastAsking(quantity);
    return Math.max(...this.keys.entriesAsked(quantity).map((entry) => this.#lastRead.get(entry) ?? -1));
  }

  runningAt(moment: Moment): Set<number> {
    const { nodes } = (moment as XmlMoment).state;
    return new Set(
      this.program.instances.flatMap(({ node, slot }) => (nodes[slot]!.status === "running" ? node.index : [])),
    );
  }

  conditionAt(moment: Moment, node: ExpandedNode): OuterLeaf | undefined {
    const instance = this.program.instances.find((one) => one.node === node);
    return instance && this.#outside.leafAt(instance, (moment as XmlMoment).state).leaf;
  }

  partsOf(moment: Moment): number[] {
    const { entries, nodes } = (moment as XmlMoment).state;
    // What a timer or a count leads to depends on whether the node's child is running, so that goes with it.
    const isBusy = (slot: number): number => Number(nodes[slot + 1]?.status === "running");
    return [...nodes, ...entries].map(({ id }, slot, { length }) => (2 * id + isBusy(slot)) * length + slot);
  }

  #mark({ children, definition, node, slot }: Instance, what: NodeEvent["what"], step: Step | undefined): void {
    const { memory, status } = this.#state.nodes[slot]!;
    let how: string | undefined;
    if (what === "ticked") how = node.subtree ? undefined : howTicked(ticksLeftIn(memory), status === "running");
    else if (what !== "halted" && !step) how = "by a precondition";
    else if (step && children.length > 0) {
      const { last } = step;
      const isAmbiguous = last && !definition.goesInOrder && definition.children?.[1] === 2;
      if (!last) how = children.length === 1 ? "without its child" : undefined;
      else if (isAmbiguous) how = `when child ${last.child + 1} ${VERBS[last.result]}`;
      else if (last.result !== what) how = `when a child ${VERBS[last.result]}`;
    }
    this.#marks.push({ node, what, how });
  }

  #move(state: State, reply: unknown, marks: NodeEvent[]): Move {
    this.#state = state;
    this.#marks = marks;
    const waiting = this.#interpreter.advance(state, reply);
    const key = (waiting.kind === "end" ? RESULT_LETTERS[waiting.result] : " ") + keyOfState(state);
    this.#budget.spend(3 * key.length);
    let to = this.#moments.get(key);
    if (!to) {
      const { exchange, next } = this.#outside.meet(waiting, state);
      to = { id: this.#moments.size, next, horizon: horizonOf(state), state, waiting, exchange, moves: undefined };
      this.#moments.set(key, to);
    }
    return { to, marks };
  }
}

function horizonOf({ stack }: State): number {
  const doubtful = stack.find(
    ({ routine }, depth) => !routine.instance.definition.goesInOrder || stack[depth + 1]?.routine.phase === "halt",
  );
  return (doubtful ?? stack.at(-1))?.routine.instance.node.index ?? Infinity;
}

const CHUNK = 4096;

/** An id takes one character, or two if it is large. The stack comes last, since only its length varies. */
export function keyOfState({ entries, nodes, stack }: State): string {
  const codes: number[] = [];
  for (const part of [nodes, entries, stack])
    for (const { id } of part) {
      if (id >= 0x8000) codes.push(0x8000 | (id >>> 15));
      codes.push(id & 0x7fff);
    }
  let key = "";
  for (let start = 0; start < codes.length; start += CHUNK)
    key += String.fromCharCode(...codes.slice(start, start + CHUNK));
  return key;
}
