import type { Level, Match } from "./contract.ts";
import type { Replay, ReplayAgent } from "./replay.ts";

/** How `replay` and `studio` show a game. Without one they show its live tree and its measures. */
export interface View<Own extends Level = Level, Playing = Match, Frame = unknown> {
  /** A copy of what there is to draw. It is taken before each step, after the turn of any `player`, and at the end. */
  frame(match: Playing): Frame;
  /** Draws on the whole canvas, which has been cleared. */
  draw(pen: CanvasRenderingContext2D, scene: Scene<Own, Frame>): void;
  /** In place of the measures, above the picture. */
  gauges?(frame: Frame, level: Own): readonly Gauge[];
  /** Figures of a frame, by name, for the table of ticks. It has the measures anyway. */
  columns?(frame: Frame): Readonly<Record<string, number | string | undefined>>;
  /** Controls of the game's own, by their labels: a choice from a list, or a switch with its key. */
  readonly settings?: Readonly<Record<string, { readonly choices: readonly string[] } | { readonly key: string }>>;
  /** By an event's type, its mark on the timeline. The legend calls it by its `label`, or else by the type. */
  readonly marks?: Readonly<
    Record<string, { readonly sign: string; readonly tone: "good" | "notable" | "bad"; readonly label?: string }>
  >;
  /** What else is drawn and needs a word, such as "dashed line: the aim". A function can leave out what an episode lacks. */
  readonly legend?: readonly string[] | Legend<Own, Frame>["of"];
  /** By id, agents to list even if they are never spawned. */
  others?(level: Own, seed: number): readonly ReplayAgent[];
  /** The id of the agent that is at this pixel, if any. */
  otherAt?(scene: Scene<Own, Frame>, x: number, y: number): number | undefined;
  /** Why an agent has no tick in this frame, such as "It is asleep." */
  whyIdle?(replay: Replay<Own, Frame>, frame: Frame, id: number): string;
  /** A few lines on why an episode ended as it did. */
  explain?(replay: Replay<Own, Frame>): string[];
}

/** As a method, so that any game's view counts as a plain `View`. */
interface Legend<Own extends Level, Frame> {
  of(replay: Replay<Own, Frame>): readonly string[];
}

export interface Scene<Own extends Level = Level, Frame = unknown> {
  readonly replay: Replay<Own, Frame>;
  readonly frame: Frame;
  /** In ticks, with a fraction while it plays. */
  readonly time: number;
  /** The canvas's, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly settings: Readonly<Record<string, string | boolean>>;
  /** The id of the agent whose tree is on show. */
  readonly chosen: number | undefined;
}

export interface Gauge {
  readonly label: string;
  readonly text: string;
  /** Adds a bar that is this full, from 0 to 1. */
  readonly share?: number;
}
