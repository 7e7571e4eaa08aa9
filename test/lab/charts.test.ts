import { expect, test } from "vitest";
import { curveSvg } from "../../src/lab/evolve/curve.ts";
import { histograms } from "../../src/lab/report/charts.ts";

test("an evolution's running mean starts at its first point", () => {
  const curve = [0, 50, 100].map((reward, index) => ({
    episodes: 100 * (index + 1),
    best: { mean: () => reward, winRate: 0, size: 1, fitness: reward },
  }));
  const svg = curveSvg(curve, "reward");
  const [, lineY] = /aria-label="line"[^]*?d="M[\d.]+,([\d.]+)/.exec(svg);
  expect(Number(lineY)).toBeCloseTo(Number(/<circle[^>]* cy="([\d.]+)"/.exec(svg)[1]), 1);
});

test("a histogram with an empty panel has its axes where a full one has them", () => {
  const panel = (bot, scope) => ({ bot, scope, counts: new Map([[1, 1]]) });
  const some = [panel("a", "x"), panel("a", "y"), panel("b", "x")];
  const axesOf = (panels) =>
    /aria-label="x-axis tick label".*?(?=aria-label)/s.exec(histograms(panels, ["a", "b"], 1, "s"))[0];
  expect(axesOf(some)).toBe(axesOf([...some, panel("b", "y")]));
});
