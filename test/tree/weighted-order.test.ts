import fc from "fast-check";
import { expect, test } from "vitest";
import { weightedOrder } from "../../src/tree/weighted-order.ts";

/** The definition, in quadratic time. */
function plainOrder(weights, random) {
  const left = [...weights.entries()].filter(([, weight]) => weight > 0);
  const order = [];
  while (left.length > 0) {
    const ticket = random() * left.reduce((sum, [, weight]) => sum + weight, 0);
    let reached = 0;
    order.push(
      left.splice(
        left.findIndex(([, weight]) => ticket < (reached += weight)),
        1,
      )[0][0],
    );
  }
  return order;
}

const cycling = (numbers) => {
  let drawn = 0;
  return () => numbers[drawn++ % numbers.length];
};
// Round tickets fall exactly on the boundaries between weights.
const tickets = fc.array(
  fc.oneof(
    fc.nat(7).map((eighths) => eighths / 8),
    fc.nat(2 ** 24 - 1).map((n) => n / 2 ** 24),
  ),
  { minLength: 1 },
);

test.each([
  [
    "up to 16 fractional",
    fc.array(
      fc.nat(9).map((tenths) => tenths / 10),
      { minLength: 1, maxLength: 16, size: "max" },
    ),
  ],
  ["hundreds of whole", fc.array(fc.nat(3), { minLength: 1, maxLength: 300, size: "max" })],
])("%s weights are drawn exactly as the definition draws them", (_, anyWeights) => {
  fc.assert(
    fc.property(anyWeights, tickets, (weights, numbers) => {
      expect(weightedOrder(weights, cycling(numbers))).toEqual(plainOrder(weights, cycling(numbers)));
    }),
  );
});

test("each index with any weight is drawn once, however the sums round", () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(0, 5e-324, 1e-20, 0.1, 1e6), { minLength: 1, maxLength: 60, size: "max" }),
      tickets,
      (weights, numbers) => {
        const order = weightedOrder(weights, cycling([...numbers, 1 - 2 ** -53]));
        expect(order.toSorted((a, b) => a - b)).toEqual([...weights.keys()].filter((index) => weights[index] > 0));
      },
    ),
  );
});
