import type { Entry } from "../entries.ts";
import type { LayoutName } from "../layout-names.ts";
import type { Submission } from "../submission.ts";

/** The way in which one platform names the files of a class. */
export interface Layout {
  readonly name: LayoutName;
  /** As in "a Canvas download". */
  readonly description: string;
  /** How its names tell that work is late, if they do. */
  readonly lateness?: "by the time" | "by a mark";
  /** Set if the platform takes feedback back: why an attempt may have no path for it. */
  readonly whyNoFeedback?: string;
  /** Those of a download's entries that are named in this way. */
  claim(entries: readonly Entry[]): readonly Entry[];
  /** It is given only entries that it claimed, sorted by path. */
  read(entries: readonly Entry[]): Submission[] | Promise<Submission[]>;
}
