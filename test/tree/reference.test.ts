import fc from "fast-check";
import { BehaviourTree, State } from "mistreevous";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { referenceTrace } from "./reference.ts";
import { agentOf, scripts, TICKS, traceOf, trees } from "./scripted.ts";

test("the engine gives the same trace as the reference interpreter", () => {
  fc.assert(
    fc.property(trees(), scripts(), fc.nat(), (tree, script, seed) => {
      const stream = new Random(seed, 0);
      expect(traceOf(tree, script, { seed })).toEqual(referenceTrace(tree, script, TICKS, () => stream.next()));
    }),
    { numRuns: 2000 },
  );
});

test("and so it does with no observer, ticked by time steps", () => {
  const STATUS = { S: "success", F: "failure", R: "running" };
  const nested = fc.oneof(
    trees(),
    trees((name) => /sequence|selector/i.test(name) && !name.startsWith("random")),
  );
  fc.assert(
    fc.property(nested, scripts(), (tree, script) => {
      let events;
      const leaves = Object.entries(script).map(([name, letters]) => {
        let turn = 0;
        const tick = () => {
          const letter = letters[turn++] ?? letters.at(-1);
          events.push(`${name}:${letter}`);
          return STATUS[letter];
        };
        return [name, { tick, halt: () => events.push(`halt:${name}`) }];
      });
      const [ours, theirs] = [new Random(0, 0), new Random(0, 0)];
      const agent = agentOf(tree, Object.fromEntries(leaves), { random: () => ours.next() });
      const lines = Array.from({ length: TICKS }, () => {
        events = [];
        const result = agent.tick(0.05)[0].toUpperCase();
        return [...events, "=>", result].join(" ");
      });
      const scriptedOnly = (line) => line.replace(/(halt:)?(Success|Failure|Wait|Chance|Set|Is|Add|AtLeast)\S* /g, "");
      expect(lines).toEqual(referenceTrace(tree, script, TICKS, () => theirs.next()).map(scriptedOnly));
    }),
    { numRuns: 1000 },
  );
});

const THEIR_NAMES = {
  memorySequence: "sequence",
  memorySelector: "selector",
  parallel: "parallel",
  not: "flip",
  succeed: "succeed",
  fail: "fail",
};
const THEIR_STATES = { S: State.SUCCEEDED, F: State.FAILED, R: State.RUNNING };

/** The same tree for both engines. Their parallel needs every child, and their race needs one. */
function inBothDialects(node) {
  const [[type, { child, children, successes }]] = Object.entries(node);
  const parts = (children ?? (child ? [child] : [])).map(inBothDialects);
  if (parts.length === 0) return { ours: type, theirs: { type: "action", call: type } };
  if (child) return { ours: { [type]: parts[0].ours }, theirs: { type: THEIR_NAMES[type], child: parts[0].theirs } };
  const race = successes === 1;
  return {
    ours: { [type]: { ...(race && { successes, failures: parts.length }), children: parts.map(({ ours }) => ours) } },
    theirs: { type: race ? "race" : THEIR_NAMES[type], children: parts.map(({ theirs }) => theirs) },
  };
}

function mistreevousTrace(child, script) {
  let events;
  const agent = Object.fromEntries(
    Object.entries(script).map(([name, letters]) => {
      let turn = 0;
      function act() {
        const letter = letters[turn++] ?? letters.at(-1);
        events.push(`${name}:${letter}`);
        return THEIR_STATES[letter];
      }
      return [name, act];
    }),
  );
  const tree = new BehaviourTree({ type: "root", child }, agent);
  return Array.from({ length: TICKS }, () => {
    events = [];
    tree.step();
    return [...events, "=>", Object.keys(THEIR_STATES).find((letter) => THEIR_STATES[letter] === tree.getState())].join(
      " ",
    );
  });
}

test("the engine ticks the same leaves to the same results as mistreevous, on the nodes that they share", () => {
  fc.assert(
    fc.property(
      trees((name) => name in THEIR_NAMES),
      scripts(),
      (tree, script) => {
        const { ours, theirs } = inBothDialects(tree);
        expect(traceOf(ours, script).map((line) => line.replace(/halt:\S+ /g, ""))).toEqual(
          mistreevousTrace(theirs, script),
        );
      },
    ),
    { numRuns: 500 },
  );
});
