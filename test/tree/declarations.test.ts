import { expect, test } from "vitest";

// Imports are made inside the tests, so that a declaration which breaks loading fails a test and not just a file.
const load = async () => ({
  ...(await import("../../src/tree/core.ts")),
  ...(await import("../../src/tree/blackboard.ts")),
  ...(await import("../../src/tree/definition.ts")),
  ...(await import("../../src/analysis/edit.ts")),
  ...(await import("../../src/game/read-bot.ts")),
  ...(await import("../../src/entry/play.ts")),
  ...(await import("../../src/game/bot.ts")),
});

test("the engine declares nine composites, eleven decorators and eight leaves, and no host keys", async () => {
  const { coreVocabulary } = await load();
  const count = (kind) => coreVocabulary.definitions.filter((definition) => definition.kind === kind).length;
  expect(["composite", "decorator", "condition", "action"].map(count)).toEqual([9, 11, 3, 5]);
  expect(coreVocabulary.fields.size).toBe(0);
  expect(coreVocabulary.find("memory_sequence")).toBe(coreVocabulary.get("memorySequence"));
  expect(() => coreVocabulary.get("nothing")).toThrow("There is no node called nothing.");
});

test("the built-in nodes tell the linter what they can do", async () => {
  const { coreVocabulary, factsOf } = await load();
  const letters = (statuses) => statuses.map((status) => status[0].toUpperCase()).join("") || "-";
  function describe(definition) {
    const { after, onward, order, results } = factsOf(definition, {});
    const mapping = after && ["success", "failure", "running", "nothing"].map((from) => letters(after[from]));
    return [definition.name, order, onward, results && letters(results), mapping].flat().filter(Boolean).join(" ");
  }
  expect(coreVocabulary.definitions.map(describe)).toEqual([
    "sequence reactive success",
    "selector reactive failure",
    "memorySequence memory success",
    "memorySelector memory failure",
    "stepSequence stepwise success",
    "stepSelector stepwise failure",
    "randomSequence random success",
    "randomSelector random failure",
    "parallel parallel",
    "not F S R -",
    "succeed S S R -",
    "fail F F R -",
    "forever R R R -",
    "repeatUntilFail R F R -",
    "repeat SR F R -",
    "retry S FR R -",
    "timeout S F RF -",
    "cooldown S F R F",
    "throttle S F R SF",
    "record S S R -",
    "Success S",
    "Failure F",
    "Wait SR",
    "Chance",
    "Set S",
    "Is",
    "Add S",
    "AtLeast",
  ]);
});

test("a host's field can be read, but written by neither Set nor record", async () => {
  const { Blackboard, parseBot } = await load();
  const blackboard = new Blackboard(new Map([["health", { read: (context) => context }]]), 3);
  blackboard.set("Mo-de", "calm");
  expect(blackboard.entries()).toEqual([
    ["health", 3],
    ["mode", "calm"],
  ]);
  expect(() => parseBot("tree: {record: {key: order, child: Stop}}")).toThrow("only the game writes");
  expect(() => parseBot("tree: {Set: {key: order}}")).toThrow("only the game writes");
});

test("inlining writes subtrees out, and keeps labels", async () => {
  const { expandBot, inlined, parseBot } = await load();
  expect(inlined(expandBot(parseBot("tree: {not: A}\nsubtrees: {A: {Stop: {name: rest}}}")))).toStrictEqual({
    type: "not",
    options: {},
    children: [{ type: "Stop", options: {}, children: [], label: "rest" }],
  });
});

test.each([
  ["tree: {selector: [Stop, {sequence: [Shoot, Reload]}]}", "/1/0", "tree: {selector: [Stop, {sequence: [Reload]}]}"],
  [
    "tree: A\nsubtrees: {A: {selector: [B, Stop]}, B: Shoot}",
    "A/1",
    "tree: A\nsubtrees: {A: {selector: [B]}, B: Shoot}",
  ],
  [
    "tree: {parallel: {successes: 3, failures: 1, children: [Stop, Shoot, Reload]}}",
    "/0",
    "tree: {parallel: {successes: 2, failures: 1, children: [Shoot, Reload]}}",
  ],
  [
    "params: {w: [1, 2, 0]}\ntree: {randomSelector: {weights: $w, children: [Stop, Shoot, Reload]}}",
    "/0",
    "params: {w: [1, 2, 0]}\ntree: {randomSelector: {weights: [2, 0], children: [Shoot, Reload]}}",
  ],
  ["tree: {randomSelector: {weights: [1, 0], children: [Stop, Shoot]}}", "/0", "tree: {randomSelector: [Shoot]}"],
])("taking a node out keeps its parent valid (%#)", async (before, id, after) => {
  const { printBot, coreVocabulary, parseBot, withoutNode } = await load();
  expect(printBot(withoutNode(parseBot(before), id, coreVocabulary))).toEqual(printBot(parseBot(after)));
});
