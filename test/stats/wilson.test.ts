import { expect, test } from "vitest";
import { wilson } from "../../src/stats/wilson.ts";

test.each([
  [81, 263, 0.255289, 0.36621],
  [15, 148, 0.062386, 0.160487],
  [0, 20, 0, 0.161125],
  [1, 29, 0.006113, 0.171755],
])("Wilson's interval for %i of %i is Newcombe's", (successes, trials, low, high) => {
  expect(wilson(successes, trials)).toEqual({ low: expect.closeTo(low, 6), high: expect.closeTo(high, 6) });
});
