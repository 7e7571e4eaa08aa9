import { performance } from "node:perf_hooks";
import { type CpuAccount, overtime } from "../run/batch-player.ts";
import type { Runner } from "../run/runner.ts";
import { startCpuTimer } from "../sandbox/cpu-time.ts";
import { runForAtMost, wallClockLimits } from "../sandbox/stoppable.ts";

const BASE_SECONDS = 60;
/** Several times what a TypeScript bot with a busy leaf needs, and hundreds of times what a tree does. */
const SECONDS_AN_EPISODE = 0.5;

export function defaultLimitSeconds(episodes: number): number {
  return BASE_SECONDS + episodes * SECONDS_AN_EPISODE;
}

/**
 * The processor time that one submission may use, from now on: for reading it, proofs, specs and episodes.
 * Time depends on the machine, so running out of it never costs points. It throws an `OvertimeError`.
 */
export class TimeLimit implements CpuAccount {
  limitSeconds: number;
  spentSeconds = 0;
  readonly #runner: Runner;
  readonly #isFixed: boolean;
  #lap = startThreadTimer();

  /** Without a limit of the instructor's, it depends on the number of episodes. */
  constructor(limitSeconds: number | undefined, runner: Runner) {
    this.limitSeconds = limitSeconds ?? BASE_SECONDS;
    this.#isFixed = limitSeconds !== undefined;
    this.#runner = runner;
  }

  allowFor(episodes: number): this {
    if (!this.#isFixed) this.limitSeconds += episodes * SECONDS_AN_EPISODE;
    return this;
  }

  /** Counts this thread's time since the last check, and lets Ctrl-C be heard. */
  async check(): Promise<void> {
    await this.#runner.stopIfInterrupted();
    this.#secondsLeft();
  }

  /** Does work that has no pauses, and stops it if the time runs out. It must be safe to repeat. */
  run<Value>(work: () => Value): Value {
    for (const wallSeconds of wallClockLimits(this.#secondsLeft())) {
      const done = runForAtMost(wallSeconds, work);
      if (done) return done.value;
      this.#secondsLeft();
    }
    throw overtime(this);
  }

  #secondsLeft(): number {
    this.spentSeconds += this.#lap();
    this.#lap = startThreadTimer();
    if (this.spentSeconds > this.limitSeconds) throw overtime(this);
    return this.limitSeconds - this.spentSeconds;
  }
}

/** Node 20 has no count of one thread's processor time. It is no more than the process's, or than the time that this thread was not idle. */
function startThreadTimer(): () => number {
  const [cpuSeconds, start] = [startCpuTimer(), performance.eventLoopUtilization()];
  return () => Math.min(cpuSeconds(), performance.eventLoopUtilization(start).active / 1000);
}
