// The decorators of BehaviorTree.CPP 4.10 and 3.8. Each has a finished child reset for it when its own tick ends.
import {
  AGAIN,
  type BuiltInNode,
  type CppDefinition,
  define,
  isFinished,
  type Result,
  type Timer,
} from "../definition.ts";
import { withValue } from "../entry.ts";
import { operate } from "../operators.ts";
import { isConstant, isText, parse, type Type } from "../value.ts";
import { COUNT, countRound, hasRoundsLeft, MILLISECONDS, needed, type Rounds, secondsIn, statusIn } from "./ports.ts";

export const DECORATOR = { kind: "decorator", forgets: true, goesInOrder: true } as const;

function mapping(results: Partial<Record<Result, Result>>): CppDefinition {
  return define({
    ...DECORATOR,
    tick(node) {
      const result = node.tickChild();
      return results[result] ?? result;
    },
  });
}

export const Inverter = mapping({ success: "failure", failure: "success" });
export const ForceSuccess = mapping({ failure: "success" });
export const ForceFailure = mapping({ success: "failure" });
export const KeepRunningUntilFailure = mapping({ success: "running", skipped: "running" });

function startIfIdle(node: BuiltInNode<unknown>): void {
  if (node.status() === "idle") node.setStatus("running");
}

export const SubTree = define({
  ...DECORATOR,
  staysIdle: true,
  tick(node) {
    if (node.isResumed) return node.tickChild();
    startIfIdle(node);
    return AGAIN;
  },
});

/** Starts its child again after `again`. Version 4 waits for the next tick, unless the child had been running. */
function looping(port: string, again: Result, yields: boolean): CppDefinition {
  return define<Rounds>({
    kind: "decorator",
    forgets: true,
    ports: { [port]: COUNT },
    memory: { count: 0, limit: 0 },
    tick(node) {
      const { memory } = node;
      function finish(result: Result): Result {
        memory.count = memory.limit = 0;
        return result;
      }
      if (!node.isResumed) {
        memory.limit = needed(node.amount(port), port);
        return hasRoundsLeft(node) ? AGAIN : finish(again);
      }
      const pauses = yields && node.childStatus() === "idle";
      const result = node.tickChild();
      if (result === "running") return result;
      node.resetChild();
      if (result !== again) return result === "skipped" ? result : finish(result);
      countRound(memory);
      if (yields && again === "failure") memory.limit = node.amount(port) ?? memory.limit;
      return hasRoundsLeft(node) ? (pauses ? "running" : AGAIN) : finish(again);
    },
  });
}

export const Repeat = looping("num_cycles", "success", true);
export const RetryUntilSuccessful = looping("num_attempts", "failure", true);
export const Repeat3 = looping("num_cycles", "success", false);
export const RetryUntilSuccessful3 = looping("num_attempts", "failure", false);

interface Countdown {
  isStarted?: boolean;
  timer?: Timer;
  hasCutChildOff?: boolean;
}

/** A timer that runs out while the child is not running has no effect, then or later. */
function watchTimer(node: BuiltInNode<Countdown>): void {
  const { memory } = node;
  if (!memory.timer || !node.isUp(memory.timer)) return;
  memory.timer = undefined;
  memory.hasCutChildOff = node.childStatus() === "running" || undefined;
}

function clear(memory: Countdown): void {
  memory.isStarted = memory.timer = memory.hasCutChildOff = undefined;
}

export const Timeout = define<Countdown>({
  ...DECORATOR,
  ports: { msec: MILLISECONDS },
  memory: {},
  tick(node) {
    const { memory } = node;
    if (!node.isResumed) {
      const seconds = secondsIn(node, "msec");
      if (!memory.isStarted && seconds !== 0) memory.timer = node.startTimer(seconds);
      memory.isStarted = true;
      watchTimer(node);
      if (!memory.hasCutChildOff) return AGAIN;
      node.resetChild();
    }
    const result = memory.hasCutChildOff ? "failure" : node.tickChild();
    if (isFinished(result)) clear(memory);
    return result;
  },
});

/** A halt does not stop version 3's timer. */
export const Timeout3 = define<Countdown>({
  ...(Timeout as CppDefinition<Countdown>),
  forgets: false,
  memory: {},
  halt(node) {
    watchTimer(node);
    node.resetChild();
  },
});

export const Delay = define<{ timer?: Timer; isOver?: boolean }>({
  ...DECORATOR,
  staysIdle: true,
  ports: { delay_msec: MILLISECONDS },
  memory: {},
  tick(node) {
    const { memory } = node;
    if (!node.isResumed) {
      const seconds = secondsIn(node, "delay_msec");
      if (!memory.isOver && !node.isUp((memory.timer ??= node.startTimer(seconds)))) return "running";
      Object.assign(memory, { timer: undefined, isOver: true });
      return AGAIN;
    }
    const result = node.tickChild();
    if (isFinished(result)) memory.isOver = undefined;
    return result;
  },
});

export const RunOnce = define<{ result?: Result }>({
  ...DECORATOR,
  forgets: false,
  ports: { then_skip: { type: "bool", default: "true" } },
  memory: {},
  tick(node) {
    if (node.memory.result) return node.flag("then_skip") === false ? node.memory.result : "skipped";
    const result = node.tickChild();
    if (isFinished(result)) node.memory.result = result;
    return result;
  },
});

export const Precondition = define({
  ...DECORATOR,
  forgets: false,
  staysIdle: true,
  ports: { if: { type: "script" }, else: { type: "status", default: "FAILURE" } },
  memory: { isStarted: false },
  tick(node) {
    const { memory } = node;
    if (!memory.isStarted) {
      memory.isStarted = node.holds(node.run("if"));
      return memory.isStarted ? AGAIN : needed(statusIn(node, "else"), "else");
    }
    const result = node.tickChild();
    memory.isStarted = !isFinished(result);
    return result;
  },
});

/** `op` is how it compares its two values. */
export function blackboardCheck(op: string): CppDefinition {
  const value = { type: "any", isOptional: true } as const;
  return define({
    ...DECORATOR,
    ports: { value_A: value, value_B: value, return_on_mismatch: { type: "status", isOptional: true } },
    tick(node) {
      if (node.holds(operate(op, node.value("value_A"), node.value("value_B")))) return node.tickChild();
      node.resetChild();
      return statusIn(node, "return_on_mismatch") ?? "failure";
    },
  });
}

/** Only a queue that is text can be followed. Of any other, the world says when it is empty. */
export function loop(type: Type): CppDefinition {
  function takeItem(node: BuiltInNode<{ items?: string[] }>): boolean {
    const { blackboard, memory } = node;
    const queue = node.value("queue");
    if (!memory.items && !(queue && isConstant(queue) && isText(queue))) return node.ask("has another item");
    const item = (memory.items ??= node.text("queue")!.match(/[^;]*;|[^;]+/g) ?? []).shift();
    const key = node.key("value");
    if (item !== undefined && key !== undefined)
      blackboard.write(key, withValue(4, blackboard.target(key), parse(type, item.replace(";", ""))));
    return item !== undefined;
  }
  return define<{ items?: string[]; isChildRunning?: boolean }>({
    ...DECORATOR,
    staysIdle: true,
    asks: true,
    ports: {
      queue: { type: "any" },
      if_empty: { type: "status", default: "SUCCESS" },
      value: { type, direction: "out", isOptional: true },
    },
    memory: {},
    tick(node) {
      if (!node.memory.isChildRunning && !takeItem(node)) return needed(statusIn(node, "if_empty"), "if_empty");
      startIfIdle(node);
      const result = node.tickChild();
      node.memory.isChildRunning = result === "running" || undefined;
      return result === "failure" ? result : "running";
    },
  });
}
