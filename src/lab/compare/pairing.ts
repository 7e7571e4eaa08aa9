import type { Row } from "../../game/row.ts";
import { holm } from "../../stats/holm.ts";
import { Moments } from "../../stats/moments.ts";
import { compareRates, type Estimate, type PairCounts, pairedT } from "../../stats/paired.ts";
import { type Scope, scopesOf } from "./scopes.ts";

export const METRICS = ["win", "health", "items", "reward", "seconds"] as const;
export type Metric = (typeof METRICS)[number];
export type Scores = Pick<Row, Metric>;

const ALPHA = 0.05;

interface LevelPairs {
  readonly counts: PairCounts;
  readonly differences: Readonly<Record<Metric, Moments>>;
}

/** One bot against a baseline, over episodes with the same level and seed. Its memory is flat in their number. */
export class Pairing {
  readonly bot: string;
  readonly baseline: string;
  readonly byLevel = new Map<string, LevelPairs>();

  constructor(bot: string, baseline: string) {
    this.bot = bot;
    this.baseline = baseline;
  }

  add(level: string, baseline: Scores, own: Scores): void {
    if (!this.byLevel.has(level)) {
      const differences = Object.fromEntries(METRICS.map((metric) => [metric, new Moments()])) as Record<
        Metric,
        Moments
      >;
      this.byLevel.set(level, { counts: { both: 0, gained: 0, lost: 0, neither: 0 }, differences });
    }
    const { counts, differences } = this.byLevel.get(level)!;
    counts[own.win ? (baseline.win ? "both" : "gained") : baseline.win ? "lost" : "neither"]++;
    for (const metric of METRICS) {
      // Time counts only where both won, or dying early would look fast.
      if (metric !== "seconds" || (own.win && baseline.win)) differences[metric].add(own[metric] - baseline[metric]);
    }
  }
}

interface Tested extends Estimate {
  readonly pairing: Pairing;
  readonly scope: string;
  readonly metric: Metric;
  readonly unit: "episode" | "level";
  readonly units: number;
  readonly test: "exact McNemar" | "paired t";
}

export interface Comparison extends Tested {
  readonly adjustedP: number;
  /** Every verdict rests on this, and none on the interval. */
  readonly significant: boolean;
}

/** Tests every metric of every pairing on every scope, as one family. */
export function compareAll(pairings: readonly Pairing[], metrics: readonly Metric[] = METRICS): Comparison[] {
  const tested = pairings.flatMap((pairing) =>
    scopesOf([...pairing.byLevel.keys()]).flatMap((scope) =>
      metrics.flatMap((metric) => test(pairing, scope, metric) ?? []),
    ),
  );
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((one, index) => ({ ...one, adjustedP: adjusted[index]!, significant: adjusted[index]! < ALPHA }));
}

function test(pairing: Pairing, scope: Scope, metric: Metric): Tested | undefined {
  const levels = scope.levels.map((level) => pairing.byLevel.get(level)!);
  const about = { pairing, scope: scope.name, metric, unit: levels.length > 1 ? "level" : "episode" } as const;
  const differences = levels.length > 1 ? levelMeans(levels, metric) : levels[0]!.differences[metric];
  const units = differences.count;
  if (metric === "win" && levels.length === 1)
    return { ...about, units, test: "exact McNemar", ...compareRates(levels[0]!.counts) };
  if (units < 2) return undefined;
  const estimate = pairedT(differences);
  // Levels that all agree give t no width, which would claim that nothing could have been missed.
  const widened = metric === "win" && differences.standardError === 0 ? compareRates(pooled(levels)) : estimate;
  return { ...about, units, test: "paired t", ...estimate, low: widened.low, high: widened.high };
}

function levelMeans(levels: readonly LevelPairs[], metric: Metric): Moments {
  const means = new Moments();
  for (const { differences } of levels) if (differences[metric].count > 0) means.add(differences[metric].mean);
  return means;
}

function pooled(levels: readonly LevelPairs[]): PairCounts {
  const total = (cell: keyof PairCounts): number => levels.reduce((sum, { counts }) => sum + counts[cell], 0);
  return { both: total("both"), gained: total("gained"), lost: total("lost"), neither: total("neither") };
}
