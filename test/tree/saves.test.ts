import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { idKey } from "../../src/base/name-key.ts";
import { botHash, parseBot } from "../../src/index.ts";
import { action, AtLeast, buildTree, cooldown, decorator, Is, memorySequence, Wait } from "../../src/tree/index.ts";

const throughJson = (value) => JSON.parse(JSON.stringify(value));

describe("ids with numbers in them", () => {
  test("are equal only if their numbers are, however they are spelt", () => {
    const numbers = fc.array(fc.integer({ min: -12, max: 12 }), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(numbers, numbers, (first, second) => {
        const key = idKey(`Cell_${first.join("_")}`);
        expect([idKey(key), idKey(`cell ${first.join(" ")}`)]).toEqual([key, key]);
        expect(key === idKey(`cell_${second.join("_")}`)).toBe(String(first) === String(second));
      }),
    );
    expect(new Set(["door-3", "Door3", "door_3"].map(idKey)).size).toBe(1);
  });

  test("stay apart as keys and as values", () => {
    const agent = buildTree(Is({ key: "seen_1_12", value: "1-23" })).createAgent({});
    agent.blackboard.set("seen_1_12", "12-3");
    agent.blackboard.set("seen_11_2", "1-23");
    expect(agent.tick(1)).toBe("failure");
  });

  test("leave a tree the hash that it had in 0.2.0, unless that would hide a difference", () => {
    const hashOf = (written, read) =>
      botHash(parseBot(`tree: { sequence: [Set: { key: ${written} }, Is: { key: ${read} }] }`));
    expect(hashOf("a_1_12", "a_1_12")).toBe(hashOf("a112", "a112"));
    expect(hashOf("a_1_12", "a_11_2")).not.toBe(hashOf("a112", "a112"));
  });

  test("are found in a save from 0.2.0, even after it is saved again", () => {
    const tree = buildTree(Is({ key: "seen_1_12" }));
    const [first, second] = [tree.createAgent({}), tree.createAgent({})];
    first.restore({
      shape: first.save().shape,
      seconds: 0,
      random: 0,
      running: {},
      kept: {},
      blackboard: { seen112: true },
    });
    second.restore(throughJson(first.save()));
    expect(second.tick(1)).toBe("success");
    second.reset();
    expect(second.tick(1)).toBe("failure");
  });
});

describe("a save", () => {
  function savedAfterATick(start, context) {
    const tick = (_me, _options, _agent, progress) => (--(progress.foe ?? progress).health > 0 ? "running" : "success");
    const tree = buildTree(action({ name: "Attack", start, tick }));
    const agent = tree.createAgent(context);
    agent.tick(1);
    return { tree, saved: throughJson(agent.save()) };
  }

  test("keeps Infinity", () => {
    const tree = buildTree(AtLeast({ key: "distance", amount: 10 }));
    const [before, after] = [tree.createAgent({}), tree.createAgent({})];
    before.blackboard.set("distance", Infinity);
    after.restore(throughJson(before.save()));
    expect(after.tick(1)).toBe("success");
  });

  class Foe {
    health = 3;
  }
  test.each([
    ["in its progress", () => ({ foe: { health: 3 } }), (me) => me.foe, (foe) => ({ foe })],
    ["as its progress", () => ({ foes: [new Foe()] }), (me) => me.foes[0], (foe) => foe],
    [
      "from a map",
      () => ({ world: { foes: new Map([[7, new Foe()]]) } }),
      (me) => me.world.foes.get(7),
      (foe) => ({ foe }),
    ],
  ])("finds the context's own object again, %s", (_, newContext, foeOf, progressOf) => {
    const { saved, tree } = savedAfterATick((me) => progressOf(foeOf(me)), newContext());
    const after = tree.createAgent(newContext());
    after.restore(saved);
    after.tick(1);
    expect(foeOf(after.context).health).toBe(2);
    expect(() => tree.createAgent({}).restore(saved)).toThrow(/the save refers to context\.\S+, which is not there/);
  });

  test("keeps two references to one object as one", () => {
    const foe = { health: 3 };
    const { saved, tree } = savedAfterATick(() => ({ all: [foe], foe }), {});
    const after = tree.createAgent({});
    after.restore(saved);
    after.tick(1);
    expect(after.save().running[0].all).toEqual([{ health: 1 }]);
  });

  test.each([new Map(), new Foe(), () => 1, 1n])("refuses %o, which JSON would lose", (lost) => {
    expect(() => savedAfterATick(() => ({ health: 3, lost }), {})).toThrow(
      /cannot save running.0.lost: a \w+ is not plain/,
    );
  });
});

describe("progress that is a part of the context", () => {
  function holding(start, context) {
    const Hold = action({ name: "Hold", start, tick: () => "running" });
    const agent = buildTree(Hold).createAgent(context);
    agent.tick(1);
    return agent.save();
  }

  test("is found in a map by its key, or by its place if the key is an object", () => {
    const [other, wanted] = [{}, {}];
    const mapOf = (first, second) =>
      new Map([
        [first, other],
        [second, wanted],
      ]);
    const pathIn = (map) => holding(() => wanted, { map }).links[0][1];
    expect(pathIn(mapOf("a", "b"))).toEqual(["context", "map", "b"]);
    expect(pathIn(mapOf({}, {}))).toEqual(["context", "map", "1"]);
  });

  test("is found by its shortest path, even from deep within other progress", () => {
    const wanted = {};
    const { links } = holding(() => ({ list: [wanted] }), { near: wanted, far: { away: wanted } });
    expect(links).toEqual([
      [
        ["running", "0", "list", "0"],
        ["context", "near"],
      ],
    ]);
  });

  test("is not looked for in a typed array, and an empty list stays empty", () => {
    const cells = Object.assign(new Uint8Array(2), { extra: { a: 1 } });
    expect(holding(() => [cells.extra, []], { cells }).running).toEqual({ 0: [{ a: 1 }, []] });
  });

  test("is not looked for when only built-in nodes have progress", () => {
    let reads = 0;
    const context = {
      get world() {
        return ++reads;
      },
    };
    const Do = action("Do", () => {});
    const agent = buildTree(memorySequence(cooldown({ seconds: 9 }, Do), Wait({ seconds: 9 }))).createAgent(context);
    agent.tick(1);
    expect([Object.keys(agent.save().kept), reads]).toEqual([["1"], 0]);
  });
});

test("of an old save's keys, only those with numbers are carried on as merged", () => {
  const agent = buildTree(Is({ key: "alarm" })).createAgent({});
  agent.restore({ ...agent.save(), format: undefined, blackboard: { alarm: true, door12: 1 } });
  expect(agent.save().merged).toEqual({ door12: 1 });
});

test("a part of a decorator's progress may be an object of the context's", () => {
  const aimed = decorator({
    name: "aimed",
    start: (_child, _options, agent) => ({ foe: agent.context.foe }),
    tick: (_child, _options, agent, { foe }) => (foe === agent.context.foe ? "running" : "failure"),
  });
  const tree = buildTree(aimed(Wait({ seconds: 1 })));
  const [before, after] = [tree.createAgent({ foe: {} }), tree.createAgent({ foe: {} })];
  before.tick(1);
  after.restore(throughJson(before.save()));
  expect(after.tick(1)).toBe("running");
});
