import fc from "fast-check";
import {
  LEAF_NAMES,
  type ScriptStep,
  seededRandom,
  type Suite,
  type TreeShape,
} from "../../sandbox/guest/drive-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { durationOf, isRandom, LEAF_SHAPE, leafCountOf, nodeShape } from "./shapes.ts";

// Larger and nested scenarios, as fast-check makes and shrinks them.

const MAX_STEPS = 30;
/** Long runs of one result reach the last children and the highest counts. */
const LEANINGS = ["SFR", "SSSSSSSRRF", "FFFFFFFRRS", "RRRRRRRRSF", "S", "F"];

/** One or two instances of the node, over leaves. */
export function flatCases(node: NodeDefinition): fc.Arbitrary<Suite> {
  const tree = shapes(node, fc.constant(LEAF_SHAPE), 12, 12);
  return suitesOf(fc.oneof(fc.tuple(tree), fc.tuple(tree), fc.tuple(tree, tree)), isRandom(node));
}

/** The node over this many layers of the others. */
export function nestedCases(
  node: NodeDefinition,
  others: readonly NodeDefinition[],
  layers: number,
): fc.Arbitrary<Suite> {
  let child: fc.Arbitrary<TreeShape> = fc.constant(LEAF_SHAPE);
  for (let layer = 0; layer < layers; layer++) {
    const below = child;
    child = fc.oneof(
      { withCrossShrink: true },
      fc.constant(LEAF_SHAPE),
      ...others.map((other) => shapes(other, below, 2, 3)),
    );
  }
  return suitesOf(fc.tuple(shapes(node, child, 3, 3)), false);
}

function shapes(
  node: NodeDefinition,
  child: fc.Arbitrary<TreeShape>,
  maxChildren: number,
  maxCount: number,
): fc.Arbitrary<TreeShape> {
  const children = fc.array(child, {
    minLength: 1,
    maxLength: node.kind === "decorator" ? 1 : maxChildren,
    size: "max",
  });
  const count = fc.nat(maxCount - 1);
  return fc.tuple(children, count, count).map(([own, first, second]) =>
    nodeShape(node, own, {
      times: first + 1,
      seconds: durationOf(first),
      successes: (first % own.length) + 1,
      failures: (second % own.length) + 1,
    }),
  );
}

function suitesOf(forests: fc.Arbitrary<TreeShape[]>, isRenaming: boolean): fc.Arbitrary<Suite> {
  const step = fc.record({
    tree: fc.nat(1),
    pause: fc.nat(39).map((draw) => Math.max(0, draw - 35)),
    isHalt: fc.nat(11).map((draw) => draw === 11),
    // One number stands for all the leaves' results, since a list for each step takes ten times as long to make.
    draw: fc.nat(),
  });
  const steps = fc.array(step, { minLength: 1, maxLength: MAX_STEPS, size: "max" });
  return fc.tuple(forests, fc.constantFrom(...LEANINGS), steps).map(([trees, leaning, script]) => {
    const leaves = LEAF_NAMES.slice(0, leafCountOf(trees));
    let tick = -1;
    const taken = script.map(({ draw, isHalt, pause, tree }): ScriptStep => {
      const random = seededRandom(draw);
      const results = isHalt ? "" : leaves.replace(/./g, () => leaning[Math.floor(random() * leaning.length)]!);
      return [tree % trees.length, (tick += 1 + pause), results];
    });
    return { trees, isRenaming, scripts: [taken] };
  });
}
