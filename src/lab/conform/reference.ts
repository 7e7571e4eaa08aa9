import { number } from "../../tree/option.ts";
import { memoize } from "../../base/memoize.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import {
  drive,
  LEAF_NAMES,
  type Log,
  seededRandom,
  type Suite,
  TICK_SECONDS,
} from "../../sandbox/guest/drive-nodes.ts";
import type { OwnNode, OwnNodes } from "../../sandbox/guest/node-contract.ts";
import type { Observer } from "../../tree/agent.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { action } from "../../tree/declare.ts";
import type { TreeNode } from "../../tree/document.ts";
import { expand } from "../../tree/expand.ts";
import type { Options } from "../../tree/option.ts";
import type { Status } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";

// What btlab's own engine does in a suite. It is driven through the same contract as anyone else's.

const LEAF = action({
  name: "Leaf",
  options: { index: number("which", 0, LEAF_NAMES.length) },
  tick: (leaves: Required<OwnNode>[], { index }) => leaves[index]!.tick() as Status,
  halt: (leaves, { index }) => void leaves[index]!.halt(),
});
const vocabulary = coreVocabulary.with([LEAF.definition]);

/** With an observer, the engine runs each node's own code. Without one, it takes its shortcuts. */
export function engineAdapter(observer?: Observer): OwnNodes {
  const trees = new Map<string, Tree>();
  let leaves: Required<OwnNode>[] = [];
  const makers = REPLACEABLE_NODES.map(({ name }) => [
    name,
    (children: unknown, options: Options): TreeNode => ({
      type: name,
      options,
      children: [children].flat() as TreeNode[],
    }),
  ]);
  return {
    ...(Object.fromEntries(makers) as object),
    leaf: (node): TreeNode => ({ type: "Leaf", options: { index: leaves.push(node) - 1 }, children: [] }),
    root(tree, host) {
      const key = JSON.stringify(tree);
      if (!trees.has(key))
        trees.set(key, new Tree(expand({ tree: tree as TreeNode, params: {}, subtrees: {} }, vocabulary), vocabulary));
      const agent = trees.get(key)!.createAgent(leaves, { observer, random: host.random, tickSeconds: TICK_SECONDS });
      leaves = [];
      return { tick: () => agent.tickAt(host.seconds), halt: () => agent.halt() };
    },
  };
}

export interface Expected {
  readonly trace: readonly string[];
  /** The first step in which a composite or decorator is halted. What follows it rests on halting. */
  readonly firstHalt: number;
}

let driving: { log: Log; firstHalts: number[] };
const reference = engineAdapter({
  halted({ children }) {
    const { firstHalts, log } = driving;
    if (children.length > 0) firstHalts[log.traces.length - 1] ??= log.traces.at(-1)!.length;
  },
});

/** For each script of the suites. */
export const expectedOf = memoize((suites: readonly Suite[]): Expected[] => {
  const { firstHalts, log } = (driving = { log: { traces: [] as string[][] }, firstHalts: [] as number[] });
  drive(reference, suites, seededRandom(0), log).next();
  return suites
    .flatMap(({ scripts }) => scripts)
    .map((script, index) => {
      // Halting a node that is not running changes nothing here, but a mistake could show after it.
      const told = script.findIndex(([, , results]) => results === "");
      return {
        trace: log.traces[index]!,
        firstHalt: Math.min(firstHalts[index] ?? Infinity, told < 0 ? Infinity : told),
      };
    });
});
