import type { Status } from "../tree/status.ts";
import { type Amount, ANY_AMOUNT, type BuiltInNode, type Result, STATUS_WORDS, type Timer } from "./definition.ts";
import { type Entry, withValue } from "./entry.ts";
import { type Blackboard, evaluate } from "./evaluate.ts";
import { isTrue, operate } from "./operators.ts";
import type { Instance } from "./program.ts";
import type { Ask } from "./routine.ts";
import { attempt, type Constant, constantOf, convert, isConstant, real, text, type Type, type Value } from "./value.ts";

export interface Setting {
  /** The ticks in a duration. If it gives nothing, the timer may run out in any later tick. */
  readonly ticksIn: (seconds: number, isPeriod: boolean) => number | undefined;
  /** A number that a key gives is left as any number, and what depends on the world is told in notes. */
  readonly isWide?: boolean;
  readonly isStateful?: boolean;
}

/** What a node's code is given. All that it does or reads goes through `ask`. */
export class LiveNode implements BuiltInNode<unknown> {
  readonly memory: unknown;
  readonly childCount: number;
  readonly isResumed: boolean;
  readonly blackboard: Blackboard;
  readonly #instance: Instance;
  readonly #setting: Setting;
  readonly #ask: Ask;

  constructor(instance: Instance, setting: Setting, ask: Ask, memory: unknown, isResumed: boolean) {
    const entryOf = (key: string): string => instance.scope.placeOf(key).entry;
    this.memory = memory;
    this.childCount = instance.children.length;
    this.isResumed = isResumed;
    this.blackboard = {
      read: (key) => ask<Entry>({ kind: "read", entry: entryOf(key), isForValue: true }),
      target: (key) => ask<Entry>({ kind: "read", entry: entryOf(key), isForValue: false }),
      write: (key, value) => ask({ kind: "write", entry: entryOf(key), value }),
      ask: (test) => ask({ kind: "test", test }),
    };
    this.#instance = instance;
    this.#setting = setting;
    this.#ask = ask;
  }

  status(): Status | "idle" {
    return this.#ask({ kind: "status", child: -1 });
  }

  childStatus(child = 0): Status | "idle" {
    return this.#ask({ kind: "status", child: this.#checked(child) });
  }

  setStatus(status: "running" | "idle"): void {
    this.#ask({ kind: "setStatus", status });
  }

  tickChild(child = 0): Result {
    return this.#ask({ kind: "tick", child: this.#checked(child) });
  }

  resetChild(child = 0): void {
    this.#ask({ kind: "reset", children: [this.#checked(child)] });
  }

  resetChildren(isChosen: (child: number) => boolean = () => true): void {
    this.#ask({ kind: "reset", children: [...this.#instance.children.keys()].filter(isChosen) });
  }

  literal(port: string): string | undefined {
    return this.#instance.ports.get(port)?.text;
  }

  key(port: string): string | undefined {
    return this.#instance.ports.get(port)?.key;
  }

  isLocal(key: string): boolean {
    const { scope } = this.#instance;
    return key.startsWith("@") || scope.placeOf(key).owner === scope;
  }

  value(port: string): Value | undefined {
    const [key, literal] = [this.key(port), this.literal(port)];
    return key === undefined ? (literal === undefined ? undefined : text(literal)) : this.blackboard.read(key).value;
  }

  amount(port: string): Amount | undefined {
    const value = this.value(port);
    return value && !isConstant(value) && this.#setting.isWide ? ANY_AMOUNT : this.number(port);
  }

  number(port: string): number | undefined {
    const { samples = [0, 1, 2], type = "double" } = this.#instance.definition.ports?.[port] ?? {};
    return this.#typed(port, type as Type, samples.map(real)) as number | undefined;
  }

  flag(port: string): boolean | undefined {
    const value = this.value(port);
    if (value && !isConstant(value)) return this.holds(value);
    const found = this.#typed(port, "bool", []);
    return found === undefined ? undefined : found === 1;
  }

  text(port: string): string | undefined {
    const isStatus = this.#instance.definition.ports?.[port]?.type === "status";
    return this.#typed(port, "string", isStatus ? [...STATUS_WORDS.keys()].map(text) : []) as string | undefined;
  }

  output(port: string, value: number | boolean | string): void {
    const key = this.key(port);
    if (key !== undefined) this.blackboard.write(key, withValue(4, this.blackboard.target(key), constantOf(value)));
  }

  run(port: string): Value | undefined {
    return evaluate(this.#instance.scripts.get(port)!, this.blackboard);
  }

  holds(test: Value | undefined): boolean {
    return isTrue(test, this.blackboard.ask);
  }

  ask(question: string): boolean {
    return this.#ask({ kind: "question", question });
  }

  startTimer(seconds: Amount, isPeriod = false): Timer {
    const ticks = seconds === ANY_AMOUNT ? undefined : this.#setting.ticksIn(seconds, isPeriod);
    if (ticks !== undefined) return { $ticksLeft: ticks };
    this.#ask({ kind: "note", note: `starts a timer of ${seconds} s` });
    return { $ticksLeft: seconds !== ANY_AMOUNT && isPeriod && seconds <= 0 ? 0 : "new" };
  }

  isUp(timer: Timer): boolean {
    if (timer.$ticksLeft === "old" && this.#ask({ kind: "note", note: "looks at its timer", isAsked: true }))
      timer.$ticksLeft = -1;
    return typeof timer.$ticksLeft === "number" && timer.$ticksLeft <= 0;
  }

  tickOutside(): Result {
    return this.#ask({ kind: "leaf" });
  }

  haltOutside(): void {
    this.#ask({ kind: "halt" });
  }

  choose(moves: readonly string[], stateKey: string): string {
    return this.#ask({ kind: "move", moves, stateKey });
  }

  /** A value that is not known is followed only if it is one of the samples. */
  #typed(port: string, type: Type, samples: readonly Constant[]): Constant["value"] | undefined {
    const value = this.value(port);
    const known = !value || isConstant(value) ? value : samples.find((one) => this.holds(operate("==", value, one)));
    if (value && !known) throw new Error(`its ${port} comes from a key that may hold anything`);
    return known && attempt(() => convert(known, type).value);
  }

  #checked(child: number): number {
    if (!this.#instance.children[child]) throw new Error(`it has no child ${child}`);
    return child;
  }
}

/** Memory a tick later. A timer stops at -1, which tells "long since up" from "just up". */
export function aged(memory: string): string {
  return memory.replace(
    /"\$ticksLeft":("new"|-?\d+)/g,
    (_, left: string) => `"$ticksLeft":${left === '"new"' ? '"old"' : Math.max(-1, Number(left) - 1)}`,
  );
}
