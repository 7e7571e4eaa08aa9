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
