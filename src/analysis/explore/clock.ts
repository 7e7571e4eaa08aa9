import { toTicks } from "../../tree/agent.ts";

/** The most parts that a tick is cut into. 50 make any whole number of milliseconds exact. */
const MAX_PARTS = 1000;
const MAX_TICKS = 1e15;

/** Turns durations into ticks, and remembers them. */
export class Clock {
  readonly tickSeconds: number;
  /** Whether a timer has been left to run out in any tick. */
  wasLoose = false;
  #hasPeriods = false;
  readonly #durations = new Set<number>();

  constructor(tickSeconds: number) {
    this.tickSeconds = tickSeconds;
  }

  ticksIn(seconds: number): number {
    this.#durations.add(seconds);
    return toTicks(seconds, this.tickSeconds);
  }

  /** For a timer of BehaviorTree.CPP's, which never runs out in the tick that starts it. A period is not rounded. */
  readonly ticksInTimer = (seconds: number, isPeriod: boolean): number => {
    if (!isPeriod) return Math.max(1, this.ticksIn(seconds));
    this.#hasPeriods = true;
    const ticks = Math.min(MAX_TICKS, Math.max(0, Math.ceil(seconds / this.tickSeconds - 1e-6)));
    // Nav2 compares the time that has passed as a float.
    return Math.fround(ticks * this.tickSeconds) >= seconds ? ticks : ticks + 1;
  };

  get wasRead(): boolean {
    return this.#hasPeriods || this.#durations.size > 0;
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
