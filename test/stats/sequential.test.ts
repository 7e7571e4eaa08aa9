import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { SequentialTest } from "../../src/stats/sequential.ts";

const RUNS = Number(process.env.SIMULATION_RUNS ?? 400);

/** Two bots' results differ on a seed with the chance `discord`, and the first wins `gain` more often. */
function simulate(plan, discord, gain) {
  const random = new Random(1, 0);
  let [better, seeds] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const one = new SequentialTest(plan);
    while (one.decision === "undecided") {
      const luck = random.next();
      one.add(luck < (discord + gain) / 2 ? 1 : luck < discord ? -1 : 0);
    }
    better += Number(one.decision === "better");
    seeds += one.differences.count;
  }
  return { better: better / RUNS, seeds: seeds / RUNS };
}

const CASES = [0.02, 0.05, 0.2].flatMap((margin) => [margin, 0.25, 0.5].map((discord) => [margin, discord]));

test.each(CASES)(
  "with a margin of %d and a discord of %d, each error is as rare as it should be",
  (margin, discord) => {
    const plan = { margin, alpha: 0.05, beta: 0.05 };
    const [none, real] = [0, margin].map((gain) => simulate(plan, discord, gain));
    if (process.env.SIMULATION_RUNS) console.log({ margin, discord, none, real });
    const most = 0.05 + 3 * Math.sqrt((0.05 * 0.95) / RUNS);
    expect(none.better).toBeLessThan(most);
    expect(1 - real.better).toBeLessThan(most);
  },
);

test("bots that never differ are soon told to be no better, and the decision then stands", () => {
  const one = new SequentialTest({ margin: 0.05, alpha: 0.05, beta: 0.05 });
  while (one.decision === "undecided") one.add(0);
  const { count } = one.differences;
  for (let more = 0; more < 1000; more++) one.add(1);
  expect([one.decision, one.differences.count]).toEqual(["not better", count]);
  expect(count).toBeLessThan(100);
});
