// The format of what a `Recorder` saves.
import type { SavedAgent } from "./agent.ts";
import type { Value } from "./blackboard.ts";
import type { TreeData } from "./tree-data.ts";

export const RECORDING_FORMAT = "btlab recording";

/** A node is "unfinished" if it threw, or was still being ticked when the recording was saved. */
export const EVENTS = ["success", "failure", "running", "halted", "unfinished"] as const;
export type EventName = (typeof EVENTS)[number];

export interface Recording {
  readonly format: typeof RECORDING_FORMAT;
  readonly version: 1;
  readonly name?: string;
  readonly tickSeconds?: number;
  /** Missing if the agent has not been ticked. */
  readonly tree?: TreeData;
  readonly parts: readonly RecordedPart[];
}

/** Some ticks in a row. It needs no earlier part, so the oldest can be dropped. */
export interface RecordedPart {
  /** How many ticks the agent had had before it. */
  readonly firstTick: number;
  /** Set if the host halted, reset or restored the agent just before it, or the last tick threw. */
  readonly isAfterBreak: boolean;
  /** The agent before it, without the progress of the host's leaves. Missing if that was not plain data. */
  readonly from?: SavedAgent;
  /** Each different list of events that a tick had. An event is its node's index times the number of `EVENTS`, plus its place in those. */
  readonly patterns: number[][];
  /** For each tick: the agent's clock, and its pattern. */
  readonly times: number[];
  readonly ticks: number[];
  /** The random numbers that were drawn, but for those of the host's leaves. */
  readonly draws: number[];
  /** Each key that had a new value at the end of a tick. In the first tick, that is every key. */
  readonly writes: [tick: number, key: string, value: Value][];
}

export function eventOf(code: number): { index: number; what: EventName } {
  return { index: Math.floor(code / EVENTS.length), what: EVENTS[code % EVENTS.length]! };
}
