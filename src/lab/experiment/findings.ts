import type { Scope } from "../compare/scopes.ts";
import type { Summary } from "../summary.ts";
import type { Details } from "./details.ts";
import type { Contender, Experiment } from "./load-experiment.ts";

/** How many of the levels, from the first, the report draws room by room. */
export const MAPPED_LEVELS = 4;

/** What an experiment found, in a size that does not grow with its episodes. */
export interface Findings {
  readonly experiment: Experiment;
  readonly scopes: readonly Scope[];
  readonly summary: Summary;
  /** By the bot's name. */
  readonly details: ReadonlyMap<string, Details>;
  /** Best first: by wins over all levels, then by reward. */
  readonly ranked: readonly Contender[];
  readonly verdicts: readonly string[];
}
