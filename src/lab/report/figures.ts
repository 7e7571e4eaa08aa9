import { slug } from "../../base/wording.ts";
import type { Figure } from "../../game/extras.ts";
import { Counts } from "../../stats/counts.ts";
import type { Scope } from "../compare/scopes.ts";
import type { Findings } from "../experiment/findings.ts";
import { type Difference, differencesChart, type Distribution, histograms, rankingChart } from "./charts.ts";

/** These keep the page legible, and small, however large the experiment. The CSV files hold everything. */
export const MAX_RANKED = 30;
export const MAX_FEATURED = 6;
export const SCOPES_PER_CHART = 3;
const MAX_ROWS = 6;
const TIME_BINS = 40;

/** The names of the best bots, with the baseline among them. */
export function leaders({ experiment, ranked }: Findings, count: number): string[] {
  const baseline = experiment.contenders[0]!;
  const others = ranked.filter((contender) => contender !== baseline).slice(0, count - 1);
  return ranked.filter((contender) => contender === baseline || others.includes(contender)).map(({ bot }) => bot.name);
}

/** A figure for each row of scopes that fits across the page. */
export function perRow<Panel>(
  { scopes }: { readonly scopes: readonly Panel[] },
  name: string,
  caption: string,
  draw: (row: readonly Panel[]) => string | undefined,
): Figure[] {
  return Array.from({ length: Math.min(MAX_ROWS, Math.ceil(scopes.length / SCOPES_PER_CHART)) }).flatMap((_, index) => {
    const svg = draw(scopes.slice(index * SCOPES_PER_CHART, (index + 1) * SCOPES_PER_CHART));
    return svg ? { name: index === 0 ? name : `${name}-${index + 1}`, caption, svg } : [];
  });
}

/** Each contrast's difference in the primary measure, the best bots' first. */
export function differenceFigures(findings: Findings): Figure[] {
  const { comparisons, experiment, ranked } = findings;
  const { measure = "win" } = experiment;
  const [what, scale] = measure === "win" ? ["wins", 100] : [measure, 1];
  const places = new Map(ranked.map(({ bot }, place) => [bot.name, place]));
  const pairings = [...new Set(comparisons.map(({ pairing }) => pairing))];
  const shown = new Set(pairings.toSorted((a, b) => places.get(a.bot)! - places.get(b.bot)!).slice(0, MAX_RANKED));
  const against = experiment.namedContrasts ? "" : `, against ${experiment.contenders[0]!.bot.name}`;
  const which = shown.size < pairings.length ? ` These are ${shown.size} of ${pairings.length} contrasts.` : "";
  const caption = `Differences in ${what}${against}, with 95% intervals. Grey ones are not detectable once all the tests are allowed for.${which}`;
  return perRow(findings, "differences", caption, (scopes) => {
    const rows = comparisons
      .filter(
        ({ metric, pairing, scope }) =>
          metric === measure && shown.has(pairing) && scopes.some(({ name }) => name === scope.name),
      )
      .map(({ difference, high, low, pairing, scope, significant }): Difference => ({
        label: experiment.namedContrasts ? `${pairing.bot}, against ${pairing.baseline}` : pairing.bot,
        scope: scope.name,
        difference: scale * difference,
        low: scale * low,
        high: scale * high,
        significant,
      }));
    return rows.length > 0 ? differencesChart(rows, measure === "win" ? "wins, in points" : what) : undefined;
  });
}

export function rankingFigures(findings: Findings): Figure[] {
  const { experiment, summary } = findings;
  const bots = leaders(findings, MAX_RANKED);
  return perRow(
    findings,
    "ranking",
    `Share of episodes won, with its 95% interval.${experiment.namedContrasts ? "" : " The baseline is grey."}`,
    (scopes) => {
      const standings = bots.flatMap((bot) => scopes.map(({ name, levels }) => summary.over(bot, levels, name)));
      return rankingChart(
        standings,
        bots,
        scopes.map(({ name }) => name),
        experiment.namedContrasts ? "" : experiment.contenders[0]!.bot.name,
      );
    },
  );
}

export function distributionFigures(findings: Findings): Figure[] {
  const bots = leaders(findings, MAX_FEATURED);
  function gather(column: string, scopes: readonly Scope[], rebin: (value: number) => number): Distribution[] {
    return bots.flatMap((bot) =>
      scopes.flatMap(({ name: scope }) => {
        const counts = new Counts();
        for (const [value, count] of findings.details.get(bot)!.countsOf(column, scope))
          counts.add(rebin(value), count);
        return counts.size > 0 ? { bot, scope, counts } : [];
      }),
    );
  }
  const scaling = "Each histogram is scaled to its own tallest bar.";
  return [
    ...Object.entries(findings.experiment.role.measures).flatMap(([name, { barWidth, description }]) =>
      barWidth
        ? perRow(findings, slug(name), `${name}: ${description} Bars at 0 and below are grey. ${scaling}`, (scopes) =>
            histograms(
              gather(name, scopes, (bar) => bar),
              bots,
              barWidth,
              name,
            ),
          )
        : [],
    ),
    ...perRow(findings, "time", `How long each win took. ${scaling}`, (scopes) => {
      const seconds = gather("seconds", scopes, (second) => second).flatMap(({ counts }) => [...counts.keys()]);
      if (seconds.length === 0) return undefined;
      const binWidth = Math.ceil((Math.max(...seconds) - Math.min(...seconds) + 1) / TIME_BINS);
      const distributions = gather("seconds", scopes, (second) => Math.floor(second / binWidth));
      return histograms(distributions, [...new Set(distributions.map(({ bot }) => bot))], binWidth, "Seconds to win");
    }),
  ];
}

export function levelFigures(findings: Findings): Figure[] {
  return [...findings.levelReports].flatMap(([level, report], index) =>
    report.figures(leaders(findings, MAX_FEATURED), `${index + 1}-${slug(level)}`),
  );
}
