import { expect, test } from "vitest";
import { contentsOf, scratch, shipped } from "../support/files.ts";

const HALL = `${shipped("levels/arena.yaml").replace(/^timeLimitSeconds:.*/m, "timeLimitSeconds: $limit")}\nparams: { limit: 5 }`;
const RUN = ["experiment", "x.yaml", "--out", "out"];
const cells = (rows, ...names) => rows.map((row) => names.map((name) => row[name]).join(" "));

async function expectRepeat(folder) {
  await folder.btlab("experiment", "out/manifest.json", "--out", "again");
  expect(contentsOf(folder.path("again"))).toEqual(contentsOf(folder.path("out")));
}

test("a grid varies a level and the period, and each value has its column", async () => {
  const folder = scratch({
    "hall.yaml": HALL,
    "x.yaml":
      "bots: champion\nlevels: hall.yaml\nseeds: 1\ngrid: { limit: [1, 2], tickEvery: [1, 9] }\ncontrasts: pairs",
  });
  await folder.btlab(...RUN);
  const rows = folder.csv("out/episodes.csv");
  expect(cells(rows, "base_bot", "base_level", "tickEvery", "limit", "ticks")).toEqual([
    "champion hall 1 1 20",
    "champion hall 1 2 40",
    "champion hall 9 1 20",
    "champion hall 9 2 40",
  ]);
  await folder.btlab(
    "run",
    "champion",
    "--levels",
    "hall.yaml",
    "--level-param",
    "limit=2",
    "--tick-every",
    "9",
    "--seeds",
    "1",
    "--out",
    "a.csv",
  );
  expect(rows[3]).toMatchObject({ ...folder.csv("a.csv")[0], bot: rows[3].bot, level: rows[3].level });
  expect(rows[3].shots).not.toBe(rows[1].shots);
  await expectRepeat(folder);
});

test("a named contrast sets bot against bot at each value of a sweep, and the figure has both", async () => {
  const bots = "[{ bot: champion, name: old }, { bot: champion, name: new, params: { dodgeSeconds: 0.2 } }]";
  const folder = scratch({
    "x.yaml": `bots: ${bots}\nlevels: arena\nseeds: 2\ngrid: { keepAway: [4, 8] }\ncontrasts: New vs old`,
  });
  await folder.btlab(...RUN);
  const wins = folder.csv("out/comparisons.csv").filter(({ metric }) => metric === "win");
  expect(cells(wins, "bot", "baseline")).toEqual([4, 8].map((one) => `new (keepAway=${one}) old (keepAway=${one})`));
  const sweeps = Object.entries(contentsOf(folder.path("out/figures"))).filter(([name]) => name.startsWith("sweep"));
  expect(sweeps.map(([, svg]) => />old</.test(svg) && />new</.test(svg))).toEqual([true]);
  await expectRepeat(folder);
});

test("every pair is compared once", async () => {
  const folder = scratch({
    "x.yaml": "bots: [idle, rusher, brawler]\nlevels: arena\nseeds: 1\ncontrasts: [pairs, idle vs rusher]",
  });
  await folder.btlab(...RUN);
  expect(folder.csv("out/comparisons.csv").filter(({ metric }) => metric === "win")).toHaveLength(3);
});

test("an experiment plays until it can decide, and says so if it cannot", { tags: "workload" }, async () => {
  const design = "bots: [idle, champion]\nlevels: arena\nuntil: { margin: 0.3 }";
  const folder = scratch({ "x.yaml": design, "short.yaml": `${design}\nseeds: 2` });
  expect((await folder.btlab(...RUN)).stdout).toContain("champion wins more often than idle");
  const [{ decision, seeds }] = folder.csv("out/decisions.csv");
  expect([decision, folder.csv("out/episodes.csv").length]).toEqual(["better", 2 * seeds]);
  expect(Number(seeds)).toBeLessThan(20);
  await expectRepeat(folder);
  expect((await folder.btlab("experiment", "short.yaml")).stdout).toContain("undecided");
});

test.each([
  ["grid: { limt: [1] }", "Did you mean limit"],
  ["grid: { tickEvery: [0] }", "tickEvery"],
  ["contrasts: idle", 'a contrast is "pairs"'],
  ["contrasts: idle vs nobody", 'unknown bot "nobody"'],
  ["until: { margin: 5 }", "margin"],
])("%s is refused", async (line, message) => {
  const folder = scratch({ "hall.yaml": HALL, "x.yaml": `bots: [idle, rusher]\nlevels: hall.yaml\n${line}` });
  expect(await folder.attempt(...RUN)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("an episode's ticks are a table that ends as its row does", async () => {
  const folder = scratch({ "b.yaml": 'tree: { sequence: [Set: { key: note, value: "=1" }, MoveToExit, Shoot] }' });
  await folder.btlab("replay", "b.yaml", "--level", "tutorial", "--out", "ticks.csv");
  await folder.btlab("run", "b.yaml", "--levels", "tutorial", "--seeds", "1", "--out", "row.csv");
  const [ticks, [row]] = [folder.csv("ticks.csv"), folder.csv("row.csv")];
  expect(ticks[0]).toMatchObject({
    tick: "0",
    leaves: expect.stringMatching(/^Set:S MoveToExit:/),
    blackboard_note: "'=1",
  });
  expect(ticks.at(-1)).toMatchObject({ tick: row.ticks, health: row.health, result: "" });
});

test("a sweep that is run again with contrasts keeps nothing of its earlier verdict", async () => {
  const sweep = "bots: champion\nlevels: arena\nseeds: 2\ngrid: { keepAway: [4, 8] }";
  const folder = scratch({ "x.yaml": sweep.replace("champion", "[idle, champion]") });
  await folder.btlab(...RUN);
  expect(folder.read("out/confirmation.csv")).toContain("idle");
  folder.write("x.yaml", `${folder.read("x.yaml")}\ncontrasts: champion vs champion`);
  await folder.btlab(...RUN);
  await expectRepeat(folder);
});

test("a report with too many verdicts to list keeps the gains", async () => {
  const losers = Array.from({ length: 15 }, (_, index) => `{ bot: idle, name: idle${index} }`);
  const folder = scratch({
    "hall.yaml": "timeLimitSeconds: 1\nmap: |\n  #####\n  #@.>#\n  #####",
    "x.yaml": `bots: [rusher, ${losers.join()}]\nlevels: hall.yaml\nseeds: 60\ncontrasts: pairs\nuntil: { margin: 0.5 }`,
  });
  await folder.btlab(...RUN);
  expect(folder.read("out/report.html").match(/<li>[^<]*rusher wins more often/g)).toHaveLength(15);
});
