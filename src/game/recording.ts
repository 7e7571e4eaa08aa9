import type { Status } from "../tree/status.ts";

type Call = readonly [method: string, first: number | null, second: number | null];

/** What one start, tick or halt of a bot's own code asked of the game, and how it ended. */
export interface Turn {
  readonly calls: Call[];
  status?: Status;
  error?: string;
}

/** Enough to play a bot's episode again without its code. */
export type Recording = Turn[];
