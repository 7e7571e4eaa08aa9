import type { Status } from "../tree/status.ts";

/** How a bot's code calls the game. The answer is a number, or JSON. */
export type HostCall = (method: string, first: number, second: number) => number | string;

/** Runs a bot's own leaves: its code, or a recording of what that did. */
export interface LeafRunner {
  /** Comes before the first tick or halt. */
  start(host: HostCall): void;
  /** `now` is the same throughout one tick of the game. */
  tick(leaf: number, now: number): Status;
  halt(leaf: number): void;
}
