import * as Plot from "@observablehq/plot";
import { percent } from "../base/wording.ts";
import { axisLabel, chart, CHART_WIDTH, INK, marginFor } from "./chart.ts";

interface HeatCell {
  readonly x: unknown;
  readonly y: unknown;
  readonly share: number;
}

export function heatMap(
  cells: readonly HeatCell[],
  x: Plot.ScaleOptions & { domain: unknown[] },
  y: Plot.ScaleOptions & { domain: unknown[] },
  slantedLabels: readonly string[] = [],
): string {
  const marginLeft = marginFor(y.domain.map(String)) + (y.label ? 20 : 0);
  const marginBottom = slantedLabels.length > 0 ? 20 + marginFor(slantedLabels) / 2 : 44;
  const width = Math.min(CHART_WIDTH, marginLeft + 20 + 80 * x.domain.length);
  const hasSpaceForText = (width - marginLeft) / x.domain.length > 34;
  return chart({
    width,
    height: marginBottom + 10 + Math.min(700, 30 * y.domain.length),
    marginLeft,
    marginBottom,
    marginTop: 10,
    padding: 0.05,
    x: { type: "band", tickSize: 0, tickFormat: axisLabel, tickRotate: slantedLabels.length > 0 ? -30 : 0, ...x },
    y: { type: "band", tickSize: 0, tickFormat: axisLabel, ...y },
    color: { type: "linear", domain: [0, 1], range: ["#f2f5fb", "#1d4fa8"] },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: "share", rx: 2 }),
      Plot.text(hasSpaceForText ? cells : [], {
        x: "x",
        y: "y",
        text: ({ share }: HeatCell) => percent(share),
        fill: ({ share }: HeatCell) => (share > 0.55 ? "white" : INK),
      }),
    ],
  });
}
