import { toTicks } from "../../tree/agent.ts";

/** The most parts that a tick is cut into. 50 make any whole number of milliseconds exact. */
const MAX_PARTS = 1000;

/** Turns durations into ticks, and remembers them. */
export class Clock {
  readonly tickSeconds: number;
  readonly #durations = new Set<number>();

  constructor(tickSeconds: number) {
    this.tickSeconds = tickSeconds;
  }

  ticksIn(seconds: number): number {
    this.#durations.add(seconds);
    return toTicks(seconds, this.tickSeconds);
  }

  get wasRead(): boolean {
    return this.#durations.size > 0;
  }

  /** The longest part of a tick that needs none of the durations so far to be rounded. Nothing, if there is none. */
  exactTickSeconds(): number | undefined {
    for (let parts = 1; parts <= MAX_PARTS; parts++) {
      const tick = this.tickSeconds / parts;
      if ([...this.#durations].every((seconds) => Math.abs(toTicks(seconds, tick) * tick - seconds) < 1e-9))
        return tick;
    }
    return undefined;
  }
}
