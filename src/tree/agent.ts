import type { Blackboard } from "./blackboard.ts";

export interface Clock {
  readonly tick: number;
  readonly tickSeconds: number;
}

/** All that the engine needs from its host. A host's own leaves extend it. */
export interface Agent {
  readonly clock: Clock;
  readonly blackboard: Blackboard;
  /** Uniform in [0, 1). */
  random(): number;
}

/** Without the nudge, 0.075 / 0.05 falls just short of 1.5 and rounds down. */
const ROUNDING_NUDGE = 1e-9;

export function toTicks(seconds: number, clock: Clock): number {
  return Math.round(seconds / clock.tickSeconds + ROUNDING_NUDGE);
}
