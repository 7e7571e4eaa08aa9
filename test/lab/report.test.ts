import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { estimateWords } from "../../src/lab/compare/verdicts.ts";
import { axisLabel } from "../../src/reports/chart.ts";
import { heatMap } from "../../src/reports/heat-map.ts";
import { scratch } from "../support/files.ts";

async function reportOf(experiment) {
  const folder = scratch({ "e.yaml": experiment });
  await folder.btlab("experiment", "e.yaml", "--out", "out");
  const { document } = parseHTML(folder.read("out/report.html"));
  return { folder, texts: (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent) };
}

test("a report leads with its answer, then plots the differences, and has rooms in the order of play", async () => {
  const { folder, texts } = await reportOf("bots: [rusher, champion]\nlevels: level-1\nseeds: 10");
  expect(texts(".answer p")).toEqual([
    "champion won most often: 100.0% of the episodes.",
    expect.stringContaining("champion wins 100% against 0% for rusher: +100 points"),
  ]);
  expect(texts("h2")[0]).toBe("Differences");
  expect(folder.read("out/figures/differences.svg")).toContain("+100");
  const names = texts('[aria-label*="clear each room"] [aria-label="x-axis tick label"] text');
  expect([names[0], names.at(-1)]).toEqual(["Entrance", "Way out"]);
});

test("a sweep's answer is its best, and its baseline is on its curve", async () => {
  const { texts } = await reportOf("bots: champion\nlevels: tutorial\nseeds: 2\ngrid: { healBelow: [0.1, 0.2] }");
  expect(texts(".answer p").slice(0, 2)).toEqual([
    "No setting was shown to be better than the baseline, champion.",
    expect.stringMatching(/^The sweep's best was champion/),
  ]);
  expect(texts('[aria-label^="Wins against healBelow"] [aria-label=dot] path')).toHaveLength(3);
});

test("a sweep of three params loses none of them", async () => {
  const { texts } = await reportOf(
    "bots: champion\nlevels: tutorial\nseeds: 1\ngrid: { healBelow: [0.2, 0.8], dodgeSeconds: [0.05, 0.3], keepAway: [2, 10] }",
  );
  expect(texts("figcaption")).toEqual(
    expect.arrayContaining([
      "champion on tutorial: wins by healBelow and dodgeSeconds, at keepAway=10.",
      expect.stringContaining("Wins against keepAway, as a mean over healBelow and dodgeSeconds."),
    ]),
  );
  const name = "champion (healBelow=0.2, dodgeSeconds=0.05, keepAway=10, tickEvery=4)";
  expect(axisLabel(name).replaceAll("\n", " ")).toBe(name);
});

test.each([
  [
    [155.11, 155.08, 155.14],
    ["155.11", "155.08 to 155.14"],
  ],
  [
    [10.4, 9.96, 10.44],
    ["10.4", "10 to 10.4"],
  ],
  [
    [83.2, 55.1, 100],
    ["83", "55 to 100"],
  ],
])("the estimate in %j is given to the places of its interval", (figures, words) => {
  expect(estimateWords(...figures)).toEqual(words);
});

test("a heat map that is too wide for its figures has a key", () => {
  const domain = [...Array(40).keys()];
  expect(
    heatMap(
      domain.map((x) => ({ x, y: "a", share: 0.1 })),
      { domain },
      { domain: ["a"] },
    ),
  ).toContain(">75%<");
});

test("played until it can decide, every pair finds its winner in either order", async () => {
  const { texts } = await reportOf(
    "bots: [champion, idle]\nlevels: tutorial\ncontrasts: pairs\nuntil: { margin: 0.2 }",
  );
  expect(texts(".answer p")[0]).toMatch(/champion wins more often than idle/);
});
