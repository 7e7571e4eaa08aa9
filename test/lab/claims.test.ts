// Simulates sweeps and evolution's final test with made-up rows, for which the truth is known.
import { matchupsOn, PLAYER } from "../support/game.ts";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { DEFAULT_WEIGHTS } from "../../src/games/shooter/reward.ts";
import { compareAll, proofOf } from "../../src/lab/compare/comparisons.ts";
import { Pairing } from "../../src/lab/compare/pairing.ts";
import { verdicts } from "../../src/lab/compare/verdicts.ts";
import { judgeFinalTest, pairForFinalTest } from "../../src/lab/evolve/final-test.ts";
import { announce, byRank, challengeOf } from "../../src/lab/experiment/sweep.ts";
import { Summary } from "../../src/lab/summary.ts";

const RUNS = Number(process.env.SIMULATION_RUNS ?? 200);
const levelsOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: `level ${index}`,
    enemies: [],
    pickups: [],
    timeLimitSeconds: 1,
  }));

/** A design is given its luck and the level's place from -1 to 1, which averages 0. It says whether it wins, and any extra reward. */
const even = (rate) => (luck) => [luck < rate, 0];
const NO_BETTER = {
  "the same": [even(0.6), even(0.6)],
  "better on some levels, and as much worse on others": [even(0.6), (luck, place) => [luck < 0.6 + 0.3 * place, 0]],
  "a small gain that a rare loss pays for": [even(1), (luck) => [luck < 0.99, 1.2]],
  "more reward on some levels, and less on others": [even(1), (_luck, place) => [true, 3 * place - 0.1]],
};

/** One seed brings a bot the same luck on every level, which is the worst case for a test that pools them. */
function rowsOf(bot, design, levels, seedCount, random) {
  const lucks = Array.from({ length: seedCount }, () => random.next());
  return levels.flatMap(({ name }, index) =>
    lucks.map((luck, seed) => {
      const [won, extra] = design(luck, levels.length === 1 ? 0 : (2 * index) / (levels.length - 1) - 1);
      const [win, reward] = [Number(won), 20 + 120 * won + extra + random.within(1)];
      return {
        bot,
        level: name,
        seed,
        outcome: won ? "win" : "death",
        win,
        reward,
        health: 500 * win,
        items: 0,
        seconds: 60,
      };
    }),
  );
}

function sweep([baseline, variant], levels, seedCount, random) {
  const names = levels.map(({ name }) => name);
  const summary = new Summary(PLAYER);
  const bots = ["baseline", "a", "b", "c"];
  for (const bot of bots)
    for (const row of rowsOf(bot, bot === "baseline" ? baseline : variant, levels, seedCount, random)) summary.add(row);
  const [standing, ...variants] = bots.map((bot) => summary.over(bot, names));
  const [winner] = variants.toSorted(byRank);
  const pairing = new Pairing(PLAYER, winner.bot, "baseline", { bySeed: true });
  const [before, after] = [baseline, variant].map((design) => rowsOf("", design, levels, seedCount, random));
  after.forEach((row, index) => pairing.add(before[index], row));
  // The sweep's other comparisons would only make Holm's correction stricter.
  const challenge = challengeOf(winner, standing, pairing, { weights: DEFAULT_WEIGHTS });
  const comparisons = compareAll([pairing], undefined, challenge);
  return {
    proof: proofOf(challenge, comparisons),
    said: announce(winner, challenge, comparisons, { first: 0, count: 1 }),
  };
}

function finalTest(designs, levels, seedCount, random) {
  const pair = () =>
    pairForFinalTest(
      PLAYER,
      "start",
      ...designs.map((design) => rowsOf("", design, levels, seedCount, random)),
      matchupsOn(...levels),
    );
  return judgeFinalTest(PLAYER, pair(), new Pairing(PLAYER, "", ""));
}

describe.each([
  ["a sweep", sweep],
  ["evolution", finalTest],
])("in %s", (_, judge) => {
  function shareCalledBetter(designs, levelCount, runs = RUNS) {
    const [random, levels] = [new Random(levelCount, 0), levelsOf(levelCount)];
    return Array.from({ length: runs }).filter(() => judge(designs, levels, 40, random).proof).length / runs;
  }

  test.each(Object.entries(NO_BETTER))(
    "a bot that is no better (%s) is called better at most 5% of the time",
    (_name, designs) => {
      expect(Math.max(...[1, 2, 6].map((levelCount) => shareCalledBetter(designs, levelCount)))).toBeLessThanOrEqual(
        0.05,
      );
    },
  );

  test.each([
    ["wins", [even(0.4), even(0.9)]],
    ["reward", [even(1), () => [true, 25]]],
  ])("a clear gain in %s is found", (_name, designs) => {
    expect(Math.min(...[1, 2, 6].map((levelCount) => shareCalledBetter(designs, levelCount, 20)))).toBeGreaterThan(0.8);
  });
});

test("a sweep's sentence names the measure that was tested, over the whole", () => {
  const said = (designs) => sweep(designs, levelsOf(2), 40, new Random(0, 0)).said;
  expect(said([even(0.3), even(0.95)])).toMatch(
    /\) confirm that it wins more often than the baseline, over all the levels:$/,
  );
  expect(said([even(1), (_luck, place) => [true, 30 * place]])).toMatch(/do not confirm that it earns more reward/);
});

test("hiding until time runs out is no better than dying", () => {
  const levels = levelsOf(1);
  const dying = rowsOf("", even(0.3), levels, 400, new Random(0, 0));
  const hiding = dying.map((row) =>
    row.win ? row : { ...row, outcome: "timeout", health: 1000, damage_taken: 0, reward: row.reward + 10 },
  );
  const { onTrained, proof } = judgeFinalTest(
    PLAYER,
    pairForFinalTest(PLAYER, "start", dying, hiding, matchupsOn(...levels)),
    new Pairing(PLAYER, "", ""),
  );
  expect([proof, verdicts(onTrained)]).toEqual([
    undefined,
    [expect.stringMatching(/no detectable difference[^.]*\.\d+ points\.$/)],
  ]);
});
