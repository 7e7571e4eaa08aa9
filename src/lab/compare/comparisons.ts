import { csvLines, rounded } from "../../run/csv.ts";
import { holm } from "../../stats/holm.ts";
import { Moments } from "../../stats/moments.ts";
import { cautiousT, compareMeans, compareRates, type Estimate } from "../../stats/paired.ts";
import { type Goal, GOALS, type Pairing } from "./pairing.ts";
import { type Scope, scopesOf, wholeScope } from "./scopes.ts";

export const ALPHA = 0.05;

/** A pairing whose bot may be called better than its baseline, over all their levels together. */
export interface Challenge {
  /** It must keep its differences by seed. */
  readonly pairing: Pairing;
  /** What it may be better at. */
  readonly goals: readonly Goal[];
  /** How far one episode's reward can move. */
  readonly rewardRange: number;
}

interface Tested extends Estimate {
  readonly pairing: Pairing;
  readonly scope: Scope;
  readonly metric: string;
  readonly unit: "episode" | "seed" | "level";
  readonly units: number;
  readonly test: "exact McNemar" | "paired t" | "sign test" | "cautious t";
}

export interface Comparison extends Tested {
  readonly adjustedP: number;
  /** Every verdict rests on this, and none on the interval. */
  readonly significant: boolean;
}

/** Tests every metric of every pairing on every scope, as one family. A challenge is also tested on its levels as a whole. */
export function compareAll(
  pairings: readonly Pairing[],
  metrics?: readonly string[],
  challenge?: Challenge,
  givenScopes?: readonly Scope[],
): Comparison[] {
  const tested = pairings.flatMap((pairing) => {
    const levels = [...pairing.byLevel.keys()];
    const scopes = givenScopes ?? scopesOf(levels);
    const own = challenge?.pairing === pairing ? challenge : undefined;
    const rows = scopes.flatMap((scope) =>
      (metrics ?? pairing.metrics).flatMap((metric) => test(pairing, scope, metric, own) ?? []),
    );
    const lacksWhole = own && scopes.every((scope) => scope.levels.length < levels.length);
    return lacksWhole
      ? [
          ...rows,
          ...GOALS.filter((goal) => metrics?.includes(goal) ?? true).flatMap(
            (goal) => testBySeed(own, wholeScope(levels), goal) ?? [],
          ),
        ]
      : rows;
  });
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((one, index) => ({ ...one, adjustedP: adjusted[index]!, significant: adjusted[index]! < ALPHA }));
}

/**
 * The row that shows the challenger to be better, if there is one. It is a row over all the levels, since a gain on one
 * may be lost on another. More reward does not count with fewer wins.
 */
export function proofOf({ pairing, goals }: Challenge, comparisons: readonly Comparison[]): Comparison | undefined {
  const whole = comparisons.filter(
    (one) => one.pairing === pairing && one.scope.levels.length === pairing.byLevel.size,
  );
  if (whole.some(({ metric, difference }) => metric === "win" && difference < 0)) return undefined;
  return whole.find(
    ({ metric, difference, significant }) => significant && difference > 0 && goals.some((goal) => goal === metric),
  );
}

function test(pairing: Pairing, scope: Scope, metric: string, challenge?: Challenge): Tested | undefined {
  const levels = scope.levels.map((level) => pairing.differencesOn(level, metric));
  const differences =
    levels.length > 1 ? Moments.of(levels.filter(({ count }) => count > 0).map(({ mean }) => mean)) : levels[0]!;
  const about = {
    pairing,
    scope,
    metric,
    unit: levels.length > 1 ? "level" : pairing.format.hasSeatColumn ? "seed" : "episode",
    units: differences.count,
  } as const;
  const rates = (): Estimate => compareRates(pairing.totals(scope.levels).counts);
  if (metric === "win" && (about.unit === "episode" || (about.unit === "seed" && differences.count < 2)))
    return { ...about, test: "exact McNemar", ...rates() };
  if (differences.count < 2) return undefined;
  const goal = scope.levels.length === pairing.byLevel.size && challenge?.goals.find((one) => one === metric);
  if (goal) {
    const cautious = { ...about, ...testCautiously(challenge!, scope, goal, differences) };
    const bySeed =
      levels.length > 1 && pairing.bySeed!.size >= levels.length ? testBySeed(challenge!, scope, goal)! : cautious;
    return bySeed.p > cautious.p ? bySeed : cautious;
  }
  const estimate = compareMeans(differences);
  // Levels that all agree say little of how far off a rate may be, so that comes from the episodes.
  const { low, high } = metric === "win" && estimate.test === "sign test" ? rates() : estimate;
  const limit = metric === "win" ? 1 : Infinity;
  return { ...about, ...estimate, low: Math.max(-limit, low), high: Math.min(limit, high) };
}

/** One seed may bring the same luck to every level, which a test with the level or the episode as its unit would count many times. */
function testBySeed(challenge: Challenge, scope: Scope, goal: Goal): Tested | undefined {
  const { pairing } = challenge;
  const differences = Moments.of([...pairing.bySeed!.values()].map((sums) => sums[goal] / sums.episodes));
  if (differences.count < 2) return undefined;
  return {
    pairing,
    scope,
    metric: goal,
    unit: "seed",
    units: differences.count,
    ...testCautiously(challenge, scope, goal, differences),
  };
}

/** Allows for one more episode, as far from the rest as an episode can be. */
function testCautiously(
  { pairing, rewardRange }: Challenge,
  scope: Scope,
  goal: Goal,
  differences: Moments,
): Estimate & Pick<Tested, "test"> {
  const episodesInUnit = pairing.totals(scope.levels).episodes / differences.count;
  const limit = goal === "win" ? 1 : rewardRange;
  const { low, high, ...rest } = cautiousT(differences, limit / episodesInUnit);
  return { test: "cautious t", ...rest, low: Math.max(-limit, low), high: Math.min(limit, high) };
}

export function comparisonsCsv(
  comparisons: readonly Comparison[],
  seedsOf: (comparison: Comparison) => string,
): string {
  const header = "bot,baseline,level,seeds,metric,unit,units,difference,low,high,test,p,p_holm,significant".split(",");
  const rows = comparisons.map((one) => [
    one.pairing.bot,
    one.pairing.baseline,
    one.scope.name,
    seedsOf(one),
    one.metric,
    one.unit,
    one.units,
    ...[one.difference, one.low, one.high].map(rounded),
    one.test,
    ...[one.p, one.adjustedP].map(rounded),
    Number(one.significant),
  ]);
  return csvLines([header, ...rows]);
}
