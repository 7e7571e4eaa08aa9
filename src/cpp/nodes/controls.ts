// The controls of BehaviorTree.CPP 4.10 and 3.8. A tick is one `tickExactlyOnce`.
import { AGAIN, type BuiltInNode, type CppDefinition, define, isFinished, type Result } from "../definition.ts";
import { operate } from "../operators.ts";
import { Thrown } from "../value.ts";

type Onward = "success" | "failure";
type Outcome = Result | typeof AGAIN;

const IN_ORDER = { kind: "composite", forgets: true, goesInOrder: true } as const;

/** Where a control is among its children, and how many of them were skipped. */
export interface Cursor {
  index: number;
  skipped: number;
}

export function finish(node: BuiltInNode<Cursor>, result: Result): Result {
  node.resetChildren();
  node.memory.index = node.memory.skipped = 0;
  return result;
}

/** Moves on from a child. After the last of `count`, the result is `atEnd` unless all of them were skipped. */
export function advance(node: BuiltInNode<Cursor>, result: Result, atEnd: Result, count = node.childCount): Outcome {
  const { memory } = node;
  // The count outlives a failure unless the node is reset, and every count past the last child acts alike.
  if (result === "skipped") memory.skipped = Math.min(memory.skipped, count) + 1;
  return ++memory.index < count ? AGAIN : finish(node, memory.skipped === count ? "skipped" : atEnd);
}

/** One that yields goes on in the next tick, unless the child that it leaves had been running. */
function stepping(onward: Onward, yields: boolean, stop: (node: BuiltInNode<Cursor>) => void) {
  return (node: BuiltInNode<Cursor>): Outcome => {
    const pauses = yields && node.childStatus(node.memory.index) === "idle";
    const result = node.tickChild(node.memory.index);
    if (result === onward || result === "skipped") {
      const outcome = advance(node, result, onward);
      return outcome === AGAIN && pauses && result === onward ? "running" : outcome;
    }
    if (result !== "running") stop(node);
    return result;
  };
}

function rewind(node: BuiltInNode<Cursor>): void {
  node.resetChildren();
  node.memory.index = 0;
}

function stayAtChild(node: BuiltInNode<Cursor>): void {
  node.resetChildren((child) => child >= node.memory.index);
}

export const CURSOR: Cursor = { index: 0, skipped: 0 };

const sequence = (onward: Onward, yields: boolean): CppDefinition =>
  define({ ...IN_ORDER, memory: CURSOR, tick: stepping(onward, yields, rewind) });

export const Sequence = sequence("success", false);
export const Fallback = sequence("failure", false);
export const AsyncSequence = sequence("success", true);
export const AsyncFallback = sequence("failure", true);

export const SequenceWithMemory = define({
  ...IN_ORDER,
  forgets: false,
  memory: CURSOR,
  tick(node) {
    if (node.memory.skipped > 0 && node.status() === "idle") node.memory.skipped = 0;
    return stepping("success", true, stayAtChild)(node);
  },
});

export const SequenceStar = define({
  ...IN_ORDER,
  forgets: false,
  memory: CURSOR,
  tick: stepping("success", false, stayAtChild),
  halt: rewind,
});

function reactive(onward: Onward): CppDefinition {
  return define({
    ...IN_ORDER,
    memory: { index: 0, areAllSkipped: true },
    tick(node) {
      const { memory } = node;
      const { index } = memory;
      const result = node.tickChild(index);
      if (result === "skipped") node.resetChild(index);
      else memory.areAllSkipped = false;
      if ((result === onward || result === "skipped") && ++memory.index < node.childCount) return AGAIN;
      const outcome = result === "skipped" && !memory.areAllSkipped ? onward : result;
      node.resetChildren((child) => result !== "running" || child !== index);
      Object.assign(memory, { index: 0, areAllSkipped: true });
      return outcome;
    },
  });
}

export const ReactiveSequence = reactive("success");
export const ReactiveFallback = reactive("failure");

export const IfThenElse = define({
  ...IN_ORDER,
  skipsResets: true,
  children: [2, 3],
  memory: { branch: 0 },
  tick(node) {
    const { memory } = node;
    const result = node.tickChild(memory.branch);
    if (result === "running") return result;
    if (memory.branch > 0) {
      node.resetChildren();
      memory.branch = 0;
      return result;
    }
    if (result === "skipped") throw new Thrown("its test was skipped");
    if (result === "failure" && node.childCount === 2) return result;
    memory.branch = result === "success" ? 1 : 2;
    return AGAIN;
  },
});

export const WhileDoElse = define({
  ...IN_ORDER,
  skipsResets: true,
  children: [2, 3],
  tick(node) {
    let result = node.tickChild(0);
    if (result === "running") return result;
    if (result === "skipped") {
      node.resetChildren();
      throw new Thrown("its test was skipped");
    }
    const branch = result === "success" ? 1 : 2;
    if (node.childCount === 3) node.resetChild(3 - branch);
    if (branch < node.childCount) result = node.tickChild(branch);
    if (result !== "running") node.resetChildren();
    return result;
  },
});

export const TryCatch = define({
  ...IN_ORDER,
  children: [2, Infinity],
  ports: { catch_on_halt: { type: "bool", default: "false" } },
  memory: CURSOR,
  tick(node) {
    const { memory } = node;
    const last = node.childCount - 1;
    const result = node.tickChild(memory.index);
    if (result === "running") return result;
    if (memory.index === last) {
      rewind(node);
      return "failure";
    }
    if (result !== "failure") return advance(node, result, "success", last);
    node.resetChildren();
    memory.index = last;
    return AGAIN;
  },
  halt(node) {
    const last = node.childCount - 1;
    if (node.flag("catch_on_halt") && node.memory.index < last) {
      node.resetChildren((child) => child < last);
      node.tickChild(last);
    }
    node.resetChildren();
  },
});

/** `Switch2` to `Switch6`. `op` is how the version compares the variable with a case. */
export function switches(op: string): Record<string, CppDefinition> {
  function switchOf(count: number): CppDefinition {
    const cases = Array.from({ length: count }, (_, index) => `case_${index + 1}`);
    return define({
      ...IN_ORDER,
      staysIdle: true,
      children: [count + 1, count + 1],
      ports: Object.fromEntries(["variable", ...cases].map((port) => [port, { type: "string", isOptional: true }])),
      memory: { running: -1, chosen: -1 },
      tick(node) {
        const { memory } = node;
        if (!node.isResumed) {
          const match = cases.findIndex((port) => node.holds(operate(op, node.value("variable"), node.value(port))));
          memory.chosen = match < 0 ? count : match;
          if (memory.running >= 0 && memory.running !== memory.chosen) node.resetChild(memory.running);
          memory.running = -1;
          return AGAIN;
        }
        const result = node.tickChild(memory.chosen);
        if (result === "running") memory.running = memory.chosen;
        if (isFinished(result)) node.resetChildren();
        memory.chosen = -1;
        return result;
      },
    });
  }
  return Object.fromEntries([2, 3, 4, 5, 6].map((count) => [`Switch${count}`, switchOf(count)]));
}
