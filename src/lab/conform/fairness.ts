import { groupBy } from "../../base/group-by.ts";
import { memoize } from "../../base/memoize.ts";
import type { ScriptStep, Suite } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeSource } from "../../sandbox/sandboxed-nodes.ts";
import { chiSquareLimit } from "../../stats/distributions.ts";
import { factsOf, type NodeDefinition } from "../../tree/definition.ts";
import { type Aspect, parseOutcome } from "./judge.ts";
import { leafShapes, nodeShape } from "./shapes.ts";

// Whether a random composite draws every order equally often, and afresh for every run.

/** For each of about ten tests, the chance that a fair node fails it. */
export const FALSE_ALARM_RATE = 1e-6;

interface Sampling {
  /** As in "when it is new". */
  readonly when: string;
  readonly children: number;
  readonly runs: number;
  readonly ending: "all" | "first" | "halt" | "new";
  readonly aspect: Aspect;
}

const SAMPLINGS: readonly Sampling[] = [
  { when: "when every child is tried", children: 2, runs: 300, ending: "all", aspect: "results" },
  { when: "when every child is tried", children: 4, runs: 4000, ending: "all", aspect: "results" },
  { when: "when its first child settles it", children: 7, runs: 700, ending: "first", aspect: "results" },
  { when: "in a new node's first run", children: 3, runs: 300, ending: "new", aspect: "results" },
  { when: "when each run is halted", children: 3, runs: 300, ending: "halt", aspect: "halting" },
];

const suitesOf = memoize((node: NodeDefinition) =>
  SAMPLINGS.map(({ children, ending, runs }): Suite[] => {
    const [onward, settling] = factsOf(node, {}).onward === "success" ? "SF" : "FS";
    const results = { all: onward!, new: onward!, first: settling!, halt: "R" }[ending].repeat(children);
    const runAt = (tick: number): ScriptStep[] =>
      (ending === "halt" ? [results, ""] : [results]).map((one) => [0, tick, one]);
    const all = Array.from({ length: runs }, (_, run) => runAt(ending === "new" ? 0 : run));
    return [{ trees: [nodeShape(node, leafShapes(children))], scripts: ending === "new" ? all : [all.flat()] }];
  }),
);

/** For each aspect, how the draws are unfair, in words. */
export async function unfairnessOf(
  source: NodeSource,
  node: NodeDefinition,
  seed: number,
): Promise<Partial<Record<Aspect, string[]>>> {
  const found: Partial<Record<Aspect, string[]>> = {};
  for (const [index, sampling] of SAMPLINGS.entries()) {
    const { fault, traces } = await source.drive(suitesOf(node)[index]!, seed + index, node.name);
    const orders = traces.flat().flatMap((step) => parseOutcome(step).ticked || []);
    const lines = fault === undefined ? biasIn(orders, sampling) : [fault];
    if (lines) found[sampling.aspect] ??= lines;
  }
  return found;
}

function biasIn(orders: readonly string[], { children, ending, when }: Sampling): string[] | undefined {
  const isWhole = ending === "all" || ending === "new";
  const kinds = isWhole ? Array.from({ length: children }, (_, index) => index + 1).reduce((a, b) => a * b) : children;
  const what = isWhole ? "order" : "first child";
  const start = `With ${children} children, ${when},`;

  const uneven = unevenness(orders, kinds);
  if (uneven)
    return [
      `${start} ${uneven.distinct < kinds ? `only ${uneven.distinct} of the ${kinds} choices of ${what} came up` : `one ${what} came up more than another`}.`,
      `The commonest, ${uneven.commonest.split("").join(" ")}, came up in ${uneven.count} of ${orders.length} runs, where about ${Math.round(orders.length / kinds)} would be fair.`,
      "Rule: every order is equally likely.",
    ];
  // If runs are independent, each is also a fair shuffle of the one before.
  const moves = orders.slice(1).map((order, run) => {
    const before = orders[run]!;
    return isWhole
      ? Array.from(order, (name) => before.indexOf(name)).join()
      : String((order.charCodeAt(0) - before.charCodeAt(0) + children) % children);
  });
  if (!unevenness(moves, kinds)) return undefined;
  return [
    `${start} the ${what} of one run depends on that of the run before.`,
    "Rule: each run draws its order afresh.",
  ];
}

/** Nothing, unless Pearson's test shows that these kinds are not equally likely. */
function unevenness(
  draws: readonly string[],
  kinds: number,
): { commonest: string; count: number; distinct: number } | undefined {
  const groups = [...groupBy(draws, (draw) => draw).values()].toSorted((a, b) => b.length - a.length);
  const statistic = groups.reduce((sum, { length }) => sum + (length * length * kinds) / draws.length, -draws.length);
  if (draws.length === 0 || statistic < chiSquareLimit(kinds - 1, FALSE_ALARM_RATE)) return undefined;
  return { commonest: groups[0]![0]!, count: groups[0]!.length, distinct: groups.length };
}
