import fc from "fast-check";
import { expect, test } from "vitest";
import { botHash } from "../../src/game/bot.ts";
import { printBot } from "../../src/game/read-bot.ts";
import { playerVocabulary } from "../../src/games/shooter/player/vocabulary.ts";
import { parseBot } from "../../src/index.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { agentOf, scripts, traceOf, trees } from "./scripted.ts";

const KINDS = {
  reactive: ["sequence", "selector"],
  memory: ["memorySequence", "memorySelector"],
  step: ["stepSequence", "stepSelector"],
  random: ["randomSequence", "randomSelector"],
};
const small = trees(undefined, 2);
const children = fc.array(small, { minLength: 1, maxLength: 4 });
const not = (child) => ({ not: child });

/** Asserts that two trees, built from the same generated parts, give the same trace. */
function expectLaw(parts, build, { script = scripts(), view = (lines) => lines } = {}) {
  fc.assert(
    fc.property(parts, script, (generated, letters) => {
      const [left, right] = build(generated).map((tree) => view(traceOf(tree, letters)));
      expect(left).toEqual(right);
    }),
    { numRuns: 100 },
  );
}

const withoutConstants = (lines) => lines.map((line) => line.replace(/(Success:S|Failure:F) /g, ""));

test.each(Object.entries(KINDS))(
  "De Morgan: a %s sequence is the negated selector of negated children",
  (_, [sequence, selector]) => {
    expectLaw(children, (list) => [{ [sequence]: list }, not({ [selector]: list.map(not) })]);
    expectLaw(children, (list) => [{ [selector]: list }, not({ [sequence]: list.map(not) })]);
  },
);

test("double negation changes nothing", () => {
  expectLaw(trees(), (tree) => [not(not(tree)), tree]);
});

test.each([...KINDS.reactive, ...KINDS.memory, ...KINDS.step])("%s is associative", (type) => {
  expectLaw(fc.tuple(small, small, small), ([a, b, c]) => [{ [type]: [{ [type]: [a, b] }, c] }, { [type]: [a, b, c] }]);
  expectLaw(fc.tuple(small, small, small), ([a, b, c]) => [{ [type]: [a, { [type]: [b, c] }] }, { [type]: [a, b, c] }]);
});

const UNITS = [
  ["sequence", "Success", "Failure"],
  ["memorySequence", "Success", "Failure"],
  ["selector", "Failure", "Success"],
  ["memorySelector", "Failure", "Success"],
];

test.each(UNITS)("in a %s, %s is an identity anywhere (a stepwise kind would spend a tick on it)", (type, identity) => {
  const build = ([list, place]) => [{ [type]: list.toSpliced(place, 0, identity) }, { [type]: list }];
  expectLaw(fc.tuple(children, fc.nat(4)), build, { view: withoutConstants });
});

test.each(UNITS)("in a %s, what is not %s but %s absorbs all that follows it", (type, _, absorber) => {
  expectLaw(fc.tuple(children, children), ([before, after]) => [
    { [type]: [...before, absorber, ...after] },
    { [type]: [...before, absorber] },
  ]);
});

const neverRunning = fc.array(
  trees((name) => !/step|forever|repeat|retry|Wait/.test(name), 2),
  { minLength: 1, maxLength: 4 },
);

test.each([0, 1])("reactive equals memory when no child is ever running (%#)", (kind) => {
  expectLaw(neverRunning, (list) => [{ [KINDS.reactive[kind]]: list }, { [KINDS.memory[kind]]: list }], {
    script: scripts("SF"),
  });
});

test.each([0, 1])(
  "stepwise ticks the same leaves to the same result as memory, no sooner, when no child reads the clock (%#)",
  (kind) => {
    const timeless = fc.array(
      trees((name) => !/Wait|timeout|cooldown|throttle/.test(name), 2),
      { minLength: 1, maxLength: 4 },
    );
    fc.assert(
      fc.property(timeless, scripts(), (list, script) => {
        const [memory, step] = [KINDS.memory, KINDS.step].map((types) => {
          const lines = traceOf({ [types[kind]]: list }, script, { ticks: 40 });
          return lines.slice(0, lines.findIndex((line) => !line.endsWith("R")) + 1);
        });
        fc.pre(step.length > 0);
        const flatten = (lines) => lines.join(" ").replaceAll("=> R ", "");
        expect(flatten(step)).toBe(flatten(memory));
        expect(step.length).toBeGreaterThanOrEqual(memory.length);
      }),
    );
  },
);

test("a subtree equals its inlining, however often it is used", () => {
  fc.assert(
    fc.property(
      trees(undefined, 3),
      fc.constantFrom("parallel", ...Object.values(KINDS).flat()),
      scripts(),
      (part, type, script) => {
        const referred = traceOf({ [type]: ["Part", "A", "Part"] }, script, { subtrees: { Part: part } });
        expect(referred).toEqual(traceOf({ [type]: [part, "A", part] }, script));
      },
    ),
  );
});

test.each([
  ["randomSequence", "S"],
  ["randomSelector", "F"],
])("%s tries each weighted child once a round, and follows the weights", (type, onward) => {
  const names = ["A", "B", "C"];
  const weightings = fc.tuple(fc.nat(4), fc.nat(4), fc.integer({ min: 1, max: 4 }));
  fc.assert(
    fc.property(weightings, fc.nat(), (weights, seed) => {
      const lines = traceOf(
        { [type]: { weights, children: names } },
        { A: onward, B: onward, C: onward },
        { seed, ticks: 2000 },
      );
      const rounds = lines.map((line) => line.match(/[ABC]/g));
      expect(new Set(rounds.map((round) => round.toSorted().join("")))).toEqual(
        new Set([names.filter((_, index) => weights[index]).join("")]),
      );
      names.forEach((name, index) => {
        const share = rounds.filter(([first]) => first === name).length / rounds.length;
        expect(share).toBeCloseTo(weights[index] / (weights[0] + weights[1] + weights[2]), 1);
      });
    }),
    { numRuns: 10 },
  );
});

test("a draw that lands exactly on a boundary falls on its upper side", () => {
  const tickOnce = (tree, draw) => agentOf(tree, {}, { random: () => draw }).tick(0);
  expect(tickOnce({ Chance: { probability: 0 } }, 0)).toBe("failure");
  expect(tickOnce({ randomSelector: [{ Wait: { seconds: 1 } }, "Success"] }, 0.5)).toBe("success");
});

test("a printed bot reads back as the same tree, with the same hash", () => {
  const tree = arbitraryTree(playerVocabulary.definitions, 3);
  const withoutPositions = (bot) => JSON.parse(JSON.stringify(bot, (key, value) => (key === "at" ? undefined : value)));
  fc.assert(
    fc.property(tree, tree, fc.string({ unit: "grapheme" }), (first, second, name) => {
      const root = { sequence: { name, children: [first, { Part: { name } }, { HealthLow: { below: "$low" } }] } };
      const bot = parseBot(
        JSON.stringify({ description: name, params: { low: 0.2 }, tree: root, subtrees: { Part: second } }),
      );
      const again = parseBot(printBot(bot));
      expect(withoutPositions(again)).toEqual(withoutPositions(bot));
      expect(botHash(again)).toBe(botHash(bot));
    }),
  );
});
