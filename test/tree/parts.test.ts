// The engine's small parts, and the savings that no trace can show.
import { describe, expect, test, vi } from "vitest";
import { compile } from "../../src/tree/compile.ts";
import { CompiledNode } from "../../src/tree/compiled-node.ts";
import { coreVocabulary } from "../../src/tree/core.ts";
import { needsNoOptions } from "../../src/tree/definition.ts";
import { expand } from "../../src/tree/expand.ts";
import * as bt from "../../src/tree/index.ts";
import { meaning } from "../../src/tree/meaning.ts";
import { parseId, splitId } from "../../src/tree/node-id.ts";
import { isDefault } from "../../src/tree/option.ts";
import { describeRange, optionProblem } from "../../src/tree/option-problem.ts";
import { obstacleOf } from "../../src/language/obstacle.ts";
import { standIn } from "../../src/tree/stand-in.ts";

const Yes = bt.condition("Yes", () => true);
const Work = bt.action({
  name: "Work",
  start: () => ({ ticks: 0 }),
  tick: (log, _options, _agent, progress) => ++progress.ticks > log.length + 1 || "running",
  halt: (log, _options, _agent, progress) => log.push(progress),
});
const Idle = bt.action({
  name: "Idle",
  tick: () => "running",
  halt: (log, _options, _agent, progress) => log.push(progress),
});

describe("running nodes", () => {
  test("are halted with their progress, even by a parent that was never running itself", () => {
    const giveUp = bt.decorator({ name: "giveUp", tick: (child, _options, agent) => child.tick(agent) && "failure" });
    const agent = bt.buildTree(bt.selector(giveUp(Work), giveUp(Idle))).createAgent([]);
    expect([agent.tick(1), agent.context, agent.runningCount]).toEqual(["failure", [{ ticks: 1 }, undefined], 0]);
  });

  test("are counted, and keep one record for the whole of a run", () => {
    const agent = bt.buildTree(bt.memorySequence(Yes, Work)).createAgent([]);
    agent.context.length = 1;
    const states = [1, 2, 3].map(() => [agent.tick(1), agent.runningCount, agent.ticks, agent.runs[1]]);
    expect(states.map((state) => state.slice(0, 3))).toEqual([
      ["running", 2, 1],
      ["running", 2, 2],
      ["success", 0, 3],
    ]);
    expect(states[1][3]).toBe(states[0][3]);
  });

  test("are saved under their places, which subtrees do not shift", () => {
    const treeOf = (wrap) => bt.buildTree(bt.sequence(wrap(Yes), bt.succeed(bt.cooldown({ seconds: 2 }, Work))));
    const agent = treeOf((node) => bt.subtree("S", node)).createAgent([]);
    agent.tick(1);
    expect(agent.save()).toMatchObject({
      kept: { 3: { until: 0 } },
      shape: treeOf((node) => node)
        .createAgent([])
        .save().shape,
    });
    expect(Object.keys(agent.save().running)).toEqual(["3", "4"]);
    agent.tick(1);
    expect(agent.save().kept).toEqual({ 3: { answer: "failure", until: 4 } });
  });

  test("can be asked about, kept while skipped, and halted early by their parent", () => {
    const plan = [["tick"], ["isRunning", "keep"], ["isRunning", "halt", "isRunning", "keep"], ["tick"], []];
    const follow = bt.decorator({
      name: "follow",
      tick(child, _options, agent) {
        for (const step of plan[agent.ticks - 1]) {
          const answer = child[step](agent);
          if (answer !== undefined) agent.context.push(answer);
        }
        return "running";
      },
    });
    const agent = bt.buildTree(follow(Idle)).createAgent([]);
    const logs = plan.map(() => (agent.tick(1), agent.context.splice(0)));
    expect(logs).toEqual([["running"], [true], [true, undefined, false], ["running"], [undefined]]);
  });

  test("a parallel ticks only its children", () => {
    const agent = bt.buildTree(bt.parallel(Yes, Idle)).createAgent([]);
    agent.tick(1);
    expect(agent.save().running).toEqual({ 0: ["success", "running"], 2: null });
  });
});

test("an agent has a slot for each node that can run, and without an observer one for a whole nest of reactive nodes", () => {
  const tree = bt.buildTree(
    bt.selector(bt.sequence(Yes, bt.not(Yes), bt.fail(Idle)), bt.succeed(Yes), bt.forever(Yes)),
  );
  const heard = [];
  const observed = tree.createAgent([], { observer: { ticked: ({ type }) => heard.push(type) } });
  observed.tick(0);
  expect(heard).toEqual(["Yes", "Yes", "not", "sequence", "Yes", "succeed", "selector"]);
  expect([tree.createAgent([]).runs, observed.runs.length]).toEqual([Array(4).fill(undefined), 8]);
  expect(compile(tree.root, tree.vocabulary, false).slotCount).toBe(4);
});

test("a subtree is checked once, however often it is used", () => {
  let built = 0;
  const part = bt.subtree("Part", () => (built++, bt.Success()));
  bt.buildTree(bt.sequence(part, part));
  expect([built, part.children, Yes.definition.description]).toEqual([1, [], ""]);
});

test("a tree's meaning has no labels, subtrees or spellings, but has text as it was written", () => {
  const Say = bt.action({ name: "Say", options: { words: bt.text("") }, tick() {} });
  const tree = bt.buildTree(
    bt.sequence(
      { name: "all" },
      bt.subtree("S", Say({ words: "A_b" })),
      bt.Set({ key: "A_b", value: "C_d" }),
      bt.Set({ key: "n", value: 2 }),
    ),
  );
  expect(meaning(tree.root, tree.vocabulary)).toEqual([
    "sequence",
    {},
    ["Say", { words: "A_b" }],
    ["Set", { key: "ab", value: "cd" }],
    ["Set", { key: "n", value: 2 }],
  ]);
});

describe("an id in a tree's meaning", () => {
  const Take = bt.action({
    name: "Take",
    options: { what: { type: "name", of: "host object", description: "" } },
    tick() {},
  });
  const optionsIn = (fields, ...leaves) => {
    const { root, vocabulary } = bt.buildTree(bt.sequence(...leaves));
    return meaning(root, vocabulary.with([], fields))
      .slice(2)
      .map(([, options]) => options);
  };

  test("keeps its numbers apart only if another id or one of the host's keys needs that", () => {
    const leaves = [bt.Is({ key: "cell_1_2" }), bt.Is({ key: "mood" })];
    expect(optionsIn({}, ...leaves)[0].key).toBe("cell12");
    expect(optionsIn({ mood: { read: () => 1 } }, ...leaves)[0].key).toBe("cell1_2");
    expect(optionsIn({}, ...leaves, bt.Is({ key: "cell12" }))[0].key).toBe("cell1_2");
  });

  test("is not confused with the name of one of the host's objects", () => {
    expect(optionsIn({}, bt.Is({ key: "cell_1_2" }), Take({ what: "cell12" }))[0].key).toBe("cell12");
  });
});

test("a node that takes any options keeps them as they are written, even if one looks like a param", () => {
  const Any = standIn("Any", { takesAnyOptions: true });
  const vocabulary = coreVocabulary.with([Any]);
  const options = { to: "A_b", cost: "$price", far: "$range" };
  const params = { range: 3, undefined: "no param" };
  const root = expand({ tree: { type: "Any", options, children: [] }, params, subtrees: {} }, vocabulary);
  expect(meaning(root, vocabulary)).toEqual(["Any", { to: "A_b", cost: "$price", far: 3 }]);
});

describe("a condition", () => {
  const inTable = (result) => bt.buildTree(bt.sequence(bt.condition("Odd", () => result))).createAgent({});

  test.each(["success", "failure"])("in a table may answer %s", (status) => {
    expect(inTable(status).tick(1)).toBe(status);
  });

  test.each(["running", undefined, 0])("in a table may not answer %s", (result) => {
    expect(() => inTable(result).tick(1)).toThrow(`The condition Odd must return true or false, not ${result}.`);
  });

  test("is asked without the cost of a whole tick, unless it is observed", () => {
    const tick = vi.spyOn(CompiledNode.prototype, "tick");
    const tree = bt.buildTree(bt.sequence(Yes, Yes, bt.Success));
    const ticksWith = (options) => {
      tick.mockClear();
      tree.createAgent({}, options).tick(1);
      return tick.mock.calls.length;
    };
    const counts = [ticksWith({}), ticksWith({ observer: {} })];
    tick.mockRestore();
    expect(counts).toEqual([2, 4]);
  });
});

test("an action may not answer with other text", () => {
  const agent = bt.buildTree(bt.action("Odd", () => "done")).createAgent({});
  expect(() => agent.tick(1)).toThrow('must return "success", "failure" or "running", not done.');
});

test("a node that halts its own children is not covered for", () => {
  const careless = bt.decorator({
    name: "careless",
    haltsItsChildren: true,
    tick: (child, _options, agent) => child.tick(agent),
  });
  const agent = bt.buildTree(careless(Idle)).createAgent([]);
  agent.tick(1);
  agent.halt();
  expect([agent.context, agent.runningCount]).toEqual([[], 1]);
});

test("no run is left to look for once each has been ticked, kept or halted", () => {
  const Alarmed = bt.condition("Alarmed", (log) => log.isAlarmed === true);
  const agent = bt.buildTree(bt.memorySequence(bt.selector(Alarmed, bt.parallel(Idle, Idle)), Idle)).createAgent([]);
  const unvisited = [false, false, true, true].map((isAlarmed) => {
    agent.context.isAlarmed = isAlarmed;
    agent.tick(1);
    return agent.unvisitedCount;
  });
  expect(unvisited).toEqual([0, 0, 0, 0]);
});

test("the leaves that use the blackboard say whether they read their key or write it", () => {
  const uses = [bt.Set, bt.Add, bt.Is, bt.AtLeast].map(({ definition }) => definition.options.key.of);
  expect(uses).toEqual(["key to write", "key to write", "key to read", "key to read"]);
});

test("an id says where a node is written", () => {
  expect([parseId("Heal/2/0"), parseId("")]).toEqual([
    { subtree: "Heal", path: [2, 0] },
    { subtree: "", path: [] },
  ]);
  expect(["Heal/2/10", "/3", "Heal"].map(splitId)).toEqual([
    ["Heal/2", 10],
    ["", 3],
    [undefined, 0],
  ]);
});

test("the nodes that resemble other engines' say how they differ, and only those that pass results on are put in tables", () => {
  const notes = coreVocabulary.definitions.flatMap(({ resembles = {} }) => Object.entries(resembles));
  expect(notes.map(([name]) => name).join(" ")).toBe(
    "SequenceWithMemory SequenceStar Fallback AsyncSequence AsyncFallback Lotto Race ParallelAll Repeater Loop UntilFail RetryUntilSuccessful RateController Delay",
  );
  expect(notes.filter(([, sentence]) => !/^[A-Z].+\.$/.test(sentence))).toEqual([]);
  expect(coreVocabulary.definitions.filter(({ onlyRoutes }) => onlyRoutes).map(({ name }) => name)).toEqual([
    "sequence",
    "selector",
    "not",
    "succeed",
    "fail",
  ]);
});

test("a stand-in is an action that cannot be ticked", () => {
  expect(standIn("Dock")).toMatchObject({ kind: "action", name: "Dock", description: "", options: {} });
  expect(standIn("Dock").tick).toThrow("Dock is only declared here, and cannot be ticked.");
});

test("a vocabulary keeps its fields as it grows, and a later node hides an earlier one", () => {
  const [low, high] = [1, 2].map((value) => ({ read: () => value }));
  const grown = coreVocabulary.with([standIn("wait")], { Low_Mark: low }).with([], { high });
  expect([...grown.fields]).toEqual([
    ["lowmark", low],
    ["high", high],
  ]);
  expect([grown.find("WAIT").name, grown.definitions.length]).toEqual(["wait", coreVocabulary.definitions.length]);
});

describe("options", () => {
  const weights = coreVocabulary.get("randomSelector").options.weights;
  const { key, value } = coreVocabulary.get("Set").options;
  const { successes } = coreVocabulary.get("parallel").options;

  test("are declared with their ranges and defaults", () => {
    expect([
      bt.number("a", -2, 5),
      bt.fraction("b", 0.5),
      bt.seconds("c"),
      bt.count("d", 9, 2),
      bt.flag("e"),
      bt.text("f", "x"),
      bt.oneOf("g", ["y"], "y"),
    ]).toEqual([
      { type: "number", description: "a", min: -2, max: 5 },
      { type: "number", description: "b", min: 0, max: 1, default: 0.5 },
      { type: "number", description: "c", min: 0, max: 3600 },
      { type: "number", description: "d", min: 1, max: 9, default: 2, whole: true },
      { type: "flag", description: "e", default: false },
      { type: "text", description: "f", default: "x" },
      { type: "text", description: "g", choices: ["y"], default: "y" },
    ]);
    expect([isDefault(weights, [1, 1], 2), isDefault(weights, [1, 2], 2)]).toEqual([true, false]);
    expect(["parallel", "Set", "Success"].map((name) => needsNoOptions(coreVocabulary.get(name)))).toEqual([
      true,
      false,
      true,
    ]);
    expect(describeRange(successes)).toBe("a whole number from 1 to the number of children");
  });

  test.each([
    [bt.flag(""), [true, false], 1, "must be true or false, not 1."],
    [value, [true, "", 0], [], "must be a number, text, true or false, not a list."],
    [value, [], Infinity, "must be a number, text, true or false, not Infinity."],
    [key, ["a"], " _", 'must be a name, not " _".'],
    [key, [], 3, "must be a name, not 3."],
    [key, [], "Or_der", 'cannot be "Or_der", which only the game writes. Choose another name.'],
    [{ ...key, of: "key to read" }, ["order"], 3, "must be a name, not 3."],
    [
      weights,
      [
        [0, 1],
        [1e-6, 1e6],
      ],
      [1],
      "must list 2 numbers, one for each child.",
    ],
    [weights, [], "ab", "must list 2 numbers, one for each child."],
    ...[1e-7, 1e7, "1", -1].map((weight) => [weights, [], [1, weight], "must each be 0, or from 0.000001 to 1000000."]),
    [weights, [], [0, 0], "must not all be 0, or no child could be drawn."],
    [successes, [1, 2], 1.5, "must be a whole number from 1 to 2, not 1.5."],
    [bt.fraction(""), [0, 0.5, 1], 100, "must be a fraction from 0 to 1, not 100. For 100%, write 1."],
    ...[101, -1].map((number) => [bt.fraction(""), [], number, `must be a fraction from 0 to 1, not ${number}.`]),
    [{ ...bt.fraction(""), min: 2 }, [], 1, "must be a fraction from 2 to 1, not 1."],
    [bt.fraction(""), [], "50", 'must be a fraction from 0 to 1, not "50". Write it without quotes.'],
    [bt.fraction(""), [], "1", 'must be a fraction from 0 to 1, not "1". Write it without quotes.'],
    [bt.number("", 0, 2), [], 50, "must be a number from 0 to 2, not 50."],
  ])("take what is right, and say what is wrong (%#)", (option, rights, wrong, problem) => {
    const problemOf = (given) => optionProblem(option, given, 2, new Map([["order", {}]]));
    expect([rights.filter(problemOf), problemOf(wrong)]).toEqual([[], problem]);
  });
});

test("a vocabulary keeps the nodes that it does not list, or that a later spelling hides", () => {
  const added = [standIn("Secret", { unlisted: true }), standIn("go_to"), standIn("GoTo")];
  const vocabulary = coreVocabulary.with(added).with([]);
  const namesIn = (definitions) => definitions.filter((one) => added.includes(one)).map(({ name }) => name);
  expect([namesIn(vocabulary.definitions), namesIn(vocabulary.all)]).toEqual([["GoTo"], ["Secret", "go_to", "GoTo"]]);
  expect(vocabulary.all).toHaveLength(coreVocabulary.definitions.length + 3);
  expect([vocabulary.get("go_to"), vocabulary.find("go_to")]).toEqual(added.slice(1));
});

test("a node that cannot be ticked says why, under the name that its file gives it", () => {
  const vocabulary = coreVocabulary.with([standIn("Odd", { obstacle: "it is odd." })]);
  const nodes = [{ type: "Odd" }, { type: "Odd", writtenAs: "O" }, { type: "Odd", subtree: true }, { type: "Success" }];
  expect(nodes.map((node) => obstacleOf(node, vocabulary))).toEqual([
    "btlab's engine cannot tick Odd: it is odd.",
    "btlab's engine cannot tick O: it is odd.",
    undefined,
    undefined,
  ]);
});
