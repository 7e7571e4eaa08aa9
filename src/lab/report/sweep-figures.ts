import { listed, slug } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Figure } from "../../game/extras.ts";
import { axisLabel } from "../../reports/chart.ts";
import { heatMap } from "../../reports/heat-map.ts";
import type { Scope } from "../compare/scopes.ts";
import type { Findings } from "../experiment/findings.ts";
import { axesOf, type Axis, type Contender, type Point, pointsOf, valueOn } from "../experiment/grid.ts";
import { sweepCurve, type SweepPoint } from "./charts.ts";
import { MAX_FEATURED, perRow, SCOPES_PER_CHART } from "./figures.ts";

const MAX_MAPPED_BOTS = 3;
const MAX_SLICES = 4;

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

function curvesOf(findings: Findings, bases: readonly Bot[], axis: Axis, name: string): Figure[] {
  const { key, of, values } = axis;
  const { levelPoints } = findings.experiment;
  const swept = [...levelPoints].filter(([, { point }]) => key in point);
  const scopes: readonly Scope[] =
    of === "level"
      ? [...new Set(swept.map(([, { base }]) => base))].map((base) => ({
          name: base,
          levels: swept.flatMap(([level, place]) => (place.base === base ? level : [])),
        }))
      : findings.scopes;
  const { axes, contenders, namedContrasts } = findings.experiment;
  const others = axes.filter((other) => other !== axis && other.of !== "level" && other.values.length > 1);
  const baseline = namedContrasts || of === "level" ? undefined : contenders[0]!;
  // A bot that plays as it stands is one more point of its own curve.
  const standing = baseline && !baseline.point && others.length === 0 ? valueOn(axis, baseline) : undefined;
  const drawn = bases.filter((base) => base !== baseline?.base || axesOf(base, [axis]).length > 0);
  const caption = [
    `Wins against ${key}${others.length > 0 ? `, as a mean over ${listed(others.map((other) => other.key))}` : ", with 95% intervals"}.`,
    baseline ? ` The dashed line is the baseline, ${baseline.bot.name}.` : "",
  ].join("");
  return perRow({ scopes }, name, caption, (row) => {
    const points = row.flatMap((scope) =>
      drawn.flatMap((base) =>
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
    const own = baseline
      ? row.map(({ levels, name: scope }) => ({ scope, ...winsOf(findings, [baseline], levels) }))
      : [];
    const isOnCurve = standing !== undefined && !values.includes(standing);
    const extra = isOnCurve ? own.map((point) => ({ ...point, bot: baseline!.base.name, value: standing })) : [];
    return sweepCurve([...points, ...extra], key, own);
  });
}

/** Further axes get a map for each of their settings if those are few, and are averaged over if not. */
function mapsOf(findings: Findings, base: Bot, axes: readonly Axis[], stem: string): Figure[] {
  const [across, up, ...further] = axes as [Axis, Axis, ...Axis[]];
  const isSliced = pointsOf(further).length <= MAX_SLICES;
  const panels = findings.scopes
    .slice(-SCOPES_PER_CHART)
    .flatMap((scope) => (isSliced ? pointsOf(further) : [{}]).map((slice) => ({ scope, slice })));
  return panels.map(({ scope, slice }, index) => {
    const cells = across.values.flatMap((x) =>
      up.values.map((y) => ({
        x: String(x),
        y: String(y),
        ...winsOf(findings, variantsAt(findings, base, { ...slice, [across.key]: x, [up.key]: y }), scope.levels),
      })),
    );
    const svg = heatMap(
      cells,
      { domain: across.values.map(String), label: axisLabel(across.key) },
      { domain: up.values.map(String).toReversed(), label: axisLabel(up.key) },
    );
    const rest = isSliced
      ? Object.entries(slice)
          .map(([key, value]) => `, at ${key}=${value}`)
          .join("")
      : `, as a mean over ${listed(further.map(({ key }) => key))}`;
    return {
      name: `${stem}-map-${index + 1}`,
      caption: `${base.name} on ${scope.name}: wins by ${across.key} and ${up.key}${rest}.`,
      svg,
    };
  });
}
