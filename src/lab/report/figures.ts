import { slug } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Figure } from "../../game/extras.ts";
import { axisLabel } from "../../reports/chart.ts";
import { heatMap } from "../../reports/heat-map.ts";
import { Counts } from "../../stats/counts.ts";
import type { Scope } from "../compare/scopes.ts";
import type { Findings } from "../experiment/findings.ts";
import { type Contender, gridOf } from "../experiment/load-experiment.ts";
import { type Distribution, histograms, rankingChart, sweepCurve } from "./charts.ts";

/** These keep the page legible, and small, however large the experiment. The CSV files hold everything. */
export const MAX_RANKED = 30;
const MAX_FEATURED = 6;
const MAX_SWEPT_BOTS = 3;
const SCOPES_PER_CHART = 3;
const TIME_BINS = 40;

/** The names of the best bots, with the baseline among them. */
export function leaders({ experiment, ranked }: Findings, count: number): string[] {
  const baseline = experiment.contenders[0]!;
  const others = ranked.filter((contender) => contender !== baseline).slice(0, count - 1);
  return ranked.filter((contender) => contender === baseline || others.includes(contender)).map(({ bot }) => bot.name);
}

/** A figure for each row of scopes that fits across the page. */
function perRow(
  { scopes }: Findings,
  name: string,
  caption: string,
  draw: (row: readonly Scope[]) => string | undefined,
): Figure[] {
  return Array.from({ length: Math.ceil(scopes.length / SCOPES_PER_CHART) }).flatMap((_, index) => {
    const svg = draw(scopes.slice(index * SCOPES_PER_CHART, (index + 1) * SCOPES_PER_CHART));
    return svg ? { name: index === 0 ? name : `${name}-${index + 1}`, caption, svg } : [];
  });
}

export function rankingFigures(findings: Findings): Figure[] {
  const { experiment, summary } = findings;
  const bots = leaders(findings, MAX_RANKED);
  return perRow(
    findings,
    "ranking",
    "Share of episodes won, with its 95% interval. The baseline is grey.",
    (scopes) => {
      const standings = bots.flatMap((bot) => scopes.map(({ name, levels }) => summary.over(bot, levels, name)));
      return rankingChart(
        standings,
        bots,
        scopes.map(({ name }) => name),
        experiment.contenders[0]!.bot.name,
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
    ...Object.entries(findings.experiment.game.measures).flatMap(([name, { barWidth, description }]) =>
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

export function sweepFigures(findings: Findings): Figure[] {
  const swept = new Set(findings.ranked.filter(({ point }) => point).map(({ base }) => base));
  return [...swept].slice(0, MAX_SWEPT_BOTS).flatMap((base, index) => sweepOf(findings, base, `sweep-${index + 1}`));
}

function sweepOf(findings: Findings, base: Bot, stem: string): Figure[] {
  const { experiment, scopes, summary } = findings;
  const axes = gridOf(base, experiment.grid).filter(([, values]) => values.length > 1);
  const variants = experiment.contenders.filter((contender) => contender.base === base && contender.point);
  const at = (setting: Record<string, unknown>): Contender[] =>
    variants.filter(({ point }) => Object.entries(setting).every(([param, value]) => point![param] === value));
  const meanWins = (some: readonly Contender[], { levels }: Scope): number =>
    some.reduce((sum, { bot }) => sum + summary.over(bot.name, levels).winRate, 0) / some.length;

  const curves = axes.flatMap(([param, values], index) => {
    const caption = `${base.name}: wins against ${param}, ${axes.length > 1 ? "averaged over the other params" : "with 95% intervals"}.`;
    return perRow(findings, `${stem}-curve-${index + 1}-${slug(param)}`, caption, (row) => {
      const points = row.flatMap((scope) =>
        values.map((value) => {
          const some = at({ [param]: value });
          const { low, high } = summary.over(some[0]!.bot.name, scope.levels);
          return { scope: scope.name, value, share: meanWins(some, scope), ...(axes.length === 1 && { low, high }) };
        }),
      );
      return sweepCurve(points, param);
    });
  });
  if (axes.length < 2) return curves;

  const [[xParam, xValues], [yParam, yValues]] = axes as [(typeof axes)[0], (typeof axes)[0]];
  const maps = scopes.slice(-SCOPES_PER_CHART).map((scope, index) => {
    const cells = xValues.flatMap((x) =>
      yValues.map((y) => ({ x: String(x), y: String(y), share: meanWins(at({ [xParam]: x, [yParam]: y }), scope) })),
    );
    const svg = heatMap(
      cells,
      { domain: xValues.map(String), label: axisLabel(xParam) },
      { domain: yValues.map(String).toReversed(), label: axisLabel(yParam) },
    );
    return {
      name: `${stem}-map-${index + 1}`,
      caption: `${base.name} on ${scope.name}: wins by ${xParam} and ${yParam}.`,
      svg,
    };
  });
  return [...maps, ...curves];
}
