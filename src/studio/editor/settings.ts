import type { MatchupData } from "../../game/matchup.ts";
import type { Draft } from "./draft.ts";

/** What a studio page is made with. */
export interface StudioSettings {
  readonly fileName: string;
  readonly text: string;
  /** Missing from a page with no server behind it. */
  readonly served?: {
    /** A hash of the file's path. */
    readonly fileId: string;
    /** A hash of the file's text. */
    readonly version: string;
    readonly drafts: readonly Draft[];
  };
  readonly role: string;
  readonly matchups: readonly MatchupData[];
  /** The source of the thread that plays the seeds. */
  readonly workerCode: string;
}

/** What the server answers to a save: the file as it now is on disk. */
export interface OnDisk {
  readonly text: string;
  readonly version: string;
}

export const SCORED_SEEDS = 50;
