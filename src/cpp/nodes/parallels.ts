import { AGAIN, type BuiltInNode, type CppDefinition, define, isFinished, type Result } from "../definition.ts";
import { Thrown } from "../value.ts";
import { COUNT, needed } from "./ports.ts";

const MEMORY = { index: 0, skipped: 0, thresholds: [] as number[], results: {} as Record<number, Result> };
const PARALLEL = { kind: "composite", forgets: true, goesInOrder: true, memory: MEMORY } as const;

type Node = BuiltInNode<typeof MEMORY>;

/** Ticks the next child, unless it has finished. Returns the thresholds, of which a negative one is counted from the end. */
function tickNext(node: Node, ...ports: string[]): number[] {
  const { childCount, memory } = node;
  if (!node.isResumed) memory.thresholds = ports.map((port) => needed(node.number(port), port));
  if (memory.thresholds.some((count) => count > childCount)) throw new Thrown("it has too few children for its ports");
  const result = memory.results[memory.index] ?? node.tickChild(memory.index);
  if (result === "skipped") memory.skipped++;
  if (isFinished(result)) memory.results[memory.index] = result;
  return memory.thresholds.map((count) => (count < 0 ? Math.max(0, childCount + count + 1) : count));
}

function countOf({ memory }: Node, wanted: Result, upTo = Infinity): number {
  return Object.entries(memory.results).filter(([index, result]) => result === wanted && Number(index) <= upTo).length;
}

function finish(node: Node, result: Result): Result {
  node.resetChildren();
  Object.assign(node.memory, MEMORY);
  return result;
}

function goOn({ childCount, memory }: Node): Result | typeof AGAIN {
  if (++memory.index < childCount) return AGAIN;
  const result = memory.skipped === childCount ? "skipped" : "running";
  memory.index = memory.skipped = 0;
  return result;
}

export const Parallel = define({
  ...PARALLEL,
  ports: { success_count: { ...COUNT, default: "-1" }, failure_count: { ...COUNT, default: "1" } },
  tick(node) {
    const [successes, failures] = tickNext(node, "success_count", "failure_count") as [number, number];
    const excused = node.memory.thresholds[0]! < 0 ? node.memory.skipped : 0;
    if (countOf(node, "success") + excused >= successes) return finish(node, "success");
    const failed = countOf(node, "failure");
    return failed === failures || node.childCount - failed < successes ? finish(node, "failure") : goOn(node);
  },
});

export const ParallelAll = define({
  ...PARALLEL,
  ports: { max_failures: { ...COUNT, default: "1" } },
  tick(node) {
    const { childCount, memory } = node;
    const [failures] = tickNext(node, "max_failures") as [number];
    const finished = Object.keys(memory.results).length;
    if (memory.index < childCount - 1 || finished === 0 || finished + memory.skipped < childCount) return goOn(node);
    return finish(node, countOf(node, "failure") >= failures ? "failure" : "success");
  },
});

/** Version 3 counts afresh in each tick, and looks at a count only as it goes up. */
function parallel3(ports: NonNullable<CppDefinition["ports"]>): CppDefinition {
  return define({
    ...PARALLEL,
    staysIdle: true,
    ports,
    tick(node) {
      const [successes, failures] = tickNext(node, ...Object.keys(ports)) as [number, number?];
      const { index, results } = node.memory;
      const result = results[index];
      const count = result ? countOf(node, result, index) : 0;
      if (result === "success" && count === successes) return finish(node, result);
      const hasFailed = result === "failure" && (count === failures || count > node.childCount - successes);
      return hasFailed ? finish(node, result) : goOn(node);
    },
  });
}

export const Parallel3 = parallel3({ success_threshold: COUNT, failure_threshold: { ...COUNT, default: "1" } });
/** Up to release 3.5.1, it failed only when it could no longer succeed. */
export const EarlyParallel = parallel3({ threshold: COUNT });
