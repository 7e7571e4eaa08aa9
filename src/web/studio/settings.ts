import type { Level } from "../../game/level.ts";

/** What a studio page is made with. */
export interface StudioSettings {
  readonly fileName: string;
  readonly text: string;
  /** Stands for the file as it is on disk. A page with no server behind it has none. */
  readonly version?: string;
  readonly levels: readonly Level[];
  /** The source of the thread that plays the seeds. */
  readonly workerCode: string;
}

/** What the server answers to a save: the file as it now is on disk. */
export interface OnDisk {
  readonly text: string;
  readonly version: string;
}

export const SCORED_SEEDS = 50;
