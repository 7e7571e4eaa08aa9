import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { compareAll } from "../../src/lab/compare/comparisons.ts";
import { Pairing } from "../../src/lab/compare/pairing.ts";
import { verdicts } from "../../src/lab/compare/verdicts.ts";
import { holm } from "../../src/stats/holm.ts";
import { Moments } from "../../src/stats/moments.ts";
import { compareMeans, compareRates, exactMcNemar, pairedT } from "../../src/stats/paired.ts";

function momentsOf(values) {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return moments;
}

test.each([
  [6, 16, 0.0524787903],
  [1, 7, 0.0703125],
  [0, 0, 1],
  [500, 600, 0.002819545],
])("exact McNemar on (%i, %i) is %f", (gained, lost, p) => {
  expect(exactMcNemar(gained, lost)).toBeCloseTo(p, 9);
});

test("Holm's adjustment", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
});

test("the paired t test on Student's sleep data", () => {
  expect(pairedT(momentsOf([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]))).toEqual({
    difference: expect.closeTo(1.58, 9),
    low: expect.closeTo(0.7001142, 6),
    high: expect.closeTo(2.4598858, 6),
    p: expect.closeTo(0.002833, 6),
  });
});

test("pairs that all differ alike get the sign test, whose interval leaves out 0 just when it is significant", () => {
  const alike = (count, by) => compareMeans(momentsOf(Array(count).fill(by)));
  expect([alike(2, 4), alike(11, -4), alike(3, 0)]).toMatchObject([
    { test: "sign test", p: 0.5 },
    { test: "sign test", p: expect.closeTo(1 / 1024, 9), high: expect.closeTo(-1.72, 2) },
    { test: "sign test", p: 1, low: NaN, high: NaN },
  ]);
  for (let count = 2; count < 12; count++) expect(alike(count, 4).low > 0).toBe(alike(count, 4).p < 0.05);
  expect(compareMeans(momentsOf([0.3 - 0.2, 0.2 - 0.1, 0.1])).test).toBe("sign test");
});

test.each([
  [{ both: 36, gained: 12, lost: 2, neither: 0 }, 0.0569, 0.3404],
  [{ both: 20, gained: 12, lost: 2, neither: 16 }, 0.0562, 0.3292],
])("Newcombe's interval for the paired counts %j", (counts, low, high) => {
  expect(compareRates(counts)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

function episode(random, winRate) {
  const win = Number(random.next() < winRate);
  return {
    win,
    health: win * random.between(1, 1000),
    items: random.between(2, 4),
    reward: win * 100 + random.next() * 30,
    seconds: 60 + random.next() * 30,
  };
}

/** Two equally good bots. Levels differ, and each suits one bot or the other by `quirk`. */
function falseAlarmRate(levelCount, seedCount, quirk) {
  const random = new Random(1, 0);
  const alarms = Array.from({ length: 1000 }).filter(() => {
    const pairing = new Pairing(shooter, "a", "b");
    for (let level = 0; level < levelCount; level++) {
      const [rate, edge] = [0.5 + random.within(0.2), random.within(quirk)];
      for (let seed = 0; seed < seedCount; seed++)
        pairing.add(episode(random, rate - edge), { ...episode(random, rate + edge), level: `level ${level}` });
    }
    return compareAll([pairing]).some(({ significant }) => significant);
  });
  return alarms.length / 1000;
}

test("two equally good bots are called different at most about 5% of the time", () => {
  expect(falseAlarmRate(2, 100, 0)).toBeLessThan(0.06);
});

test(
  "and also over a set of levels that each suit one of them, since the level is the unit",
  { tags: "workload" },
  () => {
    expect(falseAlarmRate(12, 30, 0.25)).toBeLessThan(0.06);
  },
);

test("verdicts are in plain words, and time counts only where both won", () => {
  const scores = (win, seconds) => ({ level: "cave", win, health: 0, items: 0, reward: 0, seconds });
  const [better, same] = [new Pairing(shooter, "a", "b"), new Pairing(shooter, "c", "b")];
  for (let seed = 0; seed < 100; seed++) {
    better.add(seed < 30 ? scores(0, 1) : scores(1, 60), scores(1, 60));
    same.add(scores(1, 60), scores(1, 60));
  }
  expect(verdicts(compareAll([better, same]))).toEqual([
    "On cave, a wins 100% against 70% for b: +30 points (95% interval 21 to 40).",
    "On cave, c wins 100% against 100% for b: no detectable difference, though 100 seeds could have missed one of up to 3.7 points.",
  ]);
});
