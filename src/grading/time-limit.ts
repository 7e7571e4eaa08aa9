import { performance } from "node:perf_hooks";
import { type CpuAccount, overtime } from "../run/batch-player.ts";
import type { Runner } from "../run/runner.ts";
import { startCpuTimer } from "../sandbox/cpu-time.ts";
import { runForAtMost, wallClockLimits } from "../sandbox/stoppable.ts";

/**
 * The processor time that one submission may use, from now on: for reading it, proofs, specs and episodes.
 * Time depends on the machine, so running out of it never costs points. It throws an `OvertimeError`.
 */
export class TimeLimit implements CpuAccount {
  readonly limitSeconds: number;
  spentSeconds = 0;
  readonly #runner: Runner;
  #lap = startThreadTimer();

  constructor(limitSeconds: number, runner: Runner) {
    this.limitSeconds = limitSeconds;
    this.#runner = runner;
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

/** Several times what a TypeScript bot with a busy leaf needs, and hundreds of times what a tree does. */
export function defaultLimitSeconds(episodes: number): number {
  return 60 + episodes / 2;
}
