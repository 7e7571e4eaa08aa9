import { slug } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Figure } from "../../game/extras.ts";
import { axisLabel } from "../../reports/chart.ts";
import { heatMap } from "../../reports/heat-map.ts";
import type { Scope } from "../compare/scopes.ts";
import type { Findings } from "../experiment/findings.ts";
import { axesOf, type Axis, type Contender, type Point } from "../experiment/grid.ts";
import { sweepCurve, type SweepPoint } from "./charts.ts";
import { MAX_FEATURED, perRow, SCOPES_PER_CHART } from "./figures.ts";

const MAX_MAPPED_BOTS = 3;

/** A curve for each axis, with the best bots laid over each other, and a map for each of a few that have two axes. */
export function sweepFigures(findings: Findings): Figure[] {
  const bases = [...new Set(findings.ranked.map(({ base }) => base))].slice(0, MAX_FEATURED);
  const axes = findings.experiment.axes.filter(({ values }) => values.length > 1);
  const mapped = bases.filter((base) => axesOf(base, axes).length > 1).slice(0, MAX_MAPPED_BOTS);
  return [
    ...mapped.flatMap((base, index) => mapsOf(findings, base, axesOf(base, axes), `sweep-${index + 1}`)),
    ...axes.flatMap((axis, index) => curvesOf(findings, bases, axis, `sweep-1-curve-${index + 1}-${slug(axis.key)}`)),
  ];
}

/** Those of a bot's variants that have these values. A bot that lacks an axis is the same all along it. */
function variantsAt({ experiment }: Findings, bot: Bot, setting: Point): Contender[] {
  const own = experiment.contenders.filter(({ base }) => base === bot);
  const swept = own.filter(({ point }) => point);
  return (swept.length > 0 ? swept : own).filter(({ point }) =>
    Object.entries(setting).every(([key, value]) => (point?.[key] ?? value) === value),
  );
}

function winsOf(
  { summary }: Findings,
  variants: readonly Contender[],
  levels: readonly string[],
): Pick<SweepPoint, "share" | "low" | "high"> {
  const standings = variants.map(({ bot }) => summary.over(bot.name, levels));
  const share = standings.reduce((sum, { winRate }) => sum + winRate, 0) / standings.length;
  return { share, ...(standings.length === 1 && { low: standings[0]!.low, high: standings[0]!.high }) };
}

function curvesOf(findings: Findings, bases: readonly Bot[], { key, of, values }: Axis, name: string): Figure[] {
  const { levelPoints } = findings.experiment;
  const swept = [...levelPoints].filter(([, { point }]) => key in point);
  const scopes: readonly Scope[] =
    of === "level"
      ? [...new Set(swept.map(([, { base }]) => base))].map((base) => ({
          name: base,
          levels: swept.flatMap(([level, place]) => (place.base === base ? level : [])),
        }))
      : findings.scopes;
  const caption = `Wins against ${key}. A point has its 95% interval, unless it is a mean over the bot's other params.`;
  return perRow({ scopes }, name, caption, (row) => {
    const points = row.flatMap((scope) =>
      bases.flatMap((base) =>
        values.map((value) => {
          const levels = scope.levels.filter((level) => of !== "level" || levelPoints.get(level)!.point[key] === value);
          return {
            bot: base.name,
            scope: scope.name,
            value,
            ...winsOf(findings, variantsAt(findings, base, { [key]: value }), levels),
          };
        }),
      ),
    );
    return sweepCurve(points, key);
  });
}

function mapsOf(findings: Findings, base: Bot, axes: readonly Axis[], stem: string): Figure[] {
  const [across, up] = axes as [Axis, Axis];
  return findings.scopes.slice(-SCOPES_PER_CHART).map((scope, index) => {
    const cells = across.values.flatMap((x) =>
      up.values.map((y) => ({
        x: String(x),
        y: String(y),
        ...winsOf(findings, variantsAt(findings, base, { [across.key]: x, [up.key]: y }), scope.levels),
      })),
    );
    const svg = heatMap(
      cells,
      { domain: across.values.map(String), label: axisLabel(across.key) },
      { domain: up.values.map(String).toReversed(), label: axisLabel(up.key) },
    );
    return {
      name: `${stem}-map-${index + 1}`,
      caption: `${base.name} on ${scope.name}: wins by ${across.key} and ${up.key}.`,
      svg,
    };
  });
}
