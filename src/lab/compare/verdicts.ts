import { figure, listed, plural } from "../../base/wording.ts";
import type { Measure } from "../../game/contract.ts";
import { ALPHA, type Comparison } from "./comparisons.ts";
import type { Pairing } from "./pairing.ts";

/** How to say that a metric is higher, and lower, by some amount. */
const PHRASES: Readonly<Record<string, Measure["say"]>> = {
  reward: (amount, higher) => `earns ${amount} ${higher ? "more" : "less"} reward`,
  seconds: (amount, higher) => `is ${amount} s ${higher ? "slower" : "faster"} where both win`,
};

/** The errors in the bots' own code, and then a few sentences for each pairing on each scope. */
export function verdicts(comparisons: readonly Comparison[]): string[] {
  const pairings = new Set(comparisons.map(({ pairing }) => pairing));
  return [...new Set([...pairings].flatMap(describeErrors)), ...describeComparisons(comparisons)];
}

function describeErrors(pairing: Pairing): string[] {
  const { episodes, error } = pairing.totals([...pairing.byLevel.keys()]);
  return [
    ...(error.own > 0 ? [describeErrorCount(pairing.bot, error.own, episodes)] : []),
    ...(error.baseline > 0 ? [describeErrorCount(pairing.baseline, error.baseline, episodes)] : []),
  ];
}

export function describeErrorCount(bot: string, errors: number, episodes: number): string {
  return `The code of ${bot} failed in ${errors} of ${plural(episodes, "episode")}, which count as losses.`;
}

/** Each difference that is claimed is one significant row, and is said of that row's scope. */
export function describeComparisons(comparisons: readonly Comparison[]): string[] {
  const groups: Comparison[][] = [];
  for (const comparison of comparisons) {
    const [last] = groups.at(-1) ?? [];
    const isSame = last?.pairing === comparison.pairing && last.scope.name === comparison.scope.name;
    if (isSame && comparison.metric !== "win") groups.at(-1)!.push(comparison);
    else groups.push([comparison]);
  }
  return groups.map(([wins, ...others]) => {
    if (wins!.metric !== "win") return `On ${wins!.scope.name}, ${describeMeasure(wins!)}${describeTimeouts(wins!)}`;
    const clauses = others.filter(({ significant }) => significant).map(describeGain);
    const rest = clauses.length > 0 ? `${describeTimeouts(wins!)} It ${listed(clauses)}.` : "";
    return `On ${wins!.scope.name}, ${describeWins(wins!)}${rest}`;
  });
}

/** As in "a wins 78% against 0% for b". */
export function describeWinRates(pairing: Pairing, levels: readonly string[] = [...pairing.byLevel.keys()]): string {
  const { episodes, win } = pairing.totals(levels);
  const rate = (wins: number): string => `${figure((100 * wins) / episodes, 1)}%`;
  return `${pairing.bot} wins ${rate(win.own)} against ${rate(win.baseline)} for ${pairing.baseline}`;
}

function describeWins({ difference, low, high, p, pairing, scope, significant, unit, units }: Comparison): string {
  const rates = describeWinRates(pairing, scope.levels);
  if (significant) {
    const [amount, range] = estimateWords(100 * difference, 100 * low, 100 * high);
    return `${rates}: ${difference > 0 ? "+" : ""}${amount} points (95% interval ${range}).`;
  }
  const missable = figure(Math.max(-low, high) * 100);
  const sample = plural(units, unit === "level" ? "level" : "seed");
  return `${rates}: no detectable difference${p < ALPHA ? " once all the tests are allowed for" : ""}, though ${sample} could have missed one of up to ${missable} points.`;
}

function describeMeasure(comparison: Comparison): string {
  const { high, low, metric, p, pairing, significant, unit, units } = comparison;
  if (significant) return `against ${pairing.baseline}, ${pairing.bot} ${describeGain(comparison)}.`;
  const missable = Math.max(-low, high);
  const sample = plural(units, unit === "level" ? "level" : "seed");
  const though = Number.isFinite(missable)
    ? `, though ${sample} could have missed one of up to ${figure(missable, 2)}`
    : "";
  return `${pairing.bot} and ${pairing.baseline} have no detectable difference in ${metric}${p < ALPHA ? " once all the tests are allowed for" : ""}${though}.`;
}

/** A bot that hides until time runs out may lose less of everything, so that is said first. */
function describeTimeouts({ pairing, scope }: Comparison): string {
  const { episodes, timeout } = pairing.totals(scope.levels);
  if (Math.abs(timeout.own - timeout.baseline) < episodes / 20) return "";
  return ` It runs out of time in ${timeout.own} of ${plural(episodes, "episode")}, against ${timeout.baseline}.`;
}

function describeGain({ difference, low, high, metric, pairing }: Comparison): string {
  const isHigher = difference > 0;
  const [amount, range] = isHigher ? estimateWords(difference, low, high) : estimateWords(-difference, -high, -low);
  const say = PHRASES[metric] ?? pairing.format.measures[metric]!.say;
  const phrase = say?.(amount, isHigher) ?? `has a mean ${metric} that is ${amount} ${isHigher ? "higher" : "lower"}`;
  return `${phrase} (${range})`;
}

/** An estimate and its interval, to the same places, so that it never seems to lie outside. A narrow one gets more. */
export function estimateWords(value: number, low: number, high: number): [estimate: string, interval: string] {
  const smallest = Math.min(...[value, low, high].map(Math.abs));
  const usual = smallest >= 10 ? 0 : Math.abs(value) >= 1 ? 1 : 2;
  const decimals = low < high && figure(low, usual) === figure(high, usual) ? 2 : usual;
  return [figure(value, decimals), `${figure(low, decimals)} to ${figure(high, decimals)}`];
}

/** Whether wins or reward are significantly lower in any of these. */
export function hasDropped(comparisons: readonly Comparison[]): boolean {
  return comparisons.some(
    ({ metric, significant, difference }) => significant && difference < 0 && (metric === "win" || metric === "reward"),
  );
}
