import type { Result } from "../game/play.ts";
import type { Chunk } from "./chunk.ts";

export interface PlayedChunk {
  /** Fewer than the requests, if time ran out. */
  readonly results: Result[];
  readonly cpuSeconds: number;
  /** Why the request after the last result could not be finished, if it could not. */
  readonly stopped?: { readonly by: "overtime" | "game"; readonly reason: string };
}

/** Somewhere that chunks of episodes get played. */
export interface Executor {
  /** How many chunks it can play at once. */
  readonly capacity: number;
  /** Set while it has yet to start, which takes longer than a few episodes do. */
  readonly isCold?: boolean;
  /** The signal withdraws a chunk that is no longer wanted. */
  play(chunk: Chunk, signal?: AbortSignal): Promise<PlayedChunk>;
  close(): Promise<void>;
}
