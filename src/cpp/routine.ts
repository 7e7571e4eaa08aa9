// A node's code, a step at a time. It is run from its start against the replies so far, up to the next thing that it needs.
import type { Result } from "./definition.ts";
import type { Entry } from "./entry.ts";
import type { Instance } from "./program.ts";
import { type Term, Thrown, ValueError } from "./value.ts";

/** What only the outside can answer, or must hear of. */
export type Call =
  | { readonly kind: "leaf" }
  | { readonly kind: "halt" }
  | { readonly kind: "test"; readonly test: Term }
  | { readonly kind: "question"; readonly question: string }
  | { readonly kind: "move"; readonly moves: readonly string[]; readonly stateKey: string }
  /** Something that two trees must do in step for a proof to hold. With `isAsked`, the answer is yes or no. */
  | { readonly kind: "note"; readonly note: string; readonly isAsked?: boolean }
  | { readonly kind: "end"; readonly result: Result }
  | { readonly kind: "throw"; readonly reason: string; readonly isOverValue: boolean }
  | { readonly kind: "stuck"; readonly reason: string };

/** `child` is -1 for the node itself. */
export type Need =
  | Call
  | { readonly kind: "tick"; readonly child: number }
  | { readonly kind: "status"; readonly child: number }
  | { readonly kind: "reset"; readonly children: readonly number[] }
  | { readonly kind: "setStatus"; readonly status: "running" | "idle" }
  | { readonly kind: "haltSelf" }
  | { readonly kind: "read"; readonly entry: string; readonly isForValue: boolean }
  | { readonly kind: "write"; readonly entry: string; readonly value: Entry }
  | { readonly kind: "done"; readonly outcome?: string; readonly memory?: string };

export type Ask = <Reply>(need: Need) => Reply;

export type Phase = "before" | "tick" | "after" | "halt";

export interface Routine {
  readonly instance: Instance;
  readonly phase: Phase;
  readonly isResumed: boolean;
  run(ask: Ask): Need;
}

const PAUSE = new Error("The node waits for a reply.");

let stepCount = 0;

/** A routine part of the way through. Equal replies lead to the same object, so no code is run twice for one answer. */
export class Step {
  readonly id = stepCount++;
  readonly routine: Routine;
  readonly need: Need;
  /** The last child that it ticked, and that child's result. */
  readonly last: { readonly child: number; readonly result: Result } | undefined;
  readonly depth: number;
  readonly #previous: Step | undefined;
  readonly #reply: unknown;
  #next: Map<unknown, Step> | undefined;

  constructor(routine: Routine, previous?: Step, reply?: unknown) {
    this.routine = routine;
    this.last =
      previous?.need.kind === "tick" ? { child: previous.need.child, result: reply as Result } : previous?.last;
    this.depth = previous ? previous.depth + 1 : 0;
    this.#previous = previous;
    this.#reply = reply;
    this.need = this.#replay();
  }

  after(reply: unknown): Step {
    let next = (this.#next ??= new Map()).get(reply) as Step | undefined;
    if (!next) this.#next.set(reply, (next = new Step(this.routine, this, reply)));
    return next;
  }

  #replay(): Need {
    const replies = this.#previous ? [this.#reply] : [];
    for (let step = this.#previous; step && step.#previous; step = step.#previous) replies.push(step.#reply);
    let waiting: Need | undefined;
    try {
      const done = this.routine.run((need) => {
        if (replies.length > 0) return replies.pop() as never;
        waiting ??= need;
        throw PAUSE;
      });
      return waiting ?? done;
    } catch (error) {
      const reason = (error as Error)?.message ?? String(error);
      if (waiting) return waiting;
      if (error instanceof Thrown) return { kind: "throw", reason, isOverValue: error instanceof ValueError };
      return { kind: "stuck", reason };
    }
  }
}
