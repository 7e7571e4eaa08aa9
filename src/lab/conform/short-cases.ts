import { groupBy } from "../../base/group-by.ts";
import { memoize } from "../../base/memoize.ts";
import { LEAF_NAMES, type ScriptStep, type Suite } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { expectedOf } from "./reference.ts";
import { durationOf, isRandom, isTimed, leafCountOf, leafShapes, nodeShape } from "./shapes.ts";

// Every short scenario of ticks and halts, for one node over leaves.

/** By the number of children, how many steps. A decorator has few ways to go in each, and so gets more. */
const STEPS = { composite: [3, 3, 2], decorator: [4] };
const TWIN_STEPS = 3;

/** The scenarios of one instance, and then those of two instances at once. */
export const shortSuitesOf = memoize((node: NodeDefinition): Suite[] => {
  const isRenaming = isRandom(node);
  const steps = STEPS[node.kind as keyof typeof STEPS];
  const singles = steps.flatMap((count, index) =>
    optionsFor(node, index + 1).map((options) => {
      const trees = [nodeShape(node, leafShapes(index + 1), options)];
      return { trees, isRenaming, scripts: everyScript({ trees, isRenaming }, count, isTimed(node)) };
    }),
  );
  const { trees, scripts } = singles.findLast(({ trees: [tree] }) => tree!.children.length <= 2)!;
  return [...singles, { trees: [...trees, ...trees], isRenaming, scripts: interleaved(scripts, leafCountOf(trees)) }];
});

function optionsFor({ options }: NodeDefinition, childCount: number): Record<string, number>[] {
  const counts = Array.from({ length: childCount }, (_, index) => index + 1);
  if ("successes" in options) return counts.flatMap((successes) => counts.map((failures) => ({ successes, failures })));
  if ("seconds" in options) return [1, 2].map((ticks) => ({ seconds: durationOf(ticks) }));
  return "times" in options ? [1, 3, 2].map((times) => ({ times })) : [{}];
}

/** Steps that differ only in the results of leaves that are not ticked are one step. With timers, a tick may be skipped once. */
function everyScript(suite: Omit<Suite, "scripts">, length: number, maySkip: boolean): ScriptStep[][] {
  let results = [""];
  for (let leaf = leafCountOf(suite.trees); leaf > 0; leaf--)
    results = results.flatMap((start) => ["S", "F", "R"].map((letter) => start + letter));
  let scripts: ScriptStep[][] = [[]];
  for (let step = 0; step < length; step++) {
    const longer = scripts.flatMap((script, parent) => {
      const next = (script.at(-1)?.[1] ?? -1) + 1;
      const ticks = maySkip && next === step ? [next, next + 1] : [next];
      return ticks.flatMap((tick) =>
        [...results, ""].map((letters) => ({ parent, script: [...script, [0, tick, letters] as const] })),
      );
    });
    const expected = expectedOf([{ ...suite, scripts: longer.map(({ script }) => script) }]);
    const distinct = groupBy([...longer.entries()], ([index, { parent, script }]) => {
      const [[, tick, letters], [ticked]] = [script.at(-1)!, expected[index]!.trace.at(-1)!.split(":")];
      const seen = Array.from(ticked!, (name) => letters[LEAF_NAMES.indexOf(name)]).join("");
      return `${parent} ${tick} ${letters === ""} ${seen}`;
    });
    scripts = [...distinct.values()].map(([first]) => first![1].script);
  }
  return scripts;
}

/** The first instance takes a step, the second another, and then the first again. */
function interleaved(scripts: readonly (readonly ScriptStep[])[], leafCount: number): ScriptStep[][] {
  const starts = new Map(scripts.map((script) => [String(script.slice(0, TWIN_STEPS)), script.slice(0, TWIN_STEPS)]));
  return [...starts.values()]
    .filter((script) => script.at(-1)![1] === TWIN_STEPS - 1)
    .map((script) =>
      script.map(([, tick, letters], step) => [step % 2, tick, letters.repeat(2).slice(0, 2 * leafCount)]),
    );
}
