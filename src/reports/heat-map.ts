import * as Plot from "@observablehq/plot";
import { percent } from "../base/wording.ts";
import { axisLabel, chart, CHART_WIDTH, extraHeightFor, GREY, INK, marginFor } from "./chart.ts";

const KEY_SHARES = [0, 0.25, 0.5, 0.75, 1];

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
  const overhang = slantedLabels.length > 0 ? marginFor(slantedLabels.slice(0, 3)) * 0.8 : 0;
  const marginLeft = Math.max(overhang, marginFor(y.domain.map(String)) + (y.label ? 20 : 0));
  const marginBottom = slantedLabels.length > 0 ? 20 + marginFor(slantedLabels) / 2 : 44;
  const width = Math.min(CHART_WIDTH, marginLeft + 20 + 80 * Math.max(2, x.domain.length));
  const hasSpaceForText = (width - marginLeft) / x.domain.length > 34;
  const rowsHeight = (30 + extraHeightFor(y.domain.map(String))) * Math.min(y.domain.length, 30);
  const keyHeight = hasSpaceForText ? 0 : 22;
  return chart({
    width,
    height: marginBottom + 10 + keyHeight + Math.max(rowsHeight, y.label ? marginFor([String(y.label)]) : 0),
    marginLeft,
    marginRight: 20,
    marginBottom,
    marginTop: 10 + keyHeight,
    padding: 0.05,
    x: { type: "band", tickSize: 0, tickFormat: axisLabel, tickRotate: slantedLabels.length > 0 ? -30 : 0, ...x },
    y: { type: "band", tickSize: 0, tickFormat: axisLabel, ...y },
    color: { type: "linear", domain: [0, 1], range: ["#f2f5fb", "#1d4fa8"] },
    marks: [
      // Cells too narrow for their figures need a key to their colours.
      ...(hasSpaceForText ? [] : KEY_SHARES).map((share, index) => {
        const place = { frameAnchor: "top-left", dx: 8 + 64 * index, dy: -16 } as const;
        return [
          Plot.dot([share], { ...place, fill: Plot.identity, stroke: GREY, strokeWidth: 0.5, symbol: "square", r: 7 }),
          Plot.text([percent(share)], { ...place, dx: place.dx + 11, lineAnchor: "middle" }),
        ];
      }),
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
