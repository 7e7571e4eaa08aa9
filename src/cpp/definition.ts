// How a node of BehaviorTree.CPP is written here, whether it is the library's, Nav2's or a user's.
import type { NodeKind } from "../tree/definition.ts";
import { LETTERS, type Status } from "../tree/status.ts";
import type { Blackboard } from "./evaluate.ts";
import type { Type, Value } from "./value.ts";

export type Result = Status | "skipped";

/** What `tick` returns to be called again at once. States that then differ only in how they were reached are explored once. */
export const AGAIN = "again";

/** It counts down in a node's memory. */
export interface Timer {
  $ticksLeft: number | "new" | "old";
}

/** What a node's code is given. The code may be run many times over, so it keeps all its state in `memory`. */
export interface XmlNode<Memory = Record<string, unknown>> {
  /** Plain data, which stands for the members of the node's class. */
  readonly memory: Memory;
  readonly childCount: number;
  /** Whether `tick` is being called because it returned "again". */
  readonly isResumed: boolean;
  /** A node keeps its last result until its parent resets it. It is running from the moment when it ticks a child. */
  status(): Status | "idle";
  childStatus(child?: number): Status | "idle";
  tickChild(child?: number): Result;
  /** Halts the child if it is running, and makes it idle. */
  resetChild(child?: number): void;
  resetChildren(isChosen?: (child: number) => boolean): void;
  /** These read a port, whether it is a literal or a `{key}`. They give nothing if it is missing or of another type. */
  number(port: string): number | undefined;
  flag(port: string): boolean | undefined;
  text(port: string): string | undefined;
  output(port: string, value: number | boolean | string): void;
  /** A question for the world, such as "is due". It may have either answer each time. */
  ask(question: string): boolean;
  startTimer(seconds: number): Timer;
  isUp(timer: Timer): boolean;
}

/** A number that the host or a leaf gave, and that a proof must allow to be anything. */
export const ANY_AMOUNT = "any";
export type Amount = number | typeof ANY_AMOUNT;

/** What the built-in nodes are given besides. */
export interface BuiltInNode<Memory> extends XmlNode<Memory> {
  readonly blackboard: Blackboard;
  setStatus(status: "running" | "idle"): void;
  literal(port: string): string | undefined;
  /** The key that the port leads to, if it leads to one. */
  key(port: string): string | undefined;
  isLocal(key: string): boolean;
  value(port: string): Value | undefined;
  amount(port: string): Amount | undefined;
  run(port: string): Value | undefined;
  holds(test: Value | undefined): boolean;
  /** A period runs out in the first tick at or after its end. Any other duration is rounded to the nearest tick. */
  startTimer(seconds: Amount, isPeriod?: boolean): Timer;
  /** For a node that only the outside has the code of: its result, or one of these moves. */
  tickOutside(): Result;
  haltOutside(): void;
  choose(moves: readonly string[], stateKey: string): string;
}

export interface PortDeclaration {
  /** `key` is a key written without braces. `other` is a type that btlab never looks at. */
  readonly type: Type | "status" | "script" | "key" | "any" | "other";
  readonly default?: string;
  readonly isOptional?: boolean;
  readonly direction?: "out" | "both";
  /** It is read when the tree is made, so btlab cannot follow a `{key}` in it. */
  readonly isReadOnce?: boolean;
  /** The values to try, if a key gives it one that is not known. */
  readonly samples?: readonly number[];
}

export interface CppDefinition<Memory = unknown> {
  readonly kind: NodeKind;
  readonly ports?: Readonly<Record<string, PortDeclaration>>;
  /** Its other ports make no difference here, and differ between releases. */
  readonly takesOtherPorts?: boolean;
  /** Its code may read and write any port that it is given. */
  readonly usesAllPorts?: boolean;
  /** The fewest and the most, for a control. */
  readonly children?: readonly [number, number];
  readonly memory?: unknown;
  /** Its memory goes back to the start whenever it becomes idle. */
  readonly forgets?: boolean;
  /** Ticking a child does not make it running. */
  readonly staysIdle?: boolean;
  /** It ticks its children from left to right, each at most once in a tick. */
  readonly goesInOrder?: boolean;
  /** Although it goes in order, it may tick a child that has finished and that it has not reset. */
  readonly skipsResets?: boolean;
  /** It asks questions, whose answers may depend on all that it has been through. */
  readonly asks?: boolean;
  /** A trace lists it, as it does a user's leaf. */
  readonly isListed?: boolean;
  tick(node: BuiltInNode<Memory>): Result | typeof AGAIN;
  /** By default it resets its children. Either way, it is then idle. */
  halt?(node: BuiltInNode<Memory>): void;
}

export function define<Memory>(definition: CppDefinition<Memory> & { readonly memory?: Memory }): CppDefinition {
  return definition;
}

export function isFinished(result: Result | "idle"): result is "success" | "failure" {
  return result === "success" || result === "failure";
}

/** How traces and spec files write a result. */
export const RESULT_LETTERS = { ...LETTERS, skipped: "K" } as const;

export const STATUS_WORDS: ReadonlyMap<string, Result> = new Map([
  ["SUCCESS", "success"],
  ["FAILURE", "failure"],
  ["RUNNING", "running"],
  ["SKIPPED", "skipped"],
]);

export const PRECONDITIONS = ["_failureIf", "_successIf", "_skipIf", "_while"];
export const SCRIPT_ATTRIBUTES = [...PRECONDITIONS, "_onSuccess", "_onFailure", "_onHalted", "_post"];
