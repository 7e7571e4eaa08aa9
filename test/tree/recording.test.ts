import { expect, test } from "vitest";
import { exportedTree } from "../../src/tree/exported-tree.ts";
import {
  action,
  buildTree,
  Chance,
  composite,
  condition,
  cooldown,
  decorator,
  number,
  parallel,
  selector,
  sequence,
  subtree,
  Wait,
} from "../../src/tree/index.ts";
import { Recorder } from "../../src/tree/recorder.ts";
import { eventOf } from "../../src/tree/recording.ts";
import { Tree } from "../../src/tree/tree.ts";
import { treeData } from "../../src/tree/tree-data.ts";

// What a recording holds, apart from the commands that read it.

const Go = action({ name: "Go", start: () => new Map(), tick: (me, _options, agent) => me.go?.(agent) ?? "running" });
const Sees = condition("Sees", (me) => me.sees === true);

function recording(root, options, agentOptions) {
  const recorder = new Recorder(options);
  const agent = buildTree(root).createAgent({}, { observer: recorder, ...agentOptions });
  return { agent, me: agent.context, saved: () => JSON.parse(JSON.stringify(recorder)) };
}

const eventsIn = ({ patterns, ticks }) =>
  ticks.map((pattern) =>
    patterns[pattern]
      .map(eventOf)
      .map(({ index, what }) => `${index} ${what}`)
      .join(", "),
  );

test("it has each tick's events, and stores a pattern once", () => {
  const { agent, me, saved } = recording(selector(Sees, subtree("Walk", Go)), { name: "guard" }, { tickSeconds: 0.5 });
  agent.tick(0.5);
  agent.tick(0.5);
  me.sees = true;
  agent.tick(0.5);
  const { parts, tree, ...head } = saved();
  expect(head).toEqual({ format: "btlab recording", version: 1, name: "guard", tickSeconds: 0.5 });
  expect(Object.keys(tree.subtrees)).toEqual(["Walk"]);
  expect(parts).toMatchObject([
    { firstTick: 0, isAfterBreak: false, times: [0.5, 1, 1.5], ticks: [0, 0, 1], draws: [], writes: [] },
  ]);
  expect(eventsIn(parts[0]).slice(1)).toEqual(["1 failure, 3 running, 0 running", "1 success, 3 halted, 0 success"]);
});

test("before the first tick it has no tree and no parts", () => {
  expect(recording(Go).saved()).toEqual({ format: "btlab recording", version: 1, parts: [] });
});

test.each([0, -1, 1.5, "3"])("a limit of %j ticks is refused", (ticks) => {
  expect(() => new Recorder({ ticks })).toThrow(new RangeError(`ticks must be a whole number from 1, not ${ticks}.`));
});

test.each([
  [20, 20, 0, 10],
  [20, 21, 2, 10],
  [20, 22, 2, 10],
  [1, 3, 2, 1],
])("with a limit of %i, after %i ticks it starts at tick %i and has %i parts", (ticks, count, firstTick, partCount) => {
  const { agent, saved } = recording(Go, { ticks });
  for (let tick = 0; tick < count; tick++) agent.tick(1);
  expect([saved().parts[0].firstTick, saved().parts.length]).toEqual([firstTick, partCount]);
});

test("the host's halt starts a new part, and is no event of the tick before", () => {
  const { agent, saved } = recording(sequence(Go));
  agent.tick(1);
  agent.halt();
  agent.tick(1);
  agent.tick(1);
  expect(saved().parts.map((part) => [part.isAfterBreak, eventsIn(part)])).toEqual([
    [false, ["1 running, 0 running"]],
    [true, ["1 running, 0 running", "1 running, 0 running"]],
  ]);
});

test("a node that throws, or that saves the recording, is unfinished", () => {
  const { agent, me, saved } = recording(selector(Sees, Go));
  let midway;
  me.go = () => void (midway = saved());
  agent.tick(1);
  expect(eventsIn(midway.parts[0])).toEqual(["1 failure, 2 unfinished"]);
  me.go = () => JSON.parse("{");
  expect(() => agent.tick(1)).toThrow(SyntaxError);
  me.go = undefined;
  agent.tick(1);
  expect(saved().parts.map((part) => [part.isAfterBreak, eventsIn(part)])).toEqual([
    [false, ["1 failure, 2 running, 0 running", "1 failure, 2 unfinished"]],
    [true, ["1 failure, 2 running, 0 running"]],
  ]);
});

test("it keeps the draws of built-in nodes, and not those of the host's leaves or of the host", () => {
  const draws = [0.1, 0.2, 0.3];
  const { agent, me, saved } = recording(
    sequence(Chance({ probability: 0.5 }), Go),
    {},
    { random: () => draws.shift() },
  );
  me.go = (own) => void own.random();
  agent.tick(1);
  agent.random();
  expect([draws, saved().parts[0].draws]).toEqual([[], [0.1]]);
});

test("it keeps each change to the blackboard, and every key at the start of a part", () => {
  const { agent, saved } = recording(Go, { ticks: 30 });
  for (const [key, value] of [
    ["a", 1],
    ["b", true],
    ["a", 1],
    ["a", Infinity],
    ["b", "x"],
  ]) {
    agent.blackboard.set(key, value);
    agent.tick(1);
  }
  expect(saved().parts.map(({ writes }) => writes)).toEqual([
    [
      [0, "a", 1],
      [1, "b", true],
    ],
    [
      [0, "a", "Infinity"],
      [0, "b", true],
      [1, "b", "x"],
    ],
  ]);
});

test("a part starts from the clock before its tick, and the progress of built-in nodes alone", () => {
  const { agent, saved } = recording(
    parallel(
      Go,
      Wait({ seconds: 9 }),
      cooldown(
        { seconds: 5 },
        action("Do", () => {}),
      ),
    ),
    { ticks: 10 },
  );
  agent.tick(1);
  agent.tick(2);
  const { kept, running, seconds } = saved().parts[1].from;
  expect([seconds, running[1], running[2], kept]).toEqual([1, null, 10, { 3: { answer: "failure", until: 6 } }]);
});

test("a tree's data declares its own nodes, with their defaults and facts, and has stacks only when asked", () => {
  const Low = condition({
    name: "Low",
    description: "It is low.",
    options: { below: number("the limit", 0, 99, 7) },
    facts: ({ below }) => ({ when: { level: below } }),
    tick: () => true,
  });
  const tree = buildTree(sequence(Low, subtree("Rest", sequence(Low({ below: 3 }), Wait({ seconds: 1 }), Sees))));
  const data = treeData(tree);
  expect(data.definitions.map(({ name }) => name)).toEqual(["Low", "Sees"]);
  expect(data.definitions[0]).toMatchObject({
    kind: "condition",
    description: "It is low.",
    options: { below: { default: 7, max: 99 } },
  });
  expect(data.definitions[0].facts).toEqual({
    '{"below":7}': expect.objectContaining({ when: { level: 7 } }),
    '{"below":3}': expect.objectContaining({ when: { level: 3 } }),
  });
  expect(data.subtrees.Rest.children.map(({ type }) => type)).toEqual(["Low", "Wait", "Sees"]);
  expect([data.tree.stack, typeof treeData(tree, true).tree.stack]).toEqual([undefined, "string"]);
  expect(treeData(buildTree(sequence(Low)), true).tree.children[0].stack).toBeUndefined();
});

test("a module's tree is its default export, built or not, or else its only built tree", () => {
  const built = buildTree(Go);
  expect(exportedTree({ default: built, other: buildTree(Sees) })).toBe(built);
  expect(exportedTree({ built, size: 3 })).toBe(built);
  expect([sequence(Go), Go].map((root) => exportedTree({ default: root }).root.type)).toEqual(["sequence", "Go"]);
  const refused = [
    {},
    { built, other: buildTree(Sees) },
    { default: 3 },
    { default: () => {} },
    { default: { definition: 1 } },
  ];
  for (const exports of refused) expect(exportedTree(exports)).toBeUndefined();
});

test("a default that depends on the children is that of the node's first use, or of none", () => {
  const quorum = composite({
    name: "quorum",
    options: { least: { ...number("how many", 0, 9), default: (childCount) => childCount + 1 } },
    tick: () => "success",
  });
  const tree = buildTree(sequence(subtree("Vote", quorum(Sees, Sees))));
  const unused = new Tree(buildTree(Sees).root, tree.vocabulary, { ...tree.document, tree: buildTree(Sees).root });
  const defaultIn = (one) => treeData(one).definitions.find(({ name }) => name === "quorum").options.least.default;
  expect([tree, unused].map(defaultIn)).toEqual([3, 1]);
});

test("a decorator of the host's keeps its progress and its draws, and a part that cannot be saved has no start", () => {
  const fromWith = (start) => {
    const own = decorator({
      name: "own",
      start,
      tick: (child, _options, agent) => (agent.random(), child.tick(agent)),
    });
    const { agent, saved } = recording(own(Go), { ticks: 10 });
    agent.tick(1);
    agent.tick(1);
    const { draws, from } = saved().parts[1];
    return [draws.length, from?.running];
  };
  expect([fromWith(() => ({ count: 3 })), fromWith(() => new Map())]).toEqual([
    [1, { 0: { count: 3 }, 1: null }],
    [1, undefined],
  ]);
});

test("the last node that a tick had entered is the unfinished one", () => {
  const { agent, me, saved } = recording(sequence(sequence(sequence(Go))));
  me.go = () => {
    throw new Error("oops");
  };
  expect(() => agent.tick(1)).toThrow("oops");
  expect(eventsIn(saved().parts[0])).toEqual(["3 unfinished"]);
});
