import * as Plot from "@observablehq/plot";
import { BLUE, chart, wholeOnly } from "../../reports/chart.ts";
import { csvLines, rounded } from "../../run/csv.ts";
import { wilson } from "../../stats/wilson.ts";
import type { Candidate } from "./candidate.ts";

export type FrontPoint = Record<"nodes" | "episodes" | "win_rate" | "win_low" | "win_high" | "reward", number>;

export function pointOf(candidate: Candidate): FrontPoint {
  const { rows, size, winRate } = candidate;
  const { low, high } = wilson(rows.filter(({ win }) => win).length, rows.length);
  return {
    nodes: size,
    episodes: rows.length,
    win_rate: rounded(winRate),
    win_low: rounded(low),
    win_high: rounded(high),
    reward: rounded(candidate.mean(({ reward }) => reward)),
  };
}

export function frontCsv(front: readonly Candidate[], fileOf: (candidate: Candidate) => string): string {
  const lines = front.map((candidate) => ({ ...pointOf(candidate), file: fileOf(candidate) }));
  return csvLines([Object.keys(lines[0]!), ...lines.map((line) => Object.values(line))]);
}

export function frontSvg(front: readonly Candidate[]): string {
  const points = front.map(pointOf);
  const place = { x: "nodes", y: "win_rate" };
  return chart({
    height: 340,
    x: { label: "Nodes", zero: true, tickFormat: wholeOnly },
    y: {
      label: "Wins on fresh seeds, with 95% intervals",
      grid: true,
      domain: [0, 1],
      tickFormat: "%",
    },
    marks: [
      Plot.line(points, { ...place, stroke: BLUE, strokeOpacity: 0.4, curve: "step-after" }),
      Plot.ruleX(points, { x: "nodes", y1: "win_low", y2: "win_high", stroke: BLUE }),
      Plot.dot(points, { ...place, fill: BLUE, r: 4 }),
    ],
  });
}
