import { comparedMeasuresOf, type Row, type RowFormat } from "../../game/row.ts";
import { Moments } from "../../stats/moments.ts";
import type { PairCounts } from "../../stats/paired.ts";

/** The columns on which two bots are compared. */
export function metricsOf(format: RowFormat): [string, ...string[]] {
  return ["win", ...comparedMeasuresOf(format), "reward", "seconds"];
}

/** What a bot can be called better at. */
export const GOALS = ["win", "reward"] as const;
export type Goal = (typeof GOALS)[number];

/** A count for the bot, and one for its baseline. */
export interface Tally {
  own: number;
  baseline: number;
}

export interface LevelPairs {
  readonly counts: PairCounts;
  /** By metric. Where a seed is played in several seats, each seed has its own, since its episodes share their luck. */
  readonly differences: Map<number, Readonly<Record<string, Moments>>>;
  readonly error: Tally;
  readonly timeout: Tally;
}

/** One bot against a baseline, over episodes with the same level and seed. */
export class Pairing {
  readonly bot: string;
  readonly baseline: string;
  readonly format: RowFormat;
  readonly metrics: readonly string[];
  readonly byLevel = new Map<string, LevelPairs>();
  /** For each seed, the sums of the differences over the levels. Without it, memory is flat in the number of episodes. */
  readonly bySeed: Map<number, Record<Goal | "episodes", number>> | undefined;

  constructor(format: RowFormat, bot: string, baseline: string, { bySeed = false } = {}) {
    this.format = format;
    this.metrics = metricsOf(format);
    this.bot = bot;
    this.baseline = baseline;
    this.bySeed = bySeed ? new Map() : undefined;
  }

  add(baseline: Row, own: Row): void {
    if (!this.byLevel.has(own.level)) this.byLevel.set(own.level, noPairs());
    const pairs = this.byLevel.get(own.level)!;
    pairs.counts[own.win ? (baseline.win ? "both" : "gained") : baseline.win ? "lost" : "neither"]++;
    for (const outcome of ["error", "timeout"] as const) {
      pairs[outcome].own += Number(own.outcome === outcome);
      pairs[outcome].baseline += Number(baseline.outcome === outcome);
    }
    const unit = this.format.hasSeatColumn ? own.seed : 0;
    if (!pairs.differences.has(unit))
      pairs.differences.set(unit, Object.fromEntries(this.metrics.map((metric) => [metric, new Moments()])));
    for (const metric of this.metrics) {
      // Time counts only where both won, or dying early would look fast.
      if (metric !== "seconds" || (own.win && baseline.win))
        pairs.differences.get(unit)![metric]!.add(own[metric]! - baseline[metric]!);
    }
    if (!this.bySeed) return;
    const sums = this.bySeed.get(own.seed) ?? { win: 0, reward: 0, episodes: 0 };
    for (const goal of GOALS) sums[goal] += own[goal] - baseline[goal];
    sums.episodes++;
    this.bySeed.set(own.seed, sums);
  }

  /** One for each seed of the level. */
  differencesOn(level: string, metric: string): Moments {
    const units = Array.from(this.byLevel.get(level)!.differences.values(), (unit) => unit[metric]!);
    return this.format.hasSeatColumn
      ? Moments.of(units.flatMap(({ count, mean }) => (count > 0 ? mean : [])))
      : units[0]!;
  }

  /** The counts over some of its levels. */
  totals(levels: readonly string[]): Totals {
    const sum = (of: (pairs: LevelPairs) => number): number =>
      levels.reduce((total, level) => total + of(this.byLevel.get(level)!), 0);
    const [both, gained, lost, neither] = (["both", "gained", "lost", "neither"] as const).map((cell) =>
      sum(({ counts }) => counts[cell]),
    ) as [number, number, number, number];
    const tally = (outcome: "error" | "timeout"): Tally => ({
      own: sum((pairs) => pairs[outcome].own),
      baseline: sum((pairs) => pairs[outcome].baseline),
    });
    return {
      counts: { both, gained, lost, neither },
      episodes: both + gained + lost + neither,
      win: { own: both + gained, baseline: both + lost },
      error: tally("error"),
      timeout: tally("timeout"),
    };
  }
}

export interface Totals extends Readonly<Record<"win" | "error" | "timeout", Tally>> {
  readonly counts: PairCounts;
  readonly episodes: number;
}

function noPairs(): LevelPairs {
  return {
    counts: { both: 0, gained: 0, lost: 0, neither: 0 },
    differences: new Map(),
    error: { own: 0, baseline: 0 },
    timeout: { own: 0, baseline: 0 },
  };
}
