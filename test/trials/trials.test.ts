// A quick guard. `npm run bench -- trials` measures the same claims on many more seeds.
import { expect, test } from "vitest";
import { expandBot } from "../../src/game/bot.ts";
import { loadBots, loadLevels, parseBot, play } from "../../src/index.ts";
import { descendants } from "../../src/tree/document.ts";
import { best, FRESH_SEED, smallBots, TRIALS, without } from "./support.ts";

const trials = await loadLevels(["trials"]);
const [levelTwo] = await loadLevels(["level-2"]);
const tier = (name) => trials.find((level) => level.name === name);
const rowsOf = (bot, level, seeds) =>
  Array.from({ length: seeds }, (_, seed) => play({ bot, level, seed: FRESH_SEED + seed }).row);
const winsOf = (...given) => rowsOf(...given).filter(({ win }) => win).length;

test("trials names ten tiers of each trial, in the order of learning", () => {
  const tiers = Array.from({ length: 10 }, (_, index) => index + 1);
  expect(trials.map(({ name }) => name)).toEqual(
    TRIALS.flatMap((trial) => tiers.map((number) => `${trial}-${number}`)),
  );
});

test.each(TRIALS)("%s is won at tier 5 with its skill's subtree, and not without", (trial) => {
  expect(winsOf(best, tier(`${trial}-5`), 10)).toBeGreaterThanOrEqual(9);
  expect(winsOf(without(trial), tier(`${trial}-5`), 5)).toBeLessThanOrEqual(1);
});

test("there is room above the best tree, in every trial but timing", () => {
  expect(TRIALS.filter((trial) => winsOf(best, tier(`${trial}-10`), 8) > 5)).toEqual(["timing"]);
});

test.each([
  [
    "timing-5",
    "going when the signal ends",
    "{selector: [{sequence: [ChooseTarget, TargetIs: {signalling: true}, MoveToExit]}, Success]}",
  ],
  ["timing-5", "a timer", "{memorySequence: [Wait: {seconds: 5}, MoveToExit, Wait: {seconds: 60}]}"],
  [
    "count-5",
    "shooting at every signal",
    "{selector: [{sequence: [ChooseTarget: {signalling: true}, Shoot]}, {sequence: [not: UnderAttack, MoveToExit]}]}",
  ],
  [
    "errand-5",
    "exploring until it is back",
    "{selector: [MoveToExit, {sequence: [OutOfAmmo, MoveToClosestAmmo]}, {sequence: [ChooseTarget, Shoot, Stop]}, Explore]}",
  ],
])("%s is not won by %s", (name, _, tree) => {
  expect(winsOf(parseBot(`tree: ${tree}`), tier(name), 10)).toBeLessThanOrEqual(2);
});

test("errand is won by going back to the very spot from which the idol was seen", () => {
  const bot = parseBot(`tree:
    selector:
      - MoveToExit
      - sequence: [OutOfAmmo, selector: [MoveToClosestAmmo, Explore]]
      - sequence: [ChooseTarget, RememberPlace: { key: post }, Stop, Shoot]
      - MoveToPlace: { key: post }
      - Explore`);
  expect(rowsOf(bot, tier("errand-1"), 10).filter(({ kills }) => kills === 1)).toHaveLength(10);
});

test.each(smallBots)("$name, with at most 20 nodes, wins at most six of the trials at tier 3", (bot) => {
  expect(descendants(expandBot(bot)).length).toBeLessThanOrEqual(20);
  expect(TRIALS.filter((trial) => winsOf(bot, tier(`${trial}-3`), 1)).length).toBeLessThanOrEqual(6);
});

test("level 2 is mostly won by the best tree, and not by the built-in bots", async () => {
  expect(winsOf(best, levelTwo, 20)).toBeGreaterThanOrEqual(12);
  for (const bot of await loadBots(["student", "champion", "evolved"])) expect(winsOf(bot, levelTwo, 1)).toBe(0);
});
