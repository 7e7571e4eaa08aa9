import { toTicks } from "../../tree/agent.ts";

/** The most parts that a tick is cut into. 50 make any whole number of milliseconds exact. */
const MAX_PARTS = 1000;
const MAX_TICKS = 1e15;

/** Turns durations into ticks, and remembers them. */
export class Clock {
  readonly tickSeconds: number;
  /** Whether a timer has been left to run out in any tick. */
  wasLoose = false;
  readonly #periods = new Set<number>();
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
    this.#periods.add(seconds);
    return ticksInPeriod(seconds, this.tickSeconds);
  };

  get wasRead(): boolean {
    return this.#periods.size > 0 || this.#durations.size > 0;
  }

  /**
   * The longest part of a tick that needs none of the durations so far to be rounded, and that tells each period from the
   * others and from none at all. Nothing, if there is no such part.
   */
  exactTickSeconds(): number | undefined {
    for (let parts = 1; parts <= MAX_PARTS; parts++) {
      const tick = this.tickSeconds / parts;
      const isWhole = (seconds: number): boolean => Math.abs(toTicks(seconds, tick) * tick - seconds) < 1e-9;
      const counts = new Set(Array.from(this.#periods, (seconds) => ticksInPeriod(seconds, tick)));
      if ([...this.#durations].every(isWhole) && counts.size === this.#periods.size && !counts.has(1)) return tick;
    }
    return undefined;
  }
}

function ticksInPeriod(seconds: number, tickSeconds: number): number {
  const ticks = Math.min(MAX_TICKS, Math.max(0, Math.ceil(seconds / tickSeconds - 1e-6)));
  // Nav2 compares the time that has passed as a float.
  return Math.fround(ticks * tickSeconds) >= seconds ? ticks : ticks + 1;
}
