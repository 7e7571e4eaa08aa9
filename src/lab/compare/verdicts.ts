import { csvLines, rounded } from "../../batch/csv.ts";
import { figure, listed, plural, signed } from "../../formats/wording.ts";
import type { Comparison, Metric } from "./pairing.ts";

/** How to say that a metric is higher, and lower, by some amount. */
const PHRASES: Readonly<Record<Exclude<Metric, "win">, (amount: string, higher: boolean) => string>> = {
  health: (amount, higher) => `ends with ${amount} ${higher ? "more" : "less"} health`,
  items: (amount, higher) => `finds ${amount} ${higher ? "more" : "fewer"} items`,
  reward: (amount, higher) => `earns ${amount} ${higher ? "more" : "less"} reward`,
  seconds: (amount, higher) => `is ${amount} s ${higher ? "slower" : "faster"} where both win`,
};

/** A sentence or two for each pairing on each scope. */
export function verdicts(comparisons: readonly Comparison[]): string[] {
  const groups: Comparison[][] = [];
  for (const comparison of comparisons) {
    if (comparison.metric === "win") groups.push([comparison]);
    else groups.at(-1)!.push(comparison);
  }
  return groups.map(([wins, ...others]) => {
    const clauses = others
      .filter(({ significant }) => significant)
      .map(
        (other) =>
          `${PHRASES[other.metric as keyof typeof PHRASES](figure(Math.abs(other.difference)), other.difference > 0)} (${range(other)})`,
      );
    return `On ${wins!.scope}, ${winVerdict(wins!)}${clauses.length > 0 ? ` It ${listed(clauses)}.` : ""}`;
  });
}

function winVerdict(wins: Comparison): string {
  const { difference, low, high, pairing, significant, unit, units } = wins;
  if (significant) {
    const direction = difference > 0 ? "more" : "less";
    return `${pairing.bot} wins ${figure(Math.abs(difference) * 100)} points ${direction} often than ${pairing.baseline}, ${range(wins, 100)}.`;
  }
  const missable = figure(Math.min(1, Math.max(-low, high)) * 100);
  const seen = difference === 0 ? "" : ` (${signed(difference * 100)} points here)`;
  const sample = plural(units, unit === "level" ? "level" : "seed");
  return `${pairing.bot} shows no detectable difference in wins from ${pairing.baseline}${seen}; ${sample} could have missed one of up to ${missable} points.`;
}

/** The interval, counted in the direction of the difference. */
function range({ difference, low, high }: Comparison, scale = 1): string {
  const [from, to] = difference > 0 ? [low, high] : [-high, -low];
  // A narrow interval gets the digits that it takes to have two ends.
  const decimals = figure(from * scale) === figure(to * scale) ? 2 : undefined;
  return `${figure(from * scale, decimals)} to ${figure(to * scale, decimals)}`;
}

/** Whether wins or reward are significantly higher (1) or lower (-1) in any of these. */
export function moves(comparisons: readonly Comparison[], sign: 1 | -1): boolean {
  return comparisons.some(
    ({ metric, significant, difference }) =>
      significant && Math.sign(difference) === sign && (metric === "win" || metric === "reward"),
  );
}

export function isBetter(comparisons: readonly Comparison[]): boolean {
  return moves(comparisons, 1) && !moves(comparisons, -1);
}

export function comparisonsCsv(
  comparisons: readonly Comparison[],
  seedsOf: (comparison: Comparison) => string,
): string {
  const header = [
    "bot",
    "baseline",
    "level",
    "seeds",
    "metric",
    "unit",
    "units",
    "difference",
    "low",
    "high",
    "test",
    "p",
    "p_holm",
    "significant",
  ];
  const rows = comparisons.map((one) => [
    one.pairing.bot,
    one.pairing.baseline,
    one.scope,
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
