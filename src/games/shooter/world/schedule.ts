import FlatQueue from "flatqueue";
import { type Clock, toTicks } from "../../../tree/agent.ts";

/** Things that are to happen later, and cost nothing until then. */
export class Schedule {
  readonly #clock: Clock;
  readonly #queue = new FlatQueue<() => void>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  after(seconds: number, happen: () => void): void {
    this.#queue.push(happen, this.#clock.tick + toTicks(seconds, this.#clock));
  }

  runDue(): void {
    while (this.#queue.length > 0 && this.#queue.peekValue()! <= this.#clock.tick) this.#queue.pop()!();
  }
}
