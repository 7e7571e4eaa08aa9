import fc from "fast-check";
import { expect, test } from "vitest";
import { descendants } from "../../src/tree/document.ts";
import { agentOf, letters, scripts, TICKS, traceOf, trees } from "./scripted.ts";

const STATUS = { S: "success", F: "failure", R: "running" };

/** For each tick, what happened to every node, in order: `[node, status or "halt"]`. */
function eventsOf(tree, script) {
  let now;
  const leaves = Object.entries(script).map(([name, results]) => [
    name,
    { tick: () => STATUS[results[now % results.length]] },
  ]);
  let events;
  const observer = {
    ticked: (node, status) => events.push([node, status]),
    halted: (node) => events.push([node, "halt"]),
  };
  const agent = agentOf(tree, Object.fromEntries(leaves), { observer });
  return Array.from({ length: TICKS }, (_, tick) => {
    now = tick;
    events = [];
    agent.tick(0.05);
    return events;
  });
}

/** Calls `check` for each event, with the nodes that were running just before it. */
function forEachEvent(tree, script, check, afterTick = () => {}) {
  const running = new Set();
  for (const events of eventsOf(tree, script)) {
    for (const [node, what] of events) {
      check(node, what, running);
      if (what === "running") running.add(node);
      else running.delete(node);
    }
    afterTick(events, running);
  }
}

/** With no clock, blackboard or random stream to keep, and constant leaves, a fresh start always looks the same. */
const forgetful = trees((name) => !/cooldown|throttle|record|Set|Add|random|Chance/.test(name));
const constantScripts = scripts().map((script) =>
  Object.fromEntries(Object.entries(script).map(([name, results]) => [name, results[0]])),
);

test("rule 1: no node is ticked twice in one tick", () => {
  fc.assert(
    fc.property(trees(), scripts(), (tree, script) => {
      for (const events of eventsOf(tree, script)) {
        const ticked = events.filter(([, what]) => what !== "halt").map(([node]) => node.index);
        expect(ticked).toEqual([...new Set(ticked)]);
      }
    }),
  );
});

test("rule 2: a node that finishes, or is halted, first halts its running children, left to right", () => {
  fc.assert(
    fc.property(trees(), scripts(), (tree, script) => {
      forEachEvent(
        tree,
        script,
        (node, what, running) =>
          expect(
            what !== "running" &&
              descendants(node)
                .slice(1)
                .some((below) => running.has(below)),
          ).toBe(false),
        (events) => {
          // A reactive composite that is halted in the tick that it changed branch halts the old branch first.
          for (const [parent] of events.filter(([node]) => !/^(sequence|selector)$/.test(node.type))) {
            const halted = events
              .filter(([node, what]) => what === "halt" && parent.children.includes(node))
              .map(([node]) => node.index);
            expect(halted).toEqual(halted.toSorted((a, b) => a - b));
          }
        },
      );
    }),
  );
});

test("rule 2: a halted node forgets its progress", () => {
  fc.assert(
    fc.property(forgetful, constantScripts, fc.integer({ min: 1, max: 6 }), (tree, script, before) => {
      const guarded = traceOf({ sequence: ["Guard", tree] }, { ...script, Guard: `${"S".repeat(before)}FS` });
      expect(guarded.slice(before + 1)).toEqual(
        traceOf(tree, script, { ticks: TICKS - before - 1 }).map((line) => `Guard:S ${line}`),
      );
    }),
  );
});

test("rule 3: a running leaf gets exactly one halt when abandoned, in the same tick, and no other gets any", () => {
  fc.assert(
    fc.property(trees(), scripts(), (tree, script) => {
      forEachEvent(
        tree,
        script,
        (node, what, running) => expect(what !== "halt" || running.has(node)).toBe(true),
        (events, running) =>
          expect([...running].filter((node) => !events.some(([ticked]) => ticked === node))).toEqual([]),
      );
    }),
  );
});

test("rule 4: a pre-empting branch is ticked first, and the old one is halted afterwards", () => {
  fc.assert(
    fc.property(trees(), scripts(), (tree, script) => {
      for (const events of eventsOf(tree, script)) {
        for (const [parent] of events.filter(([node]) => /^(sequence|selector)$/.test(node.type))) {
          const order = events
            .filter(([node]) => parent.children.includes(node))
            .map(([, what]) => (what === "halt" ? "h" : "t"));
          expect(order.join("")).toMatch(/^t*h*$/);
        }
      }
    }),
  );
});

test("rule 5: a task under a guard that still holds is not restarted", () => {
  fc.assert(
    fc.property(trees(), scripts(), letters("S"), (tree, script, Guard) => {
      expect(traceOf({ sequence: ["Guard", tree] }, { ...script, Guard })).toEqual(
        traceOf(tree, script).map((line) => `Guard:S ${line}`),
      );
    }),
  );
});

test("rule 6: a finished root starts again on the next tick", () => {
  fc.assert(
    fc.property(forgetful, constantScripts, (tree, script) => {
      const lines = traceOf(tree, script);
      const finished = lines.findIndex((line) => !line.endsWith("R")) + 1;
      fc.pre(finished > 0);
      expect(lines.slice(finished)).toEqual(lines.slice(0, TICKS - finished));
    }),
  );
});
