import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { botHash } from "../../src/game/bot.ts";
import { printBot } from "../../src/game/read-bot.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { loadBot, loadLevels, parseBot, play } from "../../src/index.ts";
import { runEvolution } from "../../src/lab/evolve/evolve.ts";
import { isReactive, nodesWithIds, tidied } from "../../src/lab/evolve/genome.ts";
import { Parts } from "../../src/lab/evolve/parts.ts";
import { vary } from "../../src/lab/evolve/vary.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { contentsOf, scratch } from "../support/files.ts";
import { hallWith, tinyLevel } from "../support/game.ts";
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
        new Parts(playerVocabulary, new Random(seed, 0), shooter.evolution.actions),
      );
      expect(botHash(parseBot(printBot(child)))).toBe(botHash(child));
      expect(
        nodesWithIds(child).filter(
          ({ node }) => isReactive(node) && node.children.some(({ type }) => type === node.type),
        ),
      ).toEqual([]);
    }),
  );
});

const ARENA = { timeLimitSeconds: 8, name: "arena" };
const evolution = {
  start: parseBot("tree: Stop", "nothing"),
  levels: [tinyLevel(hallWith({ "*": [-5, 2] }), ARENA)],
  unseenLevels: [tinyLevel(hallWith({ "*": [4, 3] }), { ...ARENA, name: "unseen" })],
  episodes: 6000,
  seed: 0,
};

test("from nothing it finds a winning tree, within its budget, and tests it on seeds and levels that it never used", async () => {
  const requests = [];
  const { bot, onTrained, onUnseen, proof } = await runEvolution(
    evolution,
    inlineRunner((chunk) => requests.push(...chunk)),
    scratch().path(),
  );
  expect(nodesWithIds(bot).map(({ node }) => node.type)).toEqual(["selector", "MoveToClosestItem", "MoveToExit"]);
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
    searching.every((request) => request.level.name === "arena") && testing.every(({ seed }) => !searchSeeds.has(seed)),
  ).toBe(true);
});

test("stopped and resumed, it plays nothing twice and ends the same", async () => {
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

test("the command writes the same files on any number of workers", async () => {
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
    /^On fresh seeds, the evolved bot wins 100% against 100% for b.\nEvolution found nothing detectably better than b\./,
  );
  expect(folder.read("new.yaml")).toContain("btlab evolve b.yaml --levels l.yaml --episodes 2000 --seed 0");
});
