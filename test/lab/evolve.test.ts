import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { botHash } from "../../src/game/bot.ts";
import { printBot } from "../../src/game/read-bot.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { evolve, loadBot, loadGame, loadLevels, parseBot, play } from "../../src/index.ts";
import { runEvolution } from "../../src/lab/evolve/evolve.ts";
import { fitnessOf } from "../../src/lab/evolve/fitness.ts";
import { isList, nodesWithIds, sizeOf, tidied } from "../../src/lab/evolve/genome.ts";
import { materialFor } from "../../src/lab/evolve/leaves.ts";
import { Parts } from "../../src/lab/evolve/parts.ts";
import { vary } from "../../src/lab/evolve/vary.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { contentsOf, scratch } from "../support/files.ts";
import { hallWith, matchupsOn, PLAYER, tinyLevel } from "../support/game.ts";
import { inlineRunner } from "../support/runner.ts";

const [level] = await loadLevels(["level-1"]);
const anyBot = arbitraryTree(playerVocabulary.definitions, 3).map((tree) => parseBot(JSON.stringify({ tree })));
const played = (bot) => ({ ...play({ bot, level, seed: 1, stallSeconds: 10 }).row, bot: "", bot_hash: "" });

test("tidying changes no behaviour", async () => {
  fc.assert(
    fc.property(anyBot, (bot) => {
      expect(played(tidied(bot))).toEqual(played(bot));
    }),
    { examples: [[await loadBot("student")], [await loadBot("champion")]] },
  );
});

test("every child is a valid bot, with no composite directly under its own kind", () => {
  fc.assert(
    fc.property(anyBot, anyBot, fc.nat(), (parent, mate, seed) => {
      const child = vary(
        tidied(parent),
        tidied(mate),
        new Parts(playerVocabulary, new Random(seed, 0), materialFor(PLAYER, matchupsOn(level))),
      );
      expect(botHash(parseBot(printBot(child)))).toBe(botHash(child));
      expect(
        nodesWithIds(child).filter(({ node }) => isList(node) && node.children.some(({ type }) => type === node.type)),
      ).toEqual([]);
    }),
  );
});

const ARENA = { timeLimitSeconds: 8, name: "arena" };
const evolution = {
  start: parseBot("tree: Stop", "nothing"),
  matchups: matchupsOn(tinyLevel(hallWith({ "*": [-5, 2] }), ARENA)),
  unseenMatchups: matchupsOn(tinyLevel(hallWith({ "*": [4, 3] }), { ...ARENA, name: "unseen" })),
  episodes: 6000,
  seed: 0,
  fitness: fitnessOf(PLAYER),
  material: materialFor(PLAYER, matchupsOn(level)),
  population: 100,
  maxNodes: 70,
};

test(
  "from nothing it finds a winning tree, within its budget, and tests it on seeds and levels that it never used",
  { tags: "workload" },
  async () => {
    const requests = [];
    const { bot, onTrained, onUnseen, proof } = await runEvolution(
      evolution,
      inlineRunner((chunk) => requests.push(...chunk)),
      scratch().path(),
    );
    expect(
      nodesWithIds(bot)
        .map(({ node }) => node.type)
        .slice(1)
        .toSorted(),
    ).toEqual(["MoveToClosestItem", "MoveToExit"]);
    expect([onTrained[0], onUnseen[0]]).toMatchObject([
      { metric: "win", difference: 1 },
      { scope: { name: "unseen" }, difference: 1 },
    ]);

    expect(proof).toBe(onTrained[0]);

    const [searching, testing] = [true, false].map((isSearch) =>
      requests.filter(({ stallSeconds }) => (stallSeconds !== undefined) === isSearch),
    );
    const searchSeeds = new Set(searching.map(({ seed }) => seed));
    expect(searching.length).toBeLessThanOrEqual(6000);
    expect(
      searching.every((request) => request.level.name === "arena") &&
        testing.every(({ seed }) => !searchSeeds.has(seed)),
    ).toBe(true);
  },
);

test("stopped and resumed, it plays nothing twice and ends the same", { tags: "workload" }, async () => {
  const journals = scratch().path();
  let count = 0;
  const counting = (limit) =>
    inlineRunner((chunk) => {
      if (count >= limit) throw new Error("stopped");
      count += chunk.length;
    });
  await expect(runEvolution(evolution, counting(2000), journals)).rejects.toThrow("stopped");
  const resumed = await runEvolution(evolution, counting(Infinity), journals);
  const total = count;
  count = 0;
  expect(resumed).toEqual(await runEvolution(evolution, counting(Infinity), scratch().path()));
  expect(total).toBe(count);
});

const UNSEEN = "timeLimitSeconds: 1\nmap: |\n  ######\n  #@..>#\n  ######";
const WORDS = ["--levels", "l.yaml", "--unseen", "u.yaml", "--episodes", "2000"];

test("the command writes the same files on any number of workers", { tags: "workload" }, async () => {
  // In a bare corridor every search writes the same files, whatever path it takes.
  const folder = scratch({
    "l.yaml": `timeLimitSeconds: 3
legend: { a: { item: true }, p: { gun: pistol }, e: { enemy: turret } }
map: |
  #########
  #a.....e#
  #.p@...>#
  #########`,
    "u.yaml": UNSEEN,
  });
  await folder.btlab("evolve", ...WORDS, "--out", "1/new.yaml");
  await folder.spawn("evolve", ...WORDS, "--out", "3/new.yaml", "--workers", "3");
  expect(readdirSync(folder.path("1"))).toEqual(["new-comparison.csv", "new-curve.csv", "new-curve.svg", "new.yaml"]);
  expect(contentsOf(folder.path("3"))).toEqual(contentsOf(folder.path("1")));
});

test("the command says when it found nothing better, and how the bot was made", async () => {
  const folder = scratch({
    "b.yaml": "tree: MoveToExit",
    "l.yaml": "timeLimitSeconds: 1\nmap: |\n  #####\n  #@.>#\n  #####",
    "u.yaml": UNSEEN,
  });
  expect((await folder.btlab("evolve", "b.yaml", ...WORDS, "--out", "new.yaml")).stdout).toMatch(
    /^On fresh seeds, the evolved bot wins 100% against 100% for b.\nEvolution found no tree that is detectably better than b\./,
  );
  expect(folder.read("new.yaml")).toContain("btlab evolve b.yaml --levels l.yaml --episodes 2000 --seed 0");
});

/** A lamp is lit or not on the first tick alone, and says which door wins on the tenth. Sweets are for another fitness. */
const MAZE = `
import { defineGame, Random } from "btlab/game";
import { action, condition } from "btlab/tree";
const door = (name) => action(name, (me) => void (me.door = name));
export default defineGame({
  name: "maze", rulesVersion: 1, ticksPerSecond: 1,
  roles: { rat: { nodes: [condition("Lit", (me) => me.isLit), door("Left"), door("Right"), action("Eat", (me) => void (me.eats = true))] } },
  measures: { sweets: { description: "Eaten.", better: "more" } },
  reward: { win: 100 },
  levels: { only: {} },
  start(level, seed) {
    const isLeft = new Random(seed).next() < 0.5;
    const me = { isLit: isLeft, door: "", eats: false };
    let [ticks, sweets] = [0, 0];
    return {
      player: me,
      step() {
        sweets += Number(me.eats);
        if (++ticks === 10) return me.door === (isLeft ? "Left" : "Right") ? "win" : "loss";
        Object.assign(me, { isLit: false, door: "", eats: false });
      },
      measures: () => ({ sweets }),
      rewardShares: (outcome) => ({ win: Number(outcome === "win") }),
    };
  },
});`;

describe("in a maze that needs memory", async () => {
  const typesIn = (bot) => nodesWithIds(bot).map(({ node }) => node.type);
  const evolveRat = async (options) => {
    const folder = scratch({ "maze.ts": MAZE });
    const game = await loadGame(folder.path("maze.ts"));
    return evolve({ game, episodes: 8000, out: folder.path("rat.yaml"), runner: inlineRunner(), ...options });
  };
  const inMaze = (...words) => scratch({ "maze.ts": MAZE }).attempt("evolve", "--game", "maze.ts", ...words);

  test("it finds a tree that remembers, and the front shows what each node buys", { tags: "workload" }, async () => {
    const { bot, front, score } = await evolveRat({ front: true });
    expect(score.after).toBe(100);
    expect(front.map(({ winRate }) => Math.round(winRate * 2) / 2)).toEqual([0.5, 1]);
    expect(front.map(({ size }) => size)).toEqual([1, sizeOf(bot)]);
  });

  test("it climbs the user's fitness, and keeps nothing that this does not need", async () => {
    expect(typesIn((await evolveRat({ fitness: { Sweets: 1 } })).bot)).toEqual(["Eat"]);
  });

  test.each([[{ nodeCost: 50 }], [{ maxNodes: 2 }]])(
    "with %o it gives up wins for size",
    { tags: "workload" },
    async (options) => {
      expect(typesIn((await evolveRat(options)).bot)).toEqual([expect.stringMatching(/Left|Right/)]);
    },
  );

  test("it cuts a large starting tree down to the limit, even in one generation", { tags: "workload" }, async () => {
    const bot = scratch({ "b.yaml": `tree: { sequence: [${Array(40).fill("Left").join()}] }` }).path("b.yaml");
    expect(
      sizeOf((await evolveRat({ bot, fitness: { win: 1 }, maxNodes: 3, episodes: 1000 })).bot),
    ).toBeLessThanOrEqual(3);
  });

  test("it builds from the given leaves alone, in generations of the given size", async () => {
    const played = new Set();
    const runner = inlineRunner((chunk) => chunk.forEach(({ lineup }) => played.add(lineup.rat)));
    const { curve } = await evolveRat({
      leaves: ["lit,Left", "Chance: { probability: 0.5 }"],
      population: 10,
      episodes: 1000,
      runner,
    });
    const leaves = [...played].flatMap(typesIn).filter((type) => /^[A-Z]/.test(type));
    expect(new Set(leaves)).toEqual(new Set(["Failure", "Lit", "Left", "Chance"]));
    expect(curve.length).toBeGreaterThan(10);
  });

  test(
    "the command writes the front, which a later run leaves whole, and a command that makes the same bot",
    { tags: "workload" },
    async () => {
      const folder = scratch({ "maze.ts": MAZE });
      const words =
        "--fitness win=2 --node-cost 0.01 --max-nodes 30 --population 50 --leaves Lit Left Right Set Is --episodes 6000 --seed 0";
      const { stdout } = await folder.btlab(
        "evolve",
        ...words.split(" "),
        "--front",
        "--game",
        "maze.ts",
        "--out",
        "rat.yaml",
      );
      expect(stdout).toContain("By your fitness it scores 2 against 0");
      expect(folder.read("rat.yaml").replaceAll(/\s+/g, " ")).toContain(words);
      const [, wins, file] = /\n\d+,400,(1),.*,(.*)\s*$/.exec(folder.read("rat-front.csv"));
      expect([wins, folder.read(file)]).toEqual(["1", expect.stringContaining("Lit")]);
      expect(folder.read("rat-front.svg")).toContain("Nodes");

      const before = contentsOf(folder.path("."));
      await folder.btlab("evolve", file, "--game", "maze.ts", "--episodes", "1000", "--front", "--out", "rat.yaml");
      expect(contentsOf(folder.path("."))).toMatchObject({ ...before, "rat-2-front.csv": expect.anything() });
    },
  );

  test("a bot that a person wrote is never replaced, but an evolved one is", async () => {
    const folder = scratch({ "maze.ts": MAZE, "mine.yaml": "tree: Left # mine" });
    const run = (out) =>
      folder.btlab(
        "evolve",
        "mine.yaml",
        "--game",
        "maze.ts",
        "--episodes",
        "1000",
        "--fitness",
        "sweets=1",
        "--out",
        out,
      );
    expect((await run("mine.yaml")).stdout).toContain("Written: mine-2.yaml");
    expect(folder.read("mine.yaml")).toBe("tree: Left # mine");
    expect((await run("mine-2.yaml")).stdout).toContain("Written: mine-2.yaml");
    expect(folder.csv("mine-2-comparison.csv").at(-1)).toMatchObject({
      metric: "fitness",
      difference: "10",
      significant: "1",
    });
  });

  test.each([
    ["--fitness wins=1", 'unknown column "wins". Did you mean win?'],
    ["--fitness win=lots", 'the weight of win must be a number, not "lots"'],
    ["--leaves Lefft", "Did you mean Left?"],
    ["--leaves Lit", "needs an action among its leaves"],
    ["--leaves Left Chance", "probability"],
    ["--population 5000 --episodes 1000", "a population of 5000 needs at least 36500 episodes"],
    ["--node-cost -1", "Give a number of 0 or more"],
  ])("%s is refused", async (words, message) => {
    expect((await inMaze(...words.split(" "))).stderr).toContain(message);
  });
});

test("naming both halves of the shooter's attack brings them as a pair, and a name brings the level's own choices", async () => {
  const actionsFor = (levels, ...names) =>
    materialFor(PLAYER, matchupsOn(...levels), names).actions[0].trees.map(({ children, options, type }) =>
      [type, ...children.map((one) => one.type), ...Object.values(options)].join(" "),
    );
  expect(actionsFor([level], "Shoot", "TargetClosestEnemy")).toContain("sequence TargetClosestEnemy Shoot");
  expect(actionsFor(await loadLevels(["weapon-1"]), "ChooseGun")).toContain("ChooseGun revolver");
});
