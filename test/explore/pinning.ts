import { reachOf } from "../../src/analysis/explore/reach.ts";
import { CannotTick } from "../../src/lab/spec/script.ts";
import { trace } from "../../src/lab/spec/trace.ts";
import { OPTIONS } from "./changes.ts";

export function linesOf(tree, { script, draws, ticks }) {
  const traced = trace(tree, { script, draws, seed: 0, exact: true }, OPTIONS.tickSeconds);
  try {
    return Array.from({ length: ticks }, () => traced.next().value.line).join("\n");
  } catch (error) {
    if (error instanceof CannotTick) return error.message;
    throw error;
  }
}

/** Returns a function that says whether the tree's pinned spec fails on another tree. */
export function catcherFor(tree) {
  const cases = reachOf(tree, OPTIONS)
    .scenarios()
    .map((scenario) => [scenario, linesOf(tree, scenario)]);
  return (other) => cases.some(([scenario, expected]) => linesOf(other, scenario) !== expected);
}
