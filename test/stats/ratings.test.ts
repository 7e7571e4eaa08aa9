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

test.each([
  { players: 25, opponents: 1, games: 10, fields: 100, extreme: 0.8 },
  { players: 25, opponents: 3, games: 134, fields: 20, extreme: 0.5, tied: 10 },
  { players: 2, opponents: 1, games: 10, fields: 2000, tied: 2 },
  { players: 3, opponents: 8, games: 2, fields: 1000, tied: 3 },
])("ranks hold the truth in a field of extremes or of equals: %j", (field) => {
  expect(recovery(field).inRanks).toBeGreaterThan(0.95);
});

test.each([
  [10, 10, 0],
  [402, 402, 391],
])("in a field of 25 with %i games, %i wins are told from %i", (games, more, fewer) => {
  const ratings = rate(
    Array.from({ length: 25 }, (_, index) => [index < 5 ? more : fewer]),
    games,
  );
  expect([ratings[0], ratings[24]]).toMatchObject([
    { bestRank: 1, worstRank: 5 },
    { bestRank: 6, worstRank: 25 },
  ]);
  expect(ratings[0].low).toBeGreaterThan(ratings[24].rating);
});
