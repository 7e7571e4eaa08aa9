import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { readYaml } from "../../src/files/read-file.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { loadBot, loadLevels } from "../../src/index.ts";
import { ablate } from "../../src/lab/ablate.ts";
import { loadExperiment } from "../../src/lab/experiment/load-experiment.ts";
import { runExperiment } from "../../src/lab/experiment/run-experiment.ts";
import { contentsOf, scratch, shipped } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

const HEALER = shipped("experiments/bots/healer.yaml").replace("healBelow: 1", "healBelow: 0.1, spare: 0");

async function run(folder, out, runner = inlineRunner(), file = "x.yaml") {
  return runExperiment(
    await loadExperiment(readYaml(folder.path(file)), { fallback: shooter }),
    runner,
    folder.path(out),
  );
}

test("a sweep plays every point, and its winner is confirmed on fresh seeds", { tags: "workload" }, async () => {
  const folder = scratch({
    "b.yaml": HEALER,
    "x.yaml": "bots: b.yaml\nlevels: level-1\nseeds: 30\ngrid: {healBelow: [0.2, 0.9], spare: [1, 2]}",
  });
  const { verdicts } = await run(folder, "out");
  expect(folder.csv("out/summary.csv").map(({ bot }) => bot)).toEqual([
    "healer",
    ...["0.2, spare=1", "0.2, spare=2", "0.9, spare=1", "0.9, spare=2"].map((point) => `healer (healBelow=${point})`),
  ]);
  expect(verdicts[0]).toMatch(/best was healer \(healBelow=0.9, spare=1\).*Fresh seeds \(30..59\) confirm/);
  expect(folder.csv("out/confirmation.csv").at(0)).toMatchObject({ bot: "healer", seed: "30" });
  expect(folder.read("out/report.html")).toMatch(
    /btlab replay inputs\/bots\/1-healer.yaml --level inputs\/levels\/1-level-1.yaml --seed \d+ --param healBelow=0.2/,
  );
  expect(folder.read("out/figures/sweep-1-map-1.svg")).toContain('xmlns="http://www.w3.org/2000/svg"');
});

test("the manifest repeats the experiment, with its reward weights", async () => {
  const folder = scratch({ "x.yaml": "bots: [brawler, student]\nbaseline: Student\nseeds: 4\nreward: {win: 1000}" });
  await run(folder, "first");
  await run(folder, "second", inlineRunner(), "first/manifest.json");
  expect(contentsOf(folder.path("second"))).toEqual(contentsOf(folder.path("first")));
  expect(Number(folder.csv("first/episodes.csv")[0].reward)).toBeGreaterThan(1000);
  folder.write("first/inputs/bots/1-brawler.yaml", "tree: Stop");
  await expect(run(folder, "third", inlineRunner(), "first/manifest.json")).rejects.toThrow(
    'not be a repeat: "brawler" changed',
  );
});

test("names stay text in the page, the figures and every CSV", async () => {
  const folder = scratch({
    "x.yaml": `name: <i>\nbots: [{bot: idle, name: "=1+1"}, {bot: rusher, name: "<script>&\\u00a0"}]\nlevels: tutorial\nseeds: 2`,
  });
  await run(folder, "out");
  const files = Object.entries(contentsOf(folder.path("out")));
  expect(files.filter(([name, text]) => /html$|svg$/.test(name) && /<script|<i>|&nbsp/.test(text))).toEqual([]);
  expect(files.filter(([name, text]) => name.endsWith("csv") && /(^|,)=/m.test(text))).toEqual([]);
  expect(folder.read("out/figures/ranking.svg")).toContain("&lt;script&gt;&amp;");
});

test("an interrupted run goes on without playing again what it had done, even after half a line", async () => {
  const folder = scratch({ "x.yaml": "bots: [brawler, student]\nlevels: tutorial\nseeds: 20" });
  let played = 0;
  const failing = inlineRunner((chunk) => {
    if ((played += chunk.length) > 30) throw new Error("power cut");
  });
  await expect(run(folder, "broken", failing)).rejects.toThrow("power cut");
  expect(readdirSync(folder.path("broken")).filter((name) => !name.startsWith("."))).toEqual([]);
  folder.write("y.yaml", "bots: [brawler, student]\nlevels: tutorial\nseeds: 20\nreward: {win: 1}");
  await expect(run(folder, "broken", inlineRunner(), "y.yaml")).rejects.toThrow(
    "unfinished results of a different experiment",
  );
  appendFileSync(folder.path("broken/.episodes.journal"), '\n[["student","tuto');
  played = 0;
  await run(
    folder,
    "broken",
    inlineRunner((chunk) => (played += chunk.length)),
  );
  expect(played).toBe(10);
  await run(folder, "whole");
  expect(contentsOf(folder.path("broken"))).toEqual(contentsOf(folder.path("whole")));
});

test("after kill -9, the same command ends with the same bytes as an unbroken run", { tags: "workload" }, async () => {
  const folder = scratch({ "x.yaml": "bots: [brawler, student]\nlevels: tutorial\nseeds: 250" });
  const { child, ended } = folder.start("experiment", "x.yaml", "--out", "broken");
  await vi.waitUntil(() => existsSync(folder.path("broken/.episodes.journal")), { timeout: 60_000, interval: 5 });
  child.kill("SIGKILL");
  await ended;
  expect(existsSync(folder.path("broken/report.html"))).toBe(false);
  expect((await folder.btlab("experiment", "x.yaml", "--out", "broken")).stdout).toMatch(
    /student wins 100% against [\d.]+% for brawler: \+\d+ points/,
  );
  await folder.spawn("experiment", "x.yaml", "--out", "whole", "--workers", "3");
  expect(contentsOf(folder.path("broken"))).toEqual(contentsOf(folder.path("whole")));
});

test.each([
  ["bot", { "b.yaml": "tree: Shoot" }],
  ["reward", { "x.yaml": "bots: b.yaml\nseeds: 1\nreward: {time: 0}" }],
])("a changed %s is never mixed into, or written over, earlier results", async (_, changes) => {
  const folder = scratch({ "b.yaml": "tree: Stop", "x.yaml": "bots: b.yaml\nseeds: 1" });
  await run(folder, "out");
  const before = contentsOf(folder.path("out"));
  for (const [name, text] of Object.entries(changes)) folder.write(name, text);
  await expect(run(folder, "out")).rejects.toThrow(/results that are not of this experiment/);
  expect(contentsOf(folder.path("out"))).toEqual(before);
});

const values = (count) => JSON.stringify(Array.from({ length: count }, (_, index) => index / count));

test.each([
  [`grid: {healBelow: ${values(100)}, spare: ${values(100)}}`, /x.yaml:2:1: .*10,000 bots, and the limit is 1000/],
  ["grid: {healBelo: 1}", /x.yaml:2:8: .*Did you mean healBelow/],
  ["grid: {healBelow: [0.5, 30]}", /x.yaml:2:7: .*must be a fraction/],
  ["baseline: nobody", /x.yaml:2:11: .*Use healer/],
  ["levels: [tutorail]", /x.yaml:2:10: .*Did you mean tutorial/],
  ["seeds: abc", /x.yaml:2:8: .*a count such as 100/],
])("a bad experiment is refused before anything runs (%#)", async (line, message) => {
  const folder = scratch({ "b.yaml": HEALER, "x.yaml": `bots: b.yaml\n${line}` });
  await expect(run(folder, "out")).rejects.toThrow(message);
  expect(existsSync(folder.path("out"))).toBe(false);
});

test("ablation finds what a branch is worth, and what was never ticked", { tags: "workload" }, async () => {
  const { comparisons, neverTicked } = await ablate(
    await loadBot("student"),
    await loadLevels(["level-1"]),
    { first: 0, count: 24 },
    inlineRunner(),
  );
  const wins = (branch) => comparisons.find(({ pairing, metric }) => pairing.bot.includes(branch) && metric === "win");
  expect(wins("GetGun (10:7)")).toMatchObject({
    significant: true,
    difference: expect.toSatisfy((points) => points < -0.5),
  });
  expect(wins("(34:9)")).toMatchObject({ significant: false, difference: 0 });
  expect(neverTicked).toContain("AvoidClosestBullet (40:40)");
});

test("ablation places a bare leaf of a TypeScript bot by its parent", async () => {
  const { stdout } = await scratch({
    "c.ts": 'import { selector, Reload, Shoot, Stop } from "btlab";\n\nexport default selector(Shoot, Stop, Reload);',
  }).btlab("ablate", "c.ts", "--levels", "tutorial", "--seeds", "2");
  expect(stdout).toContain("Shoot (child 1 of 3:1)");
});

test("errors in a bot's own code are said first, and are not drawn as timeouts", async () => {
  const folder = scratch({
    "c.ts":
      'import { action, selector, Stop } from "btlab";\nexport default selector(action("A", (me) => me.potion.drink()), Stop);',
    "x.yaml": "bots: [rusher, c.ts]\nlevels: tutorial\nseeds: 3",
  });
  const said =
    "The code of c failed in 3 of 3 episodes, which count as losses. The first was on tutorial, seed 0: c.ts:2: TypeError";
  expect((await folder.btlab("experiment", "x.yaml", "--out", "out")).stdout.slice(0, said.length)).toBe(said);
  expect(folder.read("out/report.html").split("Ranking")[0]).toContain(said);
  expect(folder.read("out/figures/losses-1-tutorial.svg")).toContain(">3 errors, 0 deaths, 0 timeouts");
  expect(
    (await folder.btlab("ablate", "c.ts", "--levels", "tutorial", "--seeds", "3")).stdout.slice(0, said.length),
  ).toBe(said);
});
