import { mapValues } from "../../base/map-values.ts";
import { LEAF_NAMES, TICK_SECONDS, type TreeShape } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants } from "../../tree/document.ts";
import { defaultOf } from "../../tree/option.ts";

// The trees that nodes are tested in.

export const LEAF_SHAPE: TreeShape = { children: [] };

export function nodeShape(
  { kind, name, options: declared }: NodeDefinition,
  children: readonly TreeShape[],
  given: Readonly<Record<string, number>> = {},
): TreeShape {
  const options = mapValues(declared, (option, key) => given[key] ?? defaultOf(option, children.length));
  return { type: name, isDecorator: kind === "decorator", options, children };
}

export function leafShapes(count: number): TreeShape[] {
  return Array<TreeShape>(count).fill(LEAF_SHAPE);
}

export function leafCountOf(trees: readonly TreeShape[]): number {
  return trees.flatMap((tree) => descendants(tree)).filter(({ type }) => type === undefined).length;
}

/** A fifth of a tick short, so that rounding to ticks and comparing plain seconds agree on when it is up. */
export function durationOf(ticks: number): number {
  return Math.max(0, Number(((ticks - 0.2) * TICK_SECONDS).toFixed(2)));
}

export function isRandom(node: NodeDefinition): boolean {
  return "weights" in node.options;
}

export function isTimed(node: NodeDefinition): boolean {
  return "seconds" in node.options;
}

/** As in `retry(times=2, sequence(a, b))`. */
export function describeShapes(trees: readonly TreeShape[]): string[] {
  let leaf = 0;
  function describe({ children, options = {}, type }: TreeShape): string {
    if (type === undefined) return LEAF_NAMES[leaf++]!;
    const numbers = Object.entries(options).flatMap(([key, value]) =>
      typeof value === "number" ? `${key}=${value}` : [],
    );
    return `${type}(${[...numbers, ...children.map(describe)].join(", ")})`;
  }
  return trees.map(describe);
}
