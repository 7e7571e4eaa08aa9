import * as Plot from "@observablehq/plot";
import { figure } from "../../base/wording.ts";
import { BLUE, chart } from "../../reports/chart.ts";
import { csvLines, rounded } from "../../run/csv.ts";
import type { Generation } from "./search.ts";

const SMOOTHING = 5;

function pointsOf(
  curve: readonly Generation[],
): Record<"generation" | "episodes" | "reward" | "win_rate" | "nodes" | "fitness", number>[] {
  return curve.map(({ best, episodes }, index) => ({
    generation: index + 1,
    episodes,
    reward: rounded(best.mean(({ reward }) => reward)),
    win_rate: rounded(best.winRate),
    nodes: best.size,
    fitness: rounded(best.fitness),
  }));
}

export function curveCsv(curve: readonly Generation[]): string {
  const points = pointsOf(curve);
  return csvLines([Object.keys(points[0]!), ...points.map((point) => Object.values(point))]);
}

export function curveSvg(curve: readonly Generation[], measure: "reward" | "fitness"): string {
  const points = pointsOf(curve);
  const place = { x: "episodes", y: measure };
  return chart({
    height: 340,
    x: { label: "Episodes played", zero: true },
    y: {
      label: `The ${measure} of each generation's best bot on its training seeds, with a running mean`,
      grid: true,
      nice: true,
      tickFormat: (value: number) => figure(value, 2),
    },
    marks: [
      Plot.dot(points, { ...place, fill: BLUE, fillOpacity: 0.35 }),
      Plot.line(points, Plot.windowY({ k: SMOOTHING, anchor: "end" }, { ...place, stroke: BLUE, strokeWidth: 2 })),
    ],
  });
}
