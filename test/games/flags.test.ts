// A game of two seats, with three agents in each.
import { cpSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { roleOf } from "../../src/game/role.ts";
import { checkGame, Env, loadBots, loadGame, loadLevels, parseBot, play } from "../../src/index.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { contentsOf, scratch, shipped } from "../support/files.ts";
import { payloadOf } from "../support/pages.ts";

const game = await loadGame(packagePath("examples/flags/game.ts"));
const [level] = await loadLevels(["field"], ".", game);
const [ambush, rush, weave] = await loadBots([packagePath("examples/flags/bots")], ".", game);
const GAME = ["--game", "game.ts"];
const ONE_SEED = ["--seeds", "1", "--out", "r.csv", ...GAME];

function copy(files) {
  const folder = scratch(files);
  cpSync(packagePath("examples/flags"), folder.path(), { recursive: true });
  return folder;
}

const rowsOf = (red, blue, seed) => play({ level, seed, lineup: { red, blue }, measured: ["red", "blue"] }).rows;

test("it meets the contract, in about 300 lines", () => {
  checkGame(game, { seeds: 1 });
  expect(shipped("examples/flags/game.ts").split("\n").length).toBeLessThan(310);
});

test("one seat's win is the other's loss, and a row does not depend on who else is measured", () => {
  const anyBot = arbitraryTree(roleOf(game).vocabulary.definitions, 2).map((tree) =>
    parseBot(JSON.stringify({ tree: { selector: [tree, "GoToFlag"] } }), "any.yaml", game),
  );
  fc.assert(
    fc.property(anyBot, fc.constantFrom(ambush, rush), fc.nat(), (red, blue, seed) => {
      const rows = rowsOf(red, blue, seed);
      expect(["win loss", "loss win", "draw draw"]).toContain(rows.map(({ outcome }) => outcome).join(" "));
      expect(play({ level, seed, lineup: { red, blue }, measured: ["blue"] }).row).toEqual(rows[1]);
    }),
    { numRuns: 30 },
  );
});

test("a tree against itself wins exactly as often as it loses, random nodes and all", async () => {
  const folder = copy({
    "dice.yaml": "tree: { selector: [sequence: [HasFlag, GoHome], randomSelector: [GoToFlag, GoToFlag, Guard]] }",
  });
  for (const bot of ["dice.yaml", "bots/rush.yaml"]) {
    await folder.btlab("run", bot, "--against", bot, "--seeds", "25", "--out", "r.csv", ...GAME);
    const count = (outcome) => folder.csv("r.csv").filter((row) => row.outcome === outcome).length;
    expect([count("win") > 5, count("win")]).toEqual([true, count("loss")]);
  }
});

test("each of its bots beats another", { tags: "workload" }, () => {
  for (const [winner, loser] of [
    [ambush, rush],
    [rush, weave],
    [weave, ambush],
  ]) {
    const rows = Array.from({ length: 600 }, (_, seed) => [
      rowsOf(winner, loser, seed)[0],
      rowsOf(loser, winner, seed)[1],
    ]).flat();
    const [wins, losses] = ["win", "loss"].map((outcome) => rows.filter((row) => row.outcome === outcome).length);
    expect(wins - losses).toBeGreaterThan(2 * Math.sqrt(wins + losses));
  }
});

test("a round robin has every entrant in every table, copies too, and each match reads the same from both ends", async () => {
  const folder = copy({ "bots/copy.yaml": shipped("examples/flags/bots/rush.yaml") });
  await folder.btlab("tournament", "bots", "--seeds", "10", "--out", "cup", ...GAME);
  const [ratings, matches] = [folder.csv("cup/ratings.csv"), folder.csv("cup/matches.csv")];
  const names = ["ambush", "copy", "rush", "weave"];
  for (const column of [
    ratings.map(({ name }) => name),
    ...["bot", "against"].map((key) => matches.map((m) => m[key])),
  ])
    expect(new Set(column)).toEqual(new Set(names));
  for (const { against, bot, wins } of matches)
    expect(matches.find((other) => other.bot === against && other.against === bot).losses).toBe(wins);
  expect(ratings[0].name).toBe("ambush");
});

test("nothing that a student gets holds a hidden opponent's tree", async () => {
  const folder = copy({ "class/ann.yaml": "tree: GoToFlag" });
  folder.write("rubric.yaml", folder.read("rubric.yaml").replace("seeds: 50\nprecision: 2", "seeds: 3"));
  await folder.btlab("init", "handout", "--rubric", "rubric.yaml");
  await folder.btlab("grade", "class", "--rubric", "rubric.yaml", "--out", "graded");
  const words = ["class/ann.yaml", "--against", "bots/weave.yaml", ...GAME];
  await folder.btlab("replay", ...words, "--out", "open.html");
  await folder.btlab("replay", ...words, "--hide-others", "--out", "hidden.html");
  expect(payloadOf(folder.read("open.html"))).toContain("Threatened");
  const given = [contentsOf(folder.path("handout")), contentsOf(folder.path("graded/feedback"))];
  expect(JSON.stringify([given, payloadOf(folder.read("hidden.html"))])).not.toMatch(/Threatened|Raid/);
});

test("a bot whose own code fails forfeits, and its opponent's row says so", async () => {
  const folder = copy({
    "boom.ts": 'import { action } from "btlab"; export default action("Boom", (me) => me.nothing.there);',
  });
  await folder.btlab("run", "bots/rush.yaml", "boom.ts", "--against", "boom.ts", "idle", ...ONE_SEED);
  expect(
    folder
      .csv("r.csv")
      .flatMap(({ bot, level, outcome, seat }) => (seat === "red" ? `${bot} ${level}: ${outcome}` : [])),
  ).toEqual([
    "rush field against boom: win",
    "rush field against idle: win",
    "boom field against boom: error",
    "boom field against idle: error",
  ]);
});

test("a learner can lead a squad from either seat, and its rewards add up to its row's", () => {
  for (const seat of ["red", "blue"]) {
    const env = new Env({ game, level, seat, against: [rush] });
    env.reset(0);
    let [total, step] = [0];
    do total += (step = env.step(env.actionSpace.names.map((names) => names.indexOf("GoToFlag")))).reward;
    while (!step.terminated && !step.truncated);
    expect(step.info.row).toMatchObject({ seat, level: "field against rush", reward: expect.closeTo(total, 2) });
  }
});

test("the guide's two-sided game plays as its commands say", async () => {
  const guide = shipped("docs/games.md").split("## Two sides")[1];
  const [code, tree, commands] = [...guide.matchAll(/```\w+\n([^]*?)```/g)].map(([, text]) => text);
  const folder = scratch({ "duel.ts": code, "patient.yaml": tree, "eager.yaml": "tree: Lunge" });
  await folder.btlab("check", "--game", "duel.ts");
  const said = [];
  for (const line of commands.trim().split("\n")) said.push((await folder.btlab(...line.split(" ").slice(1))).stdout);
  expect(said).toEqual(
    ["200 episodes", "patient as right on bout against eager", "3     idle"].map((part) =>
      expect.stringContaining(part),
    ),
  );
});
