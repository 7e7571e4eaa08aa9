// The controls and decorators of Nav2, in Humble, Jazzy and Rolling.
import {
  AGAIN,
  ANY_AMOUNT,
  type BuiltInNode,
  type CppDefinition,
  define,
  isFinished,
  type PortDeclaration,
  type Result,
  type Timer,
} from "../definition.ts";
import { withValue } from "../entry.ts";
import { int, Thrown } from "../value.ts";
import { advance, CURSOR, finish } from "./controls.ts";
import { DECORATOR } from "./decorators.ts";
import { COUNT, countRound, hasRoundsLeft, needed, type Rounds } from "./ports.ts";

const OTHER: PortDeclaration = { type: "other", isOptional: true };

/** Humble reads its ports once, and takes a negative number of retries for a huge one. Later releases ignore such a number. */
export function recoveryNode(isHumble: boolean): CppDefinition {
  type Memory = Rounds & { child: number };
  function halt(node: BuiltInNode<Memory>): void {
    node.resetChildren();
    node.setStatus("idle");
    node.memory.count = node.memory.child = 0;
  }
  return define<Memory>({
    kind: "composite",
    children: [2, 2],
    ports: { number_of_retries: { ...COUNT, default: "1", isReadOnce: isHumble } },
    memory: { child: 0, count: 0, limit: 1 },
    tick(node) {
      const { memory } = node;
      if (!node.isResumed) {
        const limit = node.amount("number_of_retries") ?? memory.limit;
        if (limit === ANY_AMOUNT || limit >= 0) memory.limit = limit;
        else if (isHumble) memory.limit = -1;
        if (memory.limit === ANY_AMOUNT || memory.limit < 0 || memory.count <= memory.limit) return AGAIN;
        halt(node);
        return "failure";
      }
      const { child } = memory;
      const result = node.tickChild(child);
      if (result === "running") return result;
      if (child === 0 ? result !== "failure" || !hasRoundsLeft(node) : result === "failure") {
        halt(node);
        return result;
      }
      node.resetChild(child);
      memory.child = 1 - child;
      if (result === "success") countRound(memory);
      return result === "skipped" ? "failure" : AGAIN;
    },
    halt,
  });
}

export const PipelineSequence = define({
  kind: "composite",
  forgets: true,
  goesInOrder: true,
  skipsResets: true,
  staysIdle: true,
  memory: { ...CURSOR, furthest: 0 },
  tick(node) {
    const { memory } = node;
    const result = node.tickChild(memory.index);
    if (result === "running" && memory.index >= memory.furthest) {
      Object.assign(memory, CURSOR, { furthest: memory.index });
      return result;
    }
    const outcome = result === "failure" ? finish(node, result) : advance(node, result, "success");
    if (outcome !== AGAIN) memory.furthest = 0;
    return outcome;
  },
});

/** Only Rolling has the port. Without it, the last child ends the round with failure, even if that child succeeded. */
export function roundRobin(hasPort: boolean): CppDefinition {
  const memory = { ...CURSOR, failed: 0 };
  function halt(node: BuiltInNode<typeof memory>): void {
    node.resetChildren();
    node.setStatus("idle");
    Object.assign(node.memory, memory);
  }
  return define({
    kind: "composite",
    ports: hasPort ? { wrap_around: { type: "bool", default: "false", isReadOnce: true } } : {},
    memory,
    tick(node) {
      const { childCount, memory: own } = node;
      const result = node.tickChild(own.index);
      if (result === "running") {
        own.skipped = 0;
        return result;
      }
      own.index = (own.index + 1) % childCount;
      const goesOn = own.index > 0 || !hasPort || node.flag("wrap_around");
      if (result === "success" && goesOn) {
        node.resetChildren();
        own.failed = own.skipped = 0;
        return result;
      }
      own[result === "skipped" ? "skipped" : "failed"]++;
      if (goesOn && own.failed + own.skipped < childCount) return AGAIN;
      const outcome = own.skipped === childCount ? "skipped" : "failure";
      halt(node);
      return outcome;
    },
    halt,
  });
}

export const NonblockingSequence = define({
  kind: "composite",
  forgets: true,
  goesInOrder: true,
  skipsResets: true,
  staysIdle: true,
  memory: { index: 0, isAnyRunning: false },
  tick(node) {
    const { memory } = node;
    const result = node.tickChild(memory.index);
    if (result === "skipped") throw new Thrown("a child of it was skipped");
    memory.isAnyRunning ||= result === "running";
    if (result !== "failure" && ++memory.index < node.childCount) return AGAIN;
    const outcome = result !== "failure" && memory.isAnyRunning ? "running" : result;
    if (outcome !== "running") node.resetChildren();
    Object.assign(memory, { index: 0, isAnyRunning: false });
    return outcome;
  },
});

const POSITION = "current_child_idx";

export const PersistentSequence = define({
  kind: "composite",
  forgets: true,
  goesInOrder: true,
  ports: { [POSITION]: { type: "int", direction: "both", samples: [0, 1, 2, 3, 4, 5] } },
  memory: { index: 0 },
  tick(node) {
    const { blackboard, memory } = node;
    const key = node.key(POSITION);
    function moveTo(index: number): void {
      memory.index = index;
      if (key !== undefined) blackboard.write(key, withValue(4, blackboard.target(key), int(index)));
    }
    if (!node.isResumed) memory.index = needed(node.number(POSITION), POSITION);
    if (memory.index < 0) throw new Thrown(`its ${POSITION} is negative`);
    const result = memory.index < node.childCount ? node.tickChild(memory.index) : undefined;
    if (result === "running") return result;
    if (result && result !== "failure") {
      moveTo(memory.index + 1);
      return AGAIN;
    }
    node.resetChildren();
    moveTo(0);
    return result ?? "success";
  },
});

/** Each state is the place of the child that it ticks. */
const [RESUMED, PAUSED, PAUSING, RESUMING] = [0, 1, 2, 3];

export const PauseResumeController = define({
  kind: "composite",
  forgets: true,
  goesInOrder: true,
  skipsResets: true,
  asks: true,
  takesOtherPorts: true,
  children: [1, 4],
  memory: { state: RESUMED },
  tick(node) {
    const { memory } = node;
    if (node.ask(memory.state === PAUSED ? "is asked to resume" : "is asked to pause")) {
      node.resetChildren();
      memory.state = memory.state === PAUSED ? RESUMING : PAUSING;
    }
    const result = memory.state < node.childCount ? node.tickChild(memory.state) : "success";
    if (result === "running" || result === "failure") return result;
    if (memory.state === RESUMED) return "success";
    memory.state = memory.state === RESUMING ? RESUMED : PAUSED;
    return "running";
  },
});

/** A gate ticks its child when it is fresh, while the child runs, or when it is due. Otherwise it is running. */
function gate<Memory>(isDue: (node: BuiltInNode<Memory>) => boolean, tickChild: (node: BuiltInNode<Memory>) => Result) {
  return (node: BuiltInNode<Memory>): Result | typeof AGAIN => {
    if (node.isResumed) return tickChild(node);
    return node.status() === "idle" || node.childStatus() === "running" || isDue(node) ? AGAIN : "running";
  };
}

export function rateController(isHumble: boolean): CppDefinition {
  type Node = BuiltInNode<{ period?: number | typeof ANY_AMOUNT; timer?: Timer }>;
  function restart(node: Node): void {
    const hz = node.memory.period === undefined ? (node.amount("hz") ?? 1) : undefined;
    node.memory.period ??= hz === ANY_AMOUNT ? hz : Math.min(1 / hz!, Number.MAX_VALUE);
    node.memory.timer = node.startTimer(node.memory.period, true);
  }
  function tickChild(node: Node): Result {
    if (!node.memory.timer) restart(node);
    const result = node.tickChild();
    if (result === "success") restart(node);
    return result;
  }
  return define<Node["memory"]>({
    ...DECORATOR,
    ports: { hz: { type: "double", default: "10", isReadOnce: isHumble, samples: [10] } },
    memory: {},
    tick: gate((node) => node.isUp(node.memory.timer!), tickChild),
  });
}

const WORLD_GATE = { ...DECORATOR, asks: true, takesOtherPorts: true } as const;
const tickIfDue = gate<unknown>(
  (node) => node.ask("is due"),
  (node) => node.tickChild(),
);

export const SpeedController = define({ ...WORLD_GATE, tick: tickIfDue });
export const GoalUpdatedController = define({ ...WORLD_GATE, tick: tickIfDue });

export const DistanceController = define({
  ...WORLD_GATE,
  tick(node) {
    if (!node.isResumed && !node.ask("has a pose")) return "failure";
    const result = tickIfDue(node);
    return result === "success" && !node.ask("has a pose") ? "failure" : result;
  },
});

export const PathLongerOnApproach = define({
  ...WORLD_GATE,
  forgets: false,
  memory: { hasOldPath: false },
  tick(node) {
    if (node.memory.hasOldPath && node.ask("finds the path longer")) return node.tickChild();
    node.memory.hasOldPath = true;
    return "success";
  },
});

export const GoalUpdater = define({
  ...WORLD_GATE,
  staysIdle: true,
  ports: { output_goal: { ...OTHER, direction: "out" }, output_goals: { ...OTHER, direction: "out" } },
  tick: (node) => node.tickChild(),
});

export const SingleTrigger = define({
  ...DECORATOR,
  memory: { isSpent: false },
  tick(node) {
    if (node.memory.isSpent) return "failure";
    const result = node.tickChild();
    node.memory.isSpent = isFinished(result);
    return result;
  },
});
