import { expect, test } from "vitest";
import { rate } from "../../src/stats/ratings.ts";
import { recovery } from "./simulated-field.ts";

test.each([
  { players: 30, opponents: 30, games: 14, fields: 20 },
  { players: 10, opponents: 2, games: 200, fields: 60 },
  { players: 20, opponents: 40, games: 10, fields: 30, tied: 20 },
])("known strengths are recovered, and intervals and ties hold them: %j", (field) => {
  const { error, inInterval, inRanks } = recovery(field);
  expect(error).toBeLessThan(30);
  expect(inInterval).toSatisfy((share) => share > 0.92 && share < 0.98);
  expect(inRanks).toBeGreaterThan(0.94);
});

test("ten times the odds is 400 points, and a clear lead is no tie", () => {
  const [first, second] = rate([[10_000], [5500]], 11_000);
  expect(first.rating - second.rating).toBeCloseTo(400, 0);
  expect([first, second].map(({ bestRank, worstRank }) => [bestRank, worstRank])).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

test("winning or losing everything has a finite rating, and a lone player the mean", () => {
  expect(
    rate(
      [
        [50, 50],
        [0, 0],
        [0, 0],
      ],
      50,
    ),
  ).toMatchObject([
    { rank: 1, worstRank: 1 },
    { rank: 2, bestRank: 2, worstRank: 3 },
    { rank: 2, rating: expect.toSatisfy(Number.isFinite) },
  ]);
  expect(rate([[3]], 5)).toMatchObject([{ rating: 1500, low: 1500, rank: 1, worstRank: 1 }]);
});
