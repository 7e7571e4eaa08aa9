import { describe, expect, test } from "vitest";
import { Env, loadLevels } from "../../src/index.ts";
import { scratch } from "../support/files.ts";

const GAME = `import { defineGame } from "btlab/game";
export default defineGame({ name: "jump", rulesVersion: 1, ticksPerSecond: 1, roles: { p: { nodes: [] } },
  measures: { height: { description: "How high.", better: "more" } }, reward: { win: 1 }, levels: { bar: { bar: 5, wind: { lift: 0 } } },
  start: (level, seed) => { const height = (seed % 10) + level.wind.lift;
    return { player: {}, step: () => (height >= level.bar ? "win" : "loss"), measures: () => ({ height }), rewardShares: (outcome) => ({ win: Number(outcome === "win") }) }; } });`;

describe("a primary measure", () => {
  const TICKS = "bots: student\nlevels: level-1\nseeds: 30\ngrid: { tickEvery: [1, 3, 10] }\ncontrasts: pairs\n";

  test.each(["win", "health"])("%s is all that is tested, and corrected for, in a repeat too", async (measure) => {
    const folder = scratch({ "e.yaml": `${TICKS}measure: ${measure}` });
    await folder.btlab("experiment", "e.yaml", "--out", "out");
    const rows = folder.csv("out/comparisons.csv");
    expect(rows.map(({ metric }) => metric)).toEqual([measure, measure, measure]);
    const [least] = rows.toSorted((a, b) => a.p - b.p);
    expect(least.p_holm / least.p).toBeCloseTo(3, 2);
    const means = folder
      .csv("out/summary.csv")
      .map((row) => (measure === "win" ? `${Math.round(100 * row.win_rate)}%` : Number(Number(row.health).toFixed(1))));
    expect(folder.read("out/report.html")).toMatch(
      new RegExp(`With tickEvery at 1, 3 and 10, student .* ${means[0]}, ${means[1]} and ${means[2]}\\.`),
    );
    await folder.btlab("experiment", "out/manifest.json", "--out", "again");
    expect(folder.read("again/comparisons.csv")).toBe(folder.read("out/comparisons.csv"));
  });

  test("reward chooses a sweep's best", async () => {
    const folder = scratch({
      "e.yaml": "bots: champion\nlevels: tutorial\nseeds: 10\ngrid: { keepAway: [2, 9] }\nmeasure: reward",
    });
    const { stdout } = await folder.btlab("experiment", "e.yaml", "--out", "out");
    const [best] = folder
      .csv("out/summary.csv")
      .slice(1)
      .toSorted((a, b) => b.reward - a.reward);
    expect(stdout).toContain(`The sweep's best was ${best.bot}`);
    expect(new Set(folder.csv("out/comparisons.csv").map(({ metric }) => metric))).toEqual(new Set(["reward"]));
  });

  test.each([
    ["measure: wins", "win"],
    ["measure: health\nuntil: { margin: 0.1 }", "until decides on wins"],
    ["measure: health\ngrid: { tickEvery: [2, 3] }", "name contrasts"],
  ])("%s is refused", async (keys, message) => {
    const { status, stderr } = await scratch({ "e.yaml": `bots: [idle, student]\n${keys}` }).attempt(
      "experiment",
      "e.yaml",
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

test("a grid varies the figures of a game's built-in level, and its folder repeats and replays", async () => {
  const folder = scratch({
    "game.ts": GAME,
    "e.yaml": "game: game.ts\nbots: idle\nseeds: 10\ngrid: { bar: [2, 8], wind.lift: [0, 1] }",
  });
  await folder.btlab("experiment", "e.yaml", "--out", "out");
  const wins = folder.csv("out/summary.csv").map((row) => [row.bar, row["wind.lift"], row.wins].join());
  expect(wins).toEqual(["2,0,8", "2,1,9", "8,0,2", "8,1,3"]);
  await folder.btlab("experiment", "out/manifest.json", "--out", "again");
  expect(folder.read("again/episodes.csv")).toBe(folder.read("out/episodes.csv"));
  expect(folder.read("out/report.html")).toContain(
    "--level bar --level-param bar=2 --level-param wind.lift=0 --seed 0",
  );
  expect((await folder.attempt("run", "idle", "--game", "game.ts", "--level-param", "bar=high")).stderr).toContain(
    'cannot be "high"',
  );
});

describe("a learner with all the choices", () => {
  async function playing(name) {
    const env = new Env({ levels: await loadLevels([name]), choices: "all", observation: "rich" });
    const act = (...wanted) =>
      env.step(
        env.actionSpace.names.map((names) =>
          Math.max(
            0,
            names.findIndex((one) => wanted.includes(one)),
          ),
        ),
      );
    env.reset({ seed: 0 });
    return { act, env };
  }

  test("keeps the default's indexes, and can win in the dark", async () => {
    const { act, env } = await playing("search-1");
    const usual = new Env({ levels: await loadLevels(["search-1"]) });
    usual.actionSpace.names.forEach((names, part) =>
      expect(env.actionSpace.names[part].slice(0, names.length)).toEqual(names),
    );
    const exit = env.observationSpace.names.findIndex((name) => name.startsWith("exit"));
    let { info, observation } = act("Explore");
    while (!info.row) ({ info, observation } = act(observation[exit] ? "MoveToExit" : "Explore"));
    expect(info).toMatchObject({ level: "search-1", row: { outcome: "win" } });
  });

  test("can go back to a place that it has remembered", async () => {
    const { act, env } = await playing("search-1");
    act("RememberPlace key=place");
    for (let tick = 0; tick < 10; tick++) act("Explore");
    for (let tick = 0; tick < 40; tick++) act("MoveToPlace key=place");
    const at = env.film().frames.map(({ player }) => [player.x, player.y]);
    expect(at[11]).not.toEqual(at[0]);
    expect(at.at(-1)).toEqual(at[0]);
  });
});
