import type { Request, Result } from "../game/play.ts";

/** Somewhere that chunks of episodes get played. */
export interface Executor {
  /** How many chunks it can play at once. */
  readonly capacity: number;
  play(chunk: readonly Request[]): Promise<Result[]>;
  close(): Promise<void>;
}

/** Something went wrong that is neither the user's input nor a bot's play. */
export class HarnessError extends Error {}

/** One chunk failed. Others may still be played. */
export class WorkerError extends HarnessError {}

/** The wall clock stopped a bot's code. That depends on the machine, so it must never decide a grade. */
export class OvertimeError extends HarnessError {}
