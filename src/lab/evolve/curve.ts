import * as Plot from "@observablehq/plot";
import { figure } from "../../base/wording.ts";
import { BLUE, chart } from "../../reports/chart.ts";
import { csvLines, rounded } from "../../run/csv.ts";
import type { Generation } from "./search.ts";

const SMOOTHING = 5;

function pointsOf(
  curve: readonly Generation[],
): Record<"generation" | "episodes" | "reward" | "win_rate" | "nodes", number>[] {
  return curve.map(({ best, episodes }, index) => ({
    generation: index + 1,
    episodes,
    reward: rounded(best.mean(({ reward }) => reward)),
    win_rate: rounded(best.winRate),
    nodes: best.size,
  }));
}

export function curveCsv(curve: readonly Generation[]): string {
  const points = pointsOf(curve);
  return csvLines([Object.keys(points[0]!), ...points.map((point) => Object.values(point))]);
}

export function curveSvg(curve: readonly Generation[]): string {
  const points = pointsOf(curve);
  const place = { x: "episodes", y: "reward" };
  return chart({
    height: 340,
    x: { label: "Episodes played", zero: true },
    y: {
      label: "Mean reward of each generation's best bot, on its training seeds",
      grid: true,
      nice: true,
      tickFormat: (reward: number) => figure(reward, 1),
    },
    marks: [
      Plot.dot(points, { ...place, fill: BLUE, fillOpacity: 0.35 }),
      Plot.line(points, Plot.windowY(SMOOTHING, { ...place, stroke: BLUE, strokeWidth: 2 })),
    ],
  });
}
