import type { LevelReport } from "../../game/extras.ts";
import type { Comparison } from "../compare/comparisons.ts";
import type { Scope } from "../compare/scopes.ts";
import type { Summary } from "../summary.ts";
import type { Details } from "./details.ts";
import type { Contender } from "./grid.ts";
import type { Experiment } from "./load-experiment.ts";

/** What an experiment found, in a size that does not grow with its episodes. */
export interface Findings {
  readonly experiment: Experiment;
  readonly scopes: readonly Scope[];
  readonly summary: Summary;
  /** By the bot's name. */
  readonly details: ReadonlyMap<string, Details>;
  /** The game's own figures, for the first few levels. */
  readonly levelReports: ReadonlyMap<string, LevelReport>;
  /** Best first: by wins over all levels, then by reward. */
  readonly ranked: readonly Contender[];
  /** The tests on the experiment's own seeds. A sequential one has none. */
  readonly comparisons: readonly Comparison[];
  /** What it found, in a few sentences. */
  readonly answer: readonly string[];
  readonly verdicts: readonly string[];
}
