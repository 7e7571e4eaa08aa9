import type { Request, Result } from "../game/play.ts";

/** Episodes that one thread plays in turn. */
export interface Chunk {
  readonly requests: readonly Request[];
  /** No episode is started once the chunk has used this much processor time. */
  readonly cpuLimitSeconds?: number;
}

export interface PlayedChunk {
  /** Fewer than the requests, if time ran out. */
  readonly results: Result[];
  readonly cpuSeconds: number;
  /** Why the request after the last result could not be finished, if its code had to be stopped. */
  readonly stopped?: string;
}

/** Somewhere that chunks of episodes get played. */
export interface Executor {
  /** How many chunks it can play at once. */
  readonly capacity: number;
  /** The signal withdraws a chunk that is no longer wanted. */
  play(chunk: Chunk, signal?: AbortSignal): Promise<PlayedChunk>;
  close(): Promise<void>;
}

/** Something went wrong that is neither the user's input nor a bot's play. */
export class HarnessError extends Error {}

/** One batch failed. Others may still be played. */
export class WorkerError extends HarnessError {}

/** A bot took too long. That depends on the machine, so it is never a row, and never decides a grade. */
export class OvertimeError extends WorkerError {
  /** The message without the episode, whose level and seed may be secret. */
  readonly reason: string;

  constructor(reason: string, episode?: string) {
    super(episode === undefined ? reason : `${episode}: ${reason}`);
    this.reason = reason;
  }
}

/** The user pressed Ctrl-C. */
export class Interrupted extends Error {}
