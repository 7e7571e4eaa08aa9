import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { parseTree } from "../../src/entry/tree-yaml.ts";
import { coreVocabulary } from "../../src/tree/core.ts";
import {
  action,
  buildTree,
  condition,
  cooldown,
  Is,
  memorySequence,
  number,
  selector,
  sequence,
  Wait,
} from "../../src/tree/index.ts";
import { Recorder } from "../../src/tree/recorder.ts";
import { arbitraryTree } from "../support/arbitrary-tree.ts";
import { scratch } from "../support/files.ts";

const Sees = condition("Sees", (me) => me.sees);
const Chase = action("Chase", (me) => (me.crash ? me.crash() : "running"));
const Yawn = action("Yawn", () => {});
const guard = () => buildTree(selector(sequence(Sees, Chase), memorySequence(Wait({ seconds: 1 }), Yawn)));
const MODULE = `import { action, condition, memorySequence, selector, sequence, Wait } from "btlab/tree";
  export default selector(sequence(condition("Sees", () => true), action("Chase", () => {})), memorySequence(Wait({ seconds: 1 }), action("Yawn", () => {})));`;

/** Its commands are given whole paths. */
function folderWith(files) {
  const folder = scratch(files);
  const inFolder =
    (run) =>
    (...words) =>
      run(...words.map((word) => (word.includes(".") ? folder.path(word) : word)));
  return { ...folder, btlab: inFolder(folder.btlab), attempt: inFolder(folder.attempt) };
}

function recorded(tree, count, before = () => {}, options = {}) {
  const recorder = new Recorder(options);
  const agent = tree.createAgent({ sees: false }, { observer: recorder });
  for (let tick = 0; tick < count; tick++) {
    before(agent, tick);
    agent.tick(0.4);
  }
  return JSON.stringify(recorder);
}

async function specOf(json, ...flags) {
  const folder = folderWith({ "r.json": json, "guard.ts": MODULE });
  await folder.btlab("replay", "r.json", "--out", "bug.yaml", ...flags);
  await folder.btlab("test", "bug.yaml");
  return { folder, cases: parse(folder.read("bug.yaml")).cases };
}

describe("a spec from a recording", () => {
  const seesLate = (agent, tick) => (agent.context.sees = tick === 5);

  test("has the ticks that were played, and only the keys that they need", async () => {
    const { cases } = await specOf(recorded(guard(), 6, seesLate));
    expect(cases).toEqual([
      {
        name: "ticks 0 to 5 of r",
        script: { Sees: "F5S", Yawn: "S", Chase: "R" },
        times: [0.4, 0.8, 1.2000000000000002, 1.6, 2, 2.4],
        expect: [
          ...Array(3).fill("Sees:F Wait(seconds=1):R => R"),
          "Sees:F Wait(seconds=1):S Yawn:S => S",
          "Sees:F Wait(seconds=1):R => R",
          "Sees:S Chase:R halt:Wait(seconds=1) => R",
        ],
      },
    ]);
  });

  test("passes on the game's own module, and fails once that changes", async () => {
    const { folder } = await specOf(recorded(guard(), 6, seesLate), "--tree", "guard.ts");
    folder.write("guard.ts", MODULE.replace("export default selector", "export default sequence"));
    expect((await folder.attempt("test", "bug.yaml")).status).toBe(1);
    expect((await folder.attempt("replay", "r.json", "--out", "bug.yaml", "--tree", "guard.ts")).stderr).toContain(
      'In tick 0 it gives "Sees:F => F"',
    );
  });

  test("starts from the agent's state if the first ticks were dropped", async () => {
    const json = recorded(buildTree(selector(cooldown({ seconds: 3000 }, Yawn), Chase)), 205, undefined, { ticks: 50 });
    const { cases } = await specOf(json);
    expect(cases).toMatchObject([{ name: "ticks 155 to 204 of r", from: { kept: {} }, expect: ["Chase:R => R x50"] }]);
  });

  test("scripts what the game wrote to the blackboard", async () => {
    const json = recorded(buildTree(sequence(Is({ key: "alarm" }), Yawn)), 3, (agent, tick) =>
      agent.blackboard.set("alarm", tick === 1),
    );
    expect((await specOf(json)).cases[0].script).toEqual({ Is: "FSF", Yawn: "S" });
  });

  test("leaves out a tick that threw", async () => {
    const recorder = new Recorder();
    const agent = guard().createAgent({ sees: true }, { observer: recorder });
    agent.tick(1);
    agent.context.crash = () => JSON.parse("{");
    expect(() => agent.tick(1)).toThrow(SyntaxError);
    agent.reset();
    agent.context.sees = false;
    agent.tick(1);
    const { cases } = await specOf(JSON.stringify(recorder));
    expect(cases.map((one) => one.expect)).toEqual([["Sees:S Chase:R => R"], ["Sees:F Wait(seconds=1):R => R"]]);
  });

  test("passes for any tree, however the game ticks, halts and writes", { timeout: 120_000 }, () => {
    const Ask = condition({ name: "Ask", tick: (_me, _options, agent) => agent.random() < 0.5 });
    const Act = action({
      name: "Act",
      start: () => new Map(),
      tick(_me, _options, agent) {
        agent.blackboard.set("x", agent.random() < 0.5);
        return ["success", "failure", "running", "running"][Math.floor(4 * agent.random())];
      },
      halt: (_me, _options, agent) => agent.blackboard.set("y", 1),
    });
    const trees = arbitraryTree(
      [...coreVocabulary.definitions, ...[Ask, Act, Act, Act].map((one) => one.definition)],
      3,
    );
    const step = fc.oneof(
      { arbitrary: fc.double({ min: 0, max: 0.12, noNaN: true }), weight: 12 },
      fc.constantFrom("halt", "reset"),
    );
    const plays = fc.tuple(
      trees,
      fc.array(step, { maxLength: 60, size: "max" }),
      fc.integer({ min: 1, max: 80 }),
      fc.constantFrom(undefined, 0.03),
    );
    return fc.assert(
      fc.asyncProperty(plays, async ([tree, steps, ticks, tickSeconds]) => {
        const recorder = new Recorder({ ticks });
        const agent = parseTree(JSON.stringify({ tree }), [Ask, Act]).createAgent(
          {},
          { observer: recorder, tickSeconds },
        );
        const results = [0.01, ...steps].flatMap((one) =>
          typeof one === "string" ? (agent[one]() ?? []) : agent.tick(one),
        );
        const { cases } = await specOf(JSON.stringify(recorder));
        const kept = cases
          .flatMap((one) => one.expect)
          .flatMap((line) => Array(Number(/ x(\d+)$/.exec(line)?.[1] ?? 1)).fill(/=> (.)/.exec(line)[1]));
        expect(kept.length).toBeLessThanOrEqual(ticks);
        expect(kept.length).toBeGreaterThanOrEqual(Math.min(results.length, Math.floor(0.9 * ticks)));
        expect(kept).toEqual(results.slice(-kept.length).map((status) => status[0].toUpperCase()));
      }),
      { numRuns: 40 },
    );
  });
});

test("a spec from a recording can be updated after an option has changed", async () => {
  const Low = condition({ name: "Low", options: { below: number("the limit", 0, 99) }, tick: () => true });
  const folder = folderWith({
    "r.json": recorded(buildTree(Low({ below: 25 })), 1),
    "fixed.json": recorded(buildTree(Low({ below: 40 })), 1),
  });
  await folder.btlab("replay", "r.json", "--out", "bug.yaml");
  await folder.btlab("test", "bug.yaml", "--bot", "fixed.json", "--update");
  expect(folder.read("bug.yaml")).toContain("Low(below=40):S => S");
});

test("a recorder is for one agent", () => {
  const [tree, observer] = [guard(), new Recorder()];
  tree.createAgent({ sees: true }, { observer }).tick(1);
  expect(() => tree.createAgent({ sees: true }, { observer }).tick(1)).toThrow("for one agent");
});

test.each([
  [() => JSON.stringify(new Recorder()), "has no ticks"],
  [(json) => json.slice(0, -9), "is not whole JSON"],
  [(json) => json.replace('"version":1', '"version":2'), "from a later btlab"],
  [(json) => json.replace('"ticks":[0', '"ticks":[9'), "does not fit its tree"],
  [(json) => json.replace('"seconds":1', '"seconds":"x"'), "seconds must be a number"],
])("a damaged recording is refused: %#", async (damage, message) => {
  const { status, stderr } = await folderWith({ "r.json": damage(recorded(guard(), 3)) }).attempt("replay", "r.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
