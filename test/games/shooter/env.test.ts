import { expect, test } from "vitest";
import { Env, loadBot, loadLevels, play, saveReplay, saveRows, subtreesOf } from "../../../src/index.ts";
import { scratch } from "../../support/files.ts";
import { botOf, HALL, tinyLevel } from "../../support/game.ts";

const [level] = await loadLevels(["level-1"]);

/** Plays a policy to the end, and checks that it gives the row of the bot that it copies. */
function expectRowOf(bot, env, policy) {
  let step = env.reset({ seed: 5 });
  let total = 0;
  while (!step.info.row) {
    expect(step.observation.every((value) => value >= 0 && value <= 1)).toBe(true);
    step = env.step(policy((name) => step.observation[env.observationSpace.names.indexOf(name)]));
    total += step.reward;
  }
  const { row } = play({ bot, level, seed: 5 });
  expect(step.info.row).toEqual({ ...row, bot: "env", bot_hash: "" });
  expect(total).toBeCloseTo(row.reward, 9);
  expect([step.terminated, step.truncated]).toEqual([true, false]);
}

test("a tree driven through it gives its CSV row, and the steps' rewards add up to its return", async () => {
  const student = await loadBot("student");
  expectRowOf(student, new Env({ level, actions: [student], ticksPerStep: 7 }), () => 0);
});

test("so does a policy over the observations and the built-in choices", () => {
  const env = new Env({ level });
  const [movements, combats] = env.actionSpace.names;
  const tree =
    "{sequence: [{succeed: {sequence: [TargetClosestEnemy, Shoot]}}, {selector: [MoveToClosestGun, MoveToClosestKey, MoveToClosestEnemy]}]}";
  expectRowOf(botOf(tree), env, (sense) => [
    movements.indexOf(
      sense("GunAvailable") ? "MoveToClosestGun" : sense("KeyAvailable") ? "MoveToClosestKey" : "MoveToClosestEnemy",
    ),
    combats.indexOf("Attack"),
  ]);
});

test("the spaces are declared", async () => {
  expect(new Env({ level }).actionSpace).toMatchObject({ type: "MultiDiscrete", nvec: [14, 5] });
  const env = new Env({ level, actions: subtreesOf(await loadBot("student"), ["GetGun", "GetKey"]) });
  expect(env.actionSpace).toEqual({ type: "Discrete", n: 2, names: ["GetGun", "GetKey"] });
  expect(env.observationSpace.shape).toEqual([env.reset().observation.length]);
  expect(() => env.step(2)).toThrow("not in the action space");
});

test("the time limit is truncation, after which it must be reset", () => {
  const env = new Env({ level: tinyLevel(HALL, { timeLimitSeconds: 1 }), ticksPerStep: 50 });
  expect(env.reset({ seed: 9 }).info).toEqual({ level: "tiny", seed: 9, tick: 0 });
  expect(env.step([0, 0])).toMatchObject({ terminated: false, truncated: true, info: { tick: 20 } });
  expect(() => env.step([0, 0])).toThrow("Call reset");
  expect(env.reset().info.seed).toBe(10);
});

test("a running action that is no longer chosen is halted", () => {
  const actions = ["{memorySequence: [{Wait: {seconds: 0.1}}, MoveToExit]}", "Stop"].map(botOf);
  const env = new Env({ level: tinyLevel(HALL), actions });
  env.reset();
  for (const action of [0, 1, 1]) env.step(action);
  const ticksToWin = () => {
    for (let ticks = 1; ; ticks++) if (env.step(0).terminated) return ticks;
  };
  const afterHalt = ticksToWin();
  env.reset();
  expect(afterHalt).toBe(ticksToWin());
});

test(
  "the Q-learning example learns to win the tutorial, which random actions rarely do",
  { tags: "workload" },
  async () => {
    const { learntWins, randomWins } = await import("../../../examples/q-learning.ts");
    expect(randomWins).toBeLessThanOrEqual(10);
    expect(learntWins).toBeGreaterThanOrEqual(80);
  },
);

function playOut(env, action, seed = 0) {
  let step = env.reset({ seed });
  while (!step.info.row) step = env.step(action);
  return step.info.row;
}

test("the rich observation begins with the basic one, and then says what is near", async () => {
  const [arena] = await loadLevels(["arena"]);
  const [basic, rich] = ["basic", "rich"].map((observation) => new Env({ level: arena, observation }));
  const [few, many] = [basic, rich].map((env) => [env.reset({ seed: 1 }), env.step([0, 1])][1].observation);
  const entry = (name) => many[rich.observationSpace.names.indexOf(name)];
  expect([few.length, many.subarray(0, 25)]).toEqual([25, few]);
  expect(["enemy1.present", "enemy1.boss", "enemy2.present"].map(entry)).toEqual([1, 1, 0]);
  expect(entry("enemy1.dx")).toBeGreaterThan(0);
});

test("a set of levels takes turns, and its rows and replay can be saved", async () => {
  const folder = scratch();
  const env = new Env({
    levels: await loadLevels(["arena", "dodge-1"]),
    actions: [await loadBot("champion")],
    name: "net",
  });
  const rows = [0, 1].map((seed) => playOut(env, 0, seed));
  saveRows(rows, folder.path("net.csv"));
  await saveReplay(env, folder.path("net.html"));
  expect(folder.csv("net.csv").map((row) => `${row.bot} ${row.level}`)).toEqual(["net arena", "net dodge-1"]);
  expect(folder.read("net.html")).toContain("net on dodge-1, seed 1");
  expect(() => saveRows(rows, folder.path("bot.yaml"))).toThrow("ends in .csv");
  await expect(saveReplay(env, folder.path("bot.yaml"))).rejects.toThrow("ends in .html");
  expect(() => saveRows([], folder.path("net.csv"))).toThrow("no rows");
});

test("an enemy can learn too", async () => {
  const env = new Env({ levels: await loadLevels(["arena"]), enemy: "overlord", against: [await loadBot("idle")] });
  const actionFor = (word) => env.actionSpace.names.findIndex((name) => name.startsWith(word));
  expect(playOut(env, actionFor("Fire"))).toMatchObject({ level: "arena against idle", outcome: "win" });
  expect(playOut(env, actionFor("Idle")).outcome).toBe("timeout");
});
