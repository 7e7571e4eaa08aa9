import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import robot from "../../examples/robot/game.ts";
import { packagePath } from "../../src/files/package-files.ts";
import * as btlab from "../../src/index.ts";
import { action } from "../../src/tree/index.ts";
import { scratch, shipped } from "../support/files.ts";
import { inlineRunner } from "../support/runner.ts";

/** Only the required parts. A climber must get to the top before it tires. */
const CLIMB = `import { defineGame, Random } from "btlab/game";
  import { action, composite, condition, decorator } from "btlab/tree";
const nodes = [
  condition("Tired", (me) => me.energy < 2),
  action("Climb", (me) => void (me.move = 1)),
  action("Rest", (me) => void (me.move = 0)),
  decorator({ name: "twice", tick: (child, _, agent) => child.tick(agent) && child.tick(agent) }),
  composite({ name: "last", tick: (children, _, agent) => children.at(-1).tick(agent) }),
];
export default defineGame({
  name: "climb", rulesVersion: 3, ticksPerSecond: 2, roles: { climber: { nodes } },
  measures: { height: { description: "Rungs climbed.", better: "more" } },
  reward: { win: 10, height: 5 },
  levels: { low: { top: 3 }, high: { top: 12 } },
  start(level, seed) {
    const [me, random] = [{ energy: 6, move: 0, height: 0, ticks: 0 }, new Random(seed)];
    return {
      player: me,
      step() {
        me.height += me.move;
        me.energy += me.move ? -random.between(0, 1) - 0.5 : 1;
        return me.height >= level.top ? "win" : me.energy <= 0 ? "loss" : ++me.ticks > 60 ? "timeout" : undefined;
      },
      measures: () => ({ height: me.height }),
      rewardShares: (outcome) => ({ win: Number(outcome === "win"), height: me.height / level.top }),
    };
  },
});`;
const FILES = {
  "game.ts": CLIMB,
  "wise.yaml": "tree: {selector: [{sequence: [Tired, Rest]}, Climb]}",
  "rash.yaml": "tree: Climb",
};
const GAME = ["--game", "game.ts"];
const changed = (from, to) => scratch({ ...FILES, "game.ts": CLIMB.replace(from, to) });

describe("a game with only the required parts", () => {
  test("is played on real threads, with its measures as columns, and its files compare", async () => {
    const folder = scratch(FILES);
    await folder.spawn("run", "wise.yaml", "--seeds", "30", "--workers", "2", "--out", "a.csv", ...GAME);
    const { stdout } = await folder.btlab("run", "rash.yaml", "--seeds", "30", "--out", "b.csv", ...GAME);
    expect(stdout).toMatch(/losses +timeouts +height/);
    expect(folder.read("a.csv")).toMatch(
      /^bot,level,seed,outcome,win,height,ticks,seconds,reward,detail,bot_hash,level_hash,rules_version\nwise,low,0,win,1,3,3,1.5,15,,h\w+,h\w+,3\n/,
    );
    const [named, unnamed] = [
      await folder.attempt("compare", "a.csv", "b.csv", "--fail-on", "worse", ...GAME),
      await folder.attempt("compare", "a.csv", "b.csv", "--fail-on", "worse"),
    ];
    expect([named.status, unnamed.status]).toEqual([1, 1]);
    expect(named.stdout).toMatch(
      /On high, rash wins 0% against 100% for wise.* It has a mean height that is [\d.]+ lower/,
    );
  });

  test("has its own composites and decorators checked, shown and traced", async () => {
    const tree = "{last: [Rest, {twice: {not: Tired}}]}";
    const folder = scratch({
      ...FILES,
      "own.yaml": "tree: {sequence: [{twice: Failure}, {last: [Failure, Rest]}, Failure, Climb]}",
      "spec.yaml": `game: game.ts\ncases:\n- {name: a, tree: ${tree}, script: {Tired: FS}, expect: ["Tired:F Tired:S => F"]}\n- {name: b, bot: wise.yaml, level: high, seeds: 3, expect: {height: {min: 12}}}`,
    });
    expect((await folder.btlab("check", "own.yaml", ...GAME)).stdout).toMatch(
      /^own.yaml:1:\d+: warning: Climb is never ticked.*\nown.yaml: ok, with 1 warning/,
    );
    expect((await folder.btlab("show", "own.yaml", "--out", "copy.yaml", ...GAME)).stdout).toContain(
      "├─ twice\n│  └─ Failure",
    );
    expect(folder.read("copy.yaml")).toContain("twice: Failure");
    expect((await folder.btlab("test", "spec.yaml")).stdout).toBe("2 passed, 0 failed\n");
  });

  test("has an experiment that repeats from its folder alone, and that a change of the code makes another one", async () => {
    const folder = scratch({
      ...FILES,
      "x.yaml": "game: game.ts\nbots: [rash.yaml, wise.yaml]\nseeds: 20\nreward: {win: 1}",
    });
    await folder.btlab("experiment", "x.yaml", "--out", "first");
    folder.write("game.ts", CLIMB.replace("energy: 6", "energy: 7"));
    await folder.btlab("experiment", "first/manifest.json", "--out", "second");
    expect(folder.read("second/report.html")).toBe(folder.read("first/report.html"));
    expect(folder.csv("first/summary.csv").at(-1)).toMatchObject({
      bot: "wise",
      losses: "0",
      height: "12",
      reward: "6",
    });
    expect((await folder.attempt("experiment", "x.yaml", "--out", "first")).stderr).toContain("not of this experiment");
  });

  test("is ablated, evolved and replayed", async () => {
    const folder = scratch(FILES);
    expect((await folder.btlab("ablate", "wise.yaml", ...GAME)).stdout).toMatch(/sequence \[Tired, Rest\].* -100 \*/);
    expect((await folder.btlab("evolve", "rash.yaml", "--episodes", "3000", ...GAME)).stdout).toContain(
      "better than rash: it wins more often",
    );
    expect((await folder.btlab("replay", "rash.yaml", "--level", "high", ...GAME)).stdout).toMatch(
      /^rash on high, seed 0: loss after [\d.]+ s\./,
    );
  });

  test("is handed out and graded, on its own measures, and no submission can name it", async () => {
    const folder = scratch({
      ...FILES,
      "r.yaml":
        "game: game.ts\ncriteria: [{name: High, points: 12, levels: high, measure: height, zeroAt: 0, fullAt: 12}]",
      "class/ada.ts":
        'import { Climb, Rest, selector, sequence, Tired } from "btlab"; export default selector(sequence(Tired, Rest), Climb);',
      "class/bo.yaml": "game: ../game.ts\ntree: Climb",
    });
    await folder.btlab("init", "class/cy", "--rubric", "r.yaml");
    await folder.btlab("grade", "class/cy/bot.yaml", "--game", "class/cy/game.js");
    folder.write("class/cy/bot.yaml", "tree: Rest");
    folder.write("class/cy/game.js", 'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");');
    await folder.btlab("grade", "class", "--rubric", "r.yaml", "--out", "graded");
    expect(folder.csv("graded/grades.csv").map(({ id, status, score }) => `${id} ${status} ${score}`)).toEqual([
      "ada graded 12",
      "bo invalid 0",
      "cy graded 0",
    ]);
    for (const words of [
      ["grade", "class/cy"],
      ["grade", "class/cy/bot.yaml"],
      ["check", "class/cy"],
      ["check", "class/cy/spec.yaml"],
    ])
      expect((await folder.attempt(...words)).stderr).toContain("which is code that would run outside the sandbox");
    expect(() => folder.read("ran")).toThrow("ENOENT");
  });
});

test("a game can read levels from files, which experiments copy", async () => {
  const folder = changed(
    "  start(",
    '  readLevel: (file) => file.data.top > 0 ? { top: file.data.top } : file.fail(file.valueAt(["top"]), "top must be over 0."),\n  start(',
  );
  folder.write("tall.yaml", "top: 20 # secret");
  folder.write("flat.yaml", "top: 0");
  folder.write("x.yaml", "bots: wise.yaml\nlevels: [tall.yaml, low]\nseeds: 2");
  await folder.btlab("experiment", "x.yaml", "--out", "first", ...GAME);
  await folder.btlab("experiment", "first/manifest.json", "--out", "second");
  expect(folder.csv("second/episodes.csv").map(({ level, height }) => level + height)).toEqual([
    "tall20",
    "tall20",
    "low3",
    "low3",
  ]);
  expect((await folder.attempt("check", "flat.yaml", ...GAME)).stderr).toBe(
    "flat.yaml:1:6: error: top must be over 0.\n",
  );
});

test("a list of nodes is enough to check and trace trees, though not to play them", async () => {
  const folder = changed(/export default[^]*/, "export default nodes;");
  expect((await folder.btlab("check", "wise.yaml", ...GAME)).stdout).toBe("wise.yaml: ok\n");
  expect((await folder.attempt("run", "wise.yaml", ...GAME)).stderr).toContain("nothing to play");
});

test.each([
  [
    "me.height += me.move;",
    "me.rope.length;",
    /rash on low, seed 0: game.ts:20: TypeError: Cannot read properties of undefined/,
  ],
  ["void (me.move = 1)", "me.rope.pull()", /game.ts:5: TypeError/],
  ["const nodes", "null.x; const nodes", /game.ts:3: TypeError/],
  ["const nodes = [", "const nodes = [[", /game.ts:9:2: error: Expected/],
  ['"btlab/game"', '"btlab"', /game.ts:1:\d+: error: a game imports "btlab\/game"/],
  ["void (me.move = 1)", '"done"', /game.ts: TypeError: The action Climb must return/],
  [
    "({ height: me.height })",
    "({ height: me.height, depth: 1 })",
    /measures\(\) gave "depth", which the game does not declare/,
  ],
  ["({ height: me.height })", "({})", /the measure height must be a number, but it is nothing/],
  ["({ height: me.height })", "({ height: 0.5 })", /must be a whole number, or be declared fractional/],
  ["{ top: 3 }", "{ top: 3, rungs: [new Set()] }", /the level low.rungs.0 is not plain data/],
  ["{ top: 3 }", "{ top: Infinity }", /the level low.top is not plain data/],
  ["me.height / level.top", "me.height", /height must be a share from 0 to 1, not 3/],
  ['? "win"', '? "won"', /step must return "win", "loss", "draw" or "timeout", not "won"/],
  ["rulesVersion: 3,", "", /rulesVersion must be a whole number/],
  ["measures: { height:", "measures: { Seconds: {}, height:", /"seconds" is already a column/],
  ['"Rest"', '"Sequence"', /two nodes are called "Sequence"/],
  ["export default", "export const game =", /its default export must be a game/],
])("a game with %s changed to %s is told where it is wrong", async (from, to, message) => {
  const { status, stderr } = await changed(from, to).attempt("run", "rash.yaml", "--seeds", "1", ...GAME);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

describe("the contract test", () => {
  test("passes both games", async () => {
    const [levels, bots] = [await btlab.loadLevels(["tutorial"]), await btlab.loadBots(["champion"])];
    expect([btlab.checkGame(robot), btlab.checkGame(btlab.shooter, { levels, bots, seeds: 1 })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test.each([
    ["random.between(0, 1)", "Math.random()", /game.ts:21: Error: Math.random is not deterministic/],
    ["new Random(seed)", "new Random(Date.now())", /game.ts:16: Error: Date.now is not deterministic/],
    ["new Random(seed)", "(nodes.shared ??= new Random(0))", /played differently a second time/],
    ["    return {\n", "    level.top++;\n    return {\n", /changed the level low/],
    ["({ height: me.height })", "({ height: me.height, depth: 1 })", /"depth", which the game does not declare/],
  ])("finds %s changed to %s", async (from, to, message) => {
    const { status, stderr } = await changed(from, to).attempt("check", ...GAME);
    expect([status, stderr, typeof Math.random()]).toEqual([2, expect.stringMatching(message), "number"]);
  });
});

describe("the robot", () => {
  function copy() {
    const folder = scratch();
    cpSync(packagePath("examples/robot"), folder.path(), { recursive: true });
    return folder;
  }

  test("is under 200 lines, and its reactive tree beats the memory one only where things change", async () => {
    const folder = copy();
    folder.write("composites.yaml", folder.read("composites.yaml").replace("seeds: 500", "seeds: 60"));
    await btlab.experiment(folder.path("composites.yaml"), { out: folder.path("out"), runner: inlineRunner() });
    const wins = folder.csv("out/comparisons.csv").filter(({ metric }) => metric === "win");
    expect(wins.map(({ level, significant, difference }) => [level, significant * Math.sign(difference)])).toEqual([
      ["calm", 0],
      ["slippery", 1],
      ["draining", 1],
    ]);
    expect(shipped("examples/robot/game.ts").split("\n").length).toBeLessThan(200);
  });

  test("is solved by evolution, from nothing", { tags: "workload" }, async () => {
    const folder = copy();
    const game = await btlab.loadGame(folder.path("game.ts"));
    const { bot } = await btlab.evolve({
      game,
      levels: ["calm"],
      unseen: ["slippery"],
      episodes: 12_000,
      out: folder.path("e.yaml"),
      runner: inlineRunner(),
    });
    const [level] = await btlab.loadLevels(["calm"], ".", game);
    expect(Array.from({ length: 20 }, (_, seed) => btlab.play({ bot, level, seed }).row.win)).toEqual(
      Array(20).fill(1),
    );
  });
});

describe("a program", () => {
  test("plays the builders' trees directly, with leaves of its own too", async () => {
    const [level] = await btlab.loadLevels(["tutorial"]);
    const rowOf = (bot) => ({ ...btlab.play({ bot, level, seed: 1 }).row, bot: "", bot_hash: "" });
    const Unarmed = btlab.condition("Unarmed", (me) => !me.gun);
    const Fetch = btlab.action("Fetch", (me, orders) => orders.reach(me.pickups.find(({ kind }) => kind === "gun")));
    const written = rowOf(btlab.parseBot("tree: {selector: [MoveToClosestGun, MoveToExit]}"));
    expect(rowOf(btlab.selector(btlab.MoveToClosestGun, btlab.MoveToExit))).toEqual(written);
    const own = btlab.buildBot({ name: "own", tree: btlab.selector(btlab.sequence(Unarmed, Fetch), btlab.MoveToExit) });
    expect(rowOf(own)).toEqual(written);
    await expect(inlineRunner().playAll([{ bot: own, level, seed: 0 }])).rejects.toThrow(
      "no other thread can run them",
    );
    const Stop = action("Stop", ({ orders, world }) => orders.reach(world.exit));
    expect(rowOf(btlab.selector(btlab.MoveToClosestGun, btlab.subtree("Leave", Stop)))).not.toEqual(
      rowOf(btlab.selector(btlab.MoveToClosestGun, btlab.Stop)),
    );
    expect([level].map(btlab.levelHash)).toEqual([written.level_hash]);
    expect(btlab.lint(btlab.buildBot(btlab.Stop))[0].message).toContain("no way to reach the exit");
  });

  test("does what the commands do", async () => {
    const folder = scratch({
      ...FILES,
      "class/ada.yaml": FILES["wise.yaml"],
      "class/bo.yaml": "tree: Rest",
      "s.yaml": "cases: [{name: a, bot: rash.yaml, level: high, seeds: 1, expect: win}]",
    });
    const options = { game: await btlab.loadGame(folder.path("game.ts")), runner: inlineRunner() };
    const { grades } = await btlab.grade(folder.path("class"), { ...options, out: folder.path("graded") });
    const episodes = folder.path("graded/students/ada/episodes.csv");
    expect(grades.map(({ score }) => score)).toEqual([20, 0]);
    expect(await btlab.compare(episodes, episodes, options)).toMatchObject({ pairs: 100, changed: 0 });
    expect((await btlab.ablate(folder.path("wise.yaml"), options)).whole).toMatchObject([
      { level: "high", winRate: 1 },
    ]);
    expect((await btlab.test([folder.path("s.yaml")], options))[0].failure.text).toContain("gave loss");
    expect(await btlab.check(folder.path("wise.yaml"), options)).toEqual([]);
  });
});
