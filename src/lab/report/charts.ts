import * as Plot from "@observablehq/plot";
import { percent, signed } from "../../base/wording.ts";
import {
  axisLabel,
  BLUE,
  chart,
  COLORS,
  extraHeightFor,
  GREY,
  INK,
  marginFor,
  RED,
  SYMBOLS,
  wholeOnly,
} from "../../reports/chart.ts";
import type { Counts } from "../../stats/counts.ts";
import type { Standing } from "../summary.ts";

const SHARE_AXIS: Plot.ScaleOptions = { domain: [0, 1], tickFormat: (share: number) => percent(share), grid: true };

export function rankingChart(
  standings: readonly Standing[],
  bots: readonly string[],
  scopes: readonly string[],
  baseline: string,
): string {
  const place = { y: "bot", fx: "level" };
  const color = ({ bot }: Standing): string => (bot === baseline ? GREY : BLUE);
  const lean = (one: Standing): boolean => one.winRate > 0.5;
  const label = { ...place, text: (one: Standing) => percent(one.winRate, 1), fill: INK };
  return chart({
    height: 76 + extraHeightFor(scopes) + (28 + extraHeightFor(bots)) * bots.length,
    marginTop: 30 + extraHeightFor(scopes),
    marginLeft: marginFor(bots),
    x: {
      ...SHARE_AXIS,
      label: "Wins",
      ticks: scopes.length > 2 ? 2 : 4,
      inset: 8,
    },
    y: { domain: bots, label: null, tickFormat: axisLabel, tickSize: 0 },
    fx: { domain: scopes, label: null, tickFormat: axisLabel, padding: 0.12 },
    marks: [
      Plot.ruleY(standings, { ...place, x1: "low", x2: "high", stroke: color, strokeWidth: 2.5 }),
      Plot.dot(standings, { ...place, x: "winRate", fill: color, r: 4.5 }),
      Plot.text(standings.filter(lean), { ...label, x: "low", textAnchor: "end", dx: -9 }),
      Plot.text(
        standings.filter((one) => !lean(one)),
        { ...label, x: "high", textAnchor: "start", dx: 9 },
      ),
    ],
  });
}

export interface Distribution {
  readonly bot: string;
  readonly scope: string;
  /** By bin. Bin n covers n to n + 1 times the bin's width. */
  readonly counts: Counts;
}

/** Small histograms, a row for each bot, each scaled to its own tallest bar so that its shape shows. */
export function histograms(
  distributions: readonly Distribution[],
  bots: readonly string[],
  binWidth: number,
  label: string,
): string {
  const scopes = [...new Set(distributions.map(({ scope }) => scope))];
  // Plot leaves out a panel that has no data, and gives the one above it an axis of its own.
  const panels = bots.flatMap((bot) => scopes.map((scope) => ({ bot, scope })));
  const bars = distributions.flatMap(({ bot, scope, counts }) => {
    const tallest = Math.max(...counts.values());
    return [...counts]
      .toSorted(([a], [b]) => a - b)
      .map(([bin, count]) => ({ bot, scope, from: bin * binWidth, to: (bin + 1) * binWidth, height: count / tallest }));
  });
  return chart({
    height: 76 + extraHeightFor(scopes) + Math.max(46, 20 + extraHeightFor(bots)) * bots.length,
    marginTop: 30 + extraHeightFor(scopes),
    marginLeft: marginFor(bots),
    x: { label, ticks: 5, grid: true },
    y: { axis: null, domain: [0, 1] },
    fy: { domain: bots, label: null, axis: "left", tickFormat: axisLabel, padding: 0.2 },
    fx: {
      domain: scopes,
      label: null,
      tickFormat: axisLabel,
      padding: 0.12,
    },
    marks: [
      Plot.rectY(bars, {
        x1: "from",
        x2: "to",
        y1: 0,
        y2: "height",
        fy: "bot",
        fx: "scope",
        fill: ({ from }: { from: number }) => (from < 0 ? GREY : BLUE),
        insetRight: 0.5,
      }),
      Plot.ruleY(panels, { y: 0, fy: "bot", fx: "scope", stroke: GREY }),
    ],
  });
}

export interface SweepPoint {
  readonly bot: string;
  readonly scope: string;
  readonly value: unknown;
  readonly share: number;
  readonly low?: number;
  readonly high?: number;
}

/** `baseline` has its share of wins on each scope, which is drawn as a line across. */
export function sweepCurve(
  points: readonly SweepPoint[],
  param: string,
  baseline: readonly Pick<SweepPoint, "scope" | "share">[],
): string {
  const numeric = points.every(({ value }) => typeof value === "number");
  const sorted = numeric
    ? points.toSorted((a, b) => Number(a.value) - Number(b.value))
    : points.map((point) => ({ ...point, value: String(point.value) }));
  const place = { x: "value", fx: "scope" };
  const bots = [...new Set(points.map(({ bot }) => bot))];
  const scopes = [...new Set(points.map(({ scope }) => scope))];
  // Names down the side of the last panel serve as the key.
  const key = bots.map((bot, index) =>
    Plot.text([{ bot, scope: scopes.at(-1) }], {
      fx: "scope",
      text: () => axisLabel(bot),
      fill: "bot",
      frameAnchor: "top-right",
      textAnchor: "start",
      dx: 10,
      dy: (18 + extraHeightFor(bots)) * index,
    }),
  );
  return chart({
    height: 320,
    marginTop: 44 + extraHeightFor(scopes),
    marginRight: marginFor(bots),
    color: { domain: bots, range: COLORS },
    symbol: { domain: bots, range: SYMBOLS },
    marginLeft: 52,
    x: {
      label: axisLabel(param),
      inset: 12,
      ...(!numeric && { type: "point", tickFormat: axisLabel }),
      ...(points.every(({ value }) => Number.isInteger(value)) && {
        tickFormat: wholeOnly,
      }),
    },
    y: { ...SHARE_AXIS, label: "Wins" },
    fx: { domain: scopes, label: null, tickFormat: axisLabel },
    marks: [
      ...key,
      Plot.ruleY(baseline, { y: "share", fx: "scope", stroke: GREY, strokeDasharray: "4 4" }),
      Plot.ruleX(sorted, { ...place, y1: "low", y2: "high", stroke: "bot", strokeWidth: 2, strokeOpacity: 0.5 }),
      Plot.line(numeric ? sorted : [], { ...place, y: "share", stroke: "bot" }),
      Plot.dot(sorted, { ...place, y: "share", fill: "bot", symbol: "bot" }),
    ],
  });
}

export interface Difference {
  readonly label: string;
  readonly scope: string;
  /** These three are in percentage points. */
  readonly difference: number;
  readonly low: number;
  readonly high: number;
  readonly significant: boolean;
}

export function differencesChart(differences: readonly Difference[], what: string): string {
  const labels = [...new Set(differences.map(({ label }) => label))];
  const scopes = [...new Set(differences.map(({ scope }) => scope))];
  const place = { y: "label", fx: "scope" };
  const color = ({ difference, significant }: Difference): string =>
    !significant ? GREY : difference > 0 ? BLUE : RED;
  const reach = Math.max(1, ...differences.flatMap(({ low, high }) => [-low, high]).filter(Number.isFinite));
  return chart({
    height: 76 + extraHeightFor(scopes) + (34 + extraHeightFor(labels)) * labels.length,
    marginTop: 30 + extraHeightFor(scopes),
    marginLeft: marginFor(labels),
    x: {
      label: `Difference in ${what}`,
      domain: [-reach, reach],
      nice: true,
      ticks: scopes.length > 2 ? 2 : 4,
      grid: true,
      inset: 8,
    },
    y: { domain: labels, label: null, tickFormat: axisLabel, tickSize: 0 },
    fx: { domain: scopes, label: null, tickFormat: axisLabel, padding: 0.12 },
    marks: [
      Plot.ruleX([0], { stroke: INK }),
      Plot.ruleY(differences, { ...place, x1: "low", x2: "high", stroke: color, strokeWidth: 2.5 }),
      Plot.dot(differences, { ...place, x: "difference", fill: color, r: 4.5 }),
      Plot.text(differences, {
        ...place,
        x: "difference",
        text: (one: Difference) => signed(one.difference),
        dy: -11,
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}
