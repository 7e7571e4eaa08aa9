import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTree } from "../../src/entry/tree-yaml.ts";
import * as bt from "../../src/tree/index.ts";
import { agentOf, scripts, TICKS, trees } from "./scripted.ts";

const STATUS = { S: "success", F: "failure", R: "running" };
const statusesOver = (agent, steps) => steps.map((seconds) => agent.tick(seconds)[0].toUpperCase()).join("");

const Hungry = bt.condition("Hungry", (me) => me.hunger > 0);
const Eat = bt.action("Eat", (me) => --me.hunger === 0 || "running");
const Say = bt.action({
  name: "Say",
  options: {
    words: bt.text("what to say"),
    mood: bt.oneOf("how", ["calm", "Very_Cross"], "calm"),
    loud: bt.flag("whether to shout"),
  },
  tick: (me, options) => void me.said.push(options),
});
const Forever = bt.action({ name: "Forever", tick: () => "running", halt: (me) => me.said.push("halted") });

describe("an agent", () => {
  test("shares its tree with others, and nothing else", () => {
    const tree = bt.buildTree(bt.memorySequence(Hungry, bt.Set({ key: "fed" }), Eat));
    const [first, second] = [2, 0].map((hunger) => tree.createAgent({ hunger }));
    expect([first.tick(1), second.tick(1), first.tick(1), first.tick(1)]).toEqual([
      "running",
      "failure",
      "success",
      "failure",
    ]);
    expect([first.blackboard.get("Fed"), second.blackboard.get("fed"), second.blackboard.entries()]).toEqual([
      true,
      false,
      [],
    ]);
  });

  test("ends a timer on the first tick by which its time has passed, however the step varies", () => {
    const agent = bt.buildTree(bt.Wait({ seconds: 1 })).createAgent({});
    expect(statusesOver(agent, [5, 0.8, 0.1, 0.1, 0, 0.99, 3])).toBe("RRRSRRS");
    expect([agent.seconds, agent.stepSeconds].map((seconds) => seconds.toFixed(2))).toEqual(["9.99", "3.00"]);
    expect(statusesOver(agent, Array(11).fill(0.1))).toBe("RRRRRRRRRRS");
  });

  test.each([undefined, "1", -1, Infinity, Number.NaN])("refuses a step of %s", (step) => {
    expect(() => bt.buildTree(bt.Success).createAgent({}).tick(step)).toThrow(
      `tick takes the seconds since the last tick, from 0 up, not ${step}.`,
    );
  });

  test("follows the host's clock, which cannot go back", () => {
    const agent = bt.buildTree(bt.Wait({ seconds: 1 })).createAgent({});
    expect([7, 7, 8].map((time) => agent.tickAt(time))).toEqual(["running", "running", "success"]);
    expect(() => agent.tickAt(6)).toThrow("the clock is at 8, and cannot go to 6.");
  });

  test("draws its own random numbers, which its seed decides", () => {
    const tree = bt.buildTree(bt.Chance({ probability: 0.25 }));
    const draws = (options) => statusesOver(tree.createAgent({}, options), Array(2000).fill(1));
    const [first, second] = [draws(), draws()];
    expect([first === second, draws({ seed: 0 }) === first, draws({ seed: 1 }) === second]).toEqual([
      false,
      true,
      true,
    ]);
    expect(first.replaceAll("F", "").length / 2000).toBeCloseTo(0.25, 1);
    expect(first.slice(0, 20)).toMatchInlineSnapshot(`"FSSFFFFFFSFSSFSFFSFF"`);
  });

  test("halts what is running and keeps its memory, and on a reset forgets that too", () => {
    const tree = bt.buildTree(
      bt.sequence(bt.succeed(bt.cooldown({ seconds: 9 }, Say({ words: "hi" }))), bt.Set({ key: "k" }), Forever),
    );
    const agent = tree.createAgent({ said: [] });
    const after = (act) =>
      [act(), agent.context.said.splice(0).map((said) => said.words ?? said), agent.blackboard.get("k")].slice(1);
    expect(after(() => agent.tick(1))).toEqual([["hi"], true]);
    expect(after(() => [agent.halt(), agent.halt(), agent.tick(1)])).toEqual([["halted"], true]);
    expect(after(() => agent.reset())).toEqual([["halted"], false]);
    expect(after(() => agent.tick(1))).toEqual([["hi"], true]);
  });

  test("gives text to a leaf and to the blackboard as it was written, and matches it as a name", () => {
    const said = [];
    const tree = bt.sequence(
      Say({ words: "Run_Fast-2", mood: "$mood" }),
      bt.Set({ key: "Gait", value: "Run_Fast-2" }),
      bt.Is({ key: "gait", value: "runfast2" }),
      bt.not(bt.Is({ key: "gait", value: "walk" })),
      bt.not(bt.Is({ key: "gait", value: 2 })),
      bt.not(bt.Is({ key: "other", value: "false" })),
    );
    const agent = bt.buildTree(tree, { mood: "Very_Cross" }).createAgent({ said });
    expect([agent.tick(0), agent.blackboard.get("gait"), said]).toEqual([
      "success",
      "Run_Fast-2",
      [{ words: "Run_Fast-2", mood: "Very_Cross", loud: false }],
    ]);
  });

  test("tells an observer of subtrees too, with labels", () => {
    const events = [];
    const part = bt.subtree("Part", Forever({ name: "idle" }));
    const observer = { ticked: (node, status) => events.push(`${node.label ?? node.type} ${status}`) };
    const tree = bt.buildTree(bt.parallel([part, part]));
    function heardBy(own) {
      const agent = tree.createAgent({ said: [] }, { observer: own });
      agent.tick(0);
      agent.halt();
      return events.splice(0);
    }
    expect(heardBy(observer)).toEqual([
      "idle running",
      "Part running",
      "idle running",
      "Part running",
      "parallel running",
    ]);
    expect(heardBy({ halted: ({ id }) => events.push(id) })).toEqual(["Part", "/0", "Part", "/1", ""]);
  });
});

describe("saving", () => {
  test("and restoring through JSON at any tick, into another agent, changes no trace", () => {
    const steps = fc.array(fc.constantFrom(0, 0.02, 0.05, 0.13), { minLength: TICKS, maxLength: TICKS });
    fc.assert(
      fc.property(
        trees(),
        scripts(),
        steps,
        fc.nat(TICKS - 1),
        fc.boolean(),
        fc.boolean(),
        (tree, script, seconds, savedAt, ...observed) => {
          function traceWith(restoreAt) {
            const events = [];
            let now = 0;
            const leaves = Object.entries(script).map(([name, results]) => [
              name,
              {
                start: () => ({ ticks: 0 }),
                tick: (_context, _options, _agent, progress) =>
                  events.push(`${name} ${progress.ticks++}`) && STATUS[results[now % results.length]],
                halt: (_context, _options, _agent, progress) => events.push(`halt ${name} ${progress.ticks}`),
              },
            ]);
            // A save fits an agent with an observer and one without alike, though their trees are compiled apart.
            const observer = { halted: ({ index }) => observed.every(Boolean) && events.push(`halt ${index}`) };
            const create = (seed) =>
              agentOf(tree, Object.fromEntries(leaves), {
                seed,
                observer: observed[seed] ? observer : undefined,
                tickSeconds: undefined,
              });
            let agent = create(0);
            for (; now < TICKS; now++) {
              if (now === restoreAt) {
                const [json, length] = [JSON.stringify(agent.save()), events.length];
                agent = create(1);
                agent.tick(7);
                agent.restore(JSON.parse(json));
                events.length = length;
              }
              events.push(agent.tick(seconds[now]));
            }
            return [events, agent.blackboard.entries()];
          }
          expect(traceWith(savedAt)).toEqual(traceWith(-1));
        },
      ),
      { numRuns: 600 },
    );
  });

  test("makes a copy, which can be restored again and again, but only into a tree of the same shape", () => {
    const treeOf = (times, leaf = bt.Success) => bt.buildTree(bt.repeat({ times }, leaf));
    const agent = treeOf(3).createAgent({});
    agent.tick(1);
    const saved = agent.save();
    const rest = (other) => [other.restore(saved), statusesOver(other, [1, 1, 1])][1];
    expect([
      statusesOver(agent, [1]),
      rest(agent),
      rest(agent),
      rest(treeOf(4, bt.subtree("S", bt.Success)).createAgent({})),
    ]).toEqual(["R", "RSR", "RSR", "RRS"]);
    expect(() => rest(treeOf(3, bt.Failure).createAgent({}))).toThrow("a tree with the same nodes in the same places");
    expect(() => agent.restore(undefined)).toThrow("restore takes what save() returned");
    expect(saved).toMatchInlineSnapshot(`
      {
        "blackboard": {},
        "format": 3,
        "kept": {},
        "random": 0,
        "running": {
          "0": {
            "rounds": 1,
          },
        },
        "seconds": 1,
        "shape": 1111765765,
      }
    `);
  });
});

test("a user's composite needs no halting code: the child that it drops is halted", () => {
  const inTurn = bt.composite({
    name: "inTurn",
    start: () => ({ turn: 0 }),
    tick: (children, _options, agent, progress) =>
      children[progress.turn++].tick(agent) && (progress.turn < children.length ? "running" : "success"),
  });
  const agent = bt.buildTree(inTurn(Forever, Forever)).createAgent({ said: [] });
  expect([agent.tick(1), agent.context.said.length, agent.tick(1), agent.context.said.length]).toEqual([
    "running",
    0,
    "success",
    2,
  ]);
});

test("a tree from YAML uses the user's nodes, and its faults have places", () => {
  const agent = parseTree("tree: {sequence: [hungry, Eat]}", [Hungry, Eat]).createAgent({ hunger: 2 });
  expect(statusesOver(agent, [1, 1, 1])).toBe("RSF");
  expect(() => parseTree("tree: Hungery", [Hungry], { file: "guard.yaml" })).toThrow(
    'guard.yaml:1:7: error: unknown node "Hungery". Did you mean Hungry?',
  );
});

test.each([
  [() => bt.sequence(bt.not(bt.Wait())), "sequence > not > Wait: it needs the option seconds: how long to wait."],
  [() => bt.Wait({ secs: 1 }), 'Wait: it has no option "secs". It takes seconds, name.'],
  [() => bt.subtree("S", bt.Wait({ seconds: -1 })), "S > Wait: seconds must be a number from 0 to 3600, not -1."],
  [() => bt.Wait({ seconds: "$pause" }), 'Wait: there is no param "pause".'],
  [() => Say({ words: 3 }), "Say: words must be text, not 3."],
  [() => Say({ words: "", mood: "sad" }), 'Say: mood must be calm or Very_Cross, not "sad".'],
  [() => bt.parallel({ successes: 2 }, Eat), "parallel: successes must be a whole number from 1 to 1, not 2."],
  [() => bt.selector(), "selector: a composite needs children."],
  [() => bt.not(Eat, Eat), "not: a decorator takes one child, not 2."],
  [() => Eat(Hungry()), "Eat: a leaf takes no children."],
  [
    () =>
      bt.sequence(
        Eat,
        bt.action("eat", () => {}),
      ),
    "sequence > eat: two different things have this name. Rename one.",
  ],
  [() => bt.sequence(Eat, undefined), "expected a node, not undefined. Make the tree with btlab's builders."],
  [() => bt.sequence(null), "expected a node, not object. Make the tree with btlab's builders."],
  [() => bt.sequence("Eat"), "expected a node, not string. Make the tree with btlab's builders."],
  [() => ({ type: "Stop", options: {}, children: [] }), 'Stop: take its builder from "btlab/tree".'],
  [() => bt.action("2 go", () => {}), "The action 2 go needs a name that starts with a letter, and has no slash."],
  [() => bt.action("a/b", () => {}), "The action a/b needs a name that starts with a letter, and has no slash."],
  [() => bt.decorator({ name: "twice" }), "The decorator twice needs a tick function."],
  ...["name", "child", "children"].map((name) => [
    () => bt.action({ name: "Go", options: { [name]: bt.text("") }, tick() {} }),
    `Go cannot have an option called "${name}". Rename it.`,
  ]),
  [() => bt.action("Load", () => 7), 'The action Load must return "success", "failure" or "running", not 7.'],
  [() => bt.condition("Near", () => "running"), "The condition Near must return true or false, not running."],
  [() => bt.condition("Near", () => {}), "The condition Near must return true or false, not undefined."],
  [
    () => bt.decorator({ name: "d", tick() {} })(Eat),
    'The decorator d must return "success", "failure" or "running", not undefined.',
  ],
])("a mistake gets a clear message (%#)", (make, message) => {
  expect(() => bt.buildTree(make()).createAgent({}).tick(0)).toThrow(new TypeError(message));
});
