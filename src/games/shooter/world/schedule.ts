import FlatQueue from "flatqueue";
import { toTicks } from "../../../tree/agent.ts";
import { TICK_SECONDS } from "../rules.ts";

/** Things that are to happen later, and cost nothing until then. */
export class Schedule {
  readonly #clock: { readonly tick: number };
  readonly #queue = new FlatQueue<() => void>();

  constructor(clock: { readonly tick: number }) {
    this.#clock = clock;
  }

  after(seconds: number, happen: () => void): void {
    this.#queue.push(happen, this.#clock.tick + toTicks(seconds, TICK_SECONDS));
  }

  runDue(): void {
    while (this.#queue.length > 0 && this.#queue.peekValue()! <= this.#clock.tick) this.#queue.pop()!();
  }
}
