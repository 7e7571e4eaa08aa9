// The nodes of BehaviorTree.CPP 4 that behave like none of ours, for a bot that btlab's own engine plays.
import type { Agent } from "../../tree/agent.ts";
import type { LiveNode } from "../../tree/compiled-node.ts";
import { action, composite, decorator, type NodeType } from "../../tree/declare.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import type { NumberOption } from "../../tree/option.ts";
import type { Status } from "../../tree/status.ts";

/** Their names start with this, which keeps `BT::Parallel` apart from our `parallel`. */
export const CPP_PREFIX = "BT::";
const MAX_INT = 2_147_483_647;
const FOR_EVER = -1;

type Onward = "success" | "failure";

function whole(description: string, min: number, fallback?: number): NumberOption {
  return { type: "number", description, min, max: MAX_INT, whole: true, default: fallback };
}

/** A negative count is taken from the number of children: -1 is all of them. */
function childCountFor(count: number, children: number): number {
  return count < 0 ? Math.max(0, children + count + 1) : count;
}

/** Goes on in the same tick after a child that had been running, and otherwise in the next. */
function stepping(name: string, onward: Onward, keepsProgress: boolean): NodeType {
  return composite({
    name: CPP_PREFIX + name,
    keepsProgress,
    start: () => ({ index: 0 }),
    tick(children, _options, agent, place) {
      for (;;) {
        const child = children[place.index]!;
        const wasRunning = child.isRunning(agent);
        const status = child.tick(agent);
        if (status !== onward) return status;
        place.index = (place.index + 1) % children.length;
        if (place.index === 0) return onward;
        if (!wasRunning) return "running";
      }
    },
  });
}

/** Starts its child again after `again`: in the same tick if the child had been running, and otherwise in the next. */
function looping(name: string, port: string, again: Onward): NodeType {
  const { definition, serial } = decorator({
    name: CPP_PREFIX + name,
    options: { [port]: whole("how many rounds; -1 is for ever", -MAX_INT) },
    start: () => ({ rounds: 0 }),
    tick(child, options, agent, progress) {
      const isDone = (): boolean => options[port] !== FOR_EVER && progress.rounds >= options[port]!;
      while (!isDone()) {
        const wasRunning = child.isRunning(agent);
        const status = child.tick(agent);
        if (status !== again) return status;
        if (options[port] !== FOR_EVER) progress.rounds++;
        if (!wasRunning && !isDone()) return "running";
      }
      return again;
    },
  });
  return { definition: { ...definition, loops: true }, serial };
}

const countOf = (statuses: readonly Status[], wanted: Status): number =>
  statuses.filter((status) => status === wanted).length;
const allRunning = (children: readonly LiveNode[]): Status[] => children.map(() => "running");

/** A timer that was started in this tick is never up, however short it is. */
function startTimer(agent: Agent, milliseconds: number): { end: number; isNew: boolean } {
  return { end: agent.timeAfter(milliseconds / 1000), isNew: true };
}

function isUp(agent: Agent, timer: ReturnType<typeof startTimer>): boolean {
  const { end, isNew } = timer;
  timer.isNew = false;
  return !isNew && agent.hasReached(end);
}

const NODES: NodeType[] = [
  stepping("AsyncSequence", "success", false),
  stepping("AsyncFallback", "failure", false),
  stepping("SequenceWithMemory", "success", true),
  looping("Repeat", "num_cycles", "success"),
  looping("RetryUntilSuccessful", "num_attempts", "failure"),
  composite({
    name: `${CPP_PREFIX}Parallel`,
    options: {
      success_count: whole("how many children must succeed", -MAX_INT, -1),
      failure_count: whole("how many failures make it fail", -MAX_INT, 1),
    },
    start: allRunning,
    tick(children, options, agent, statuses) {
      const successes = childCountFor(options.success_count, children.length);
      const failures = childCountFor(options.failure_count, children.length);
      for (const [index, child] of children.entries()) {
        if (statuses[index] === "running") statuses[index] = child.tick(agent);
        if (countOf(statuses, "success") >= successes) return "success";
        const failed = countOf(statuses, "failure");
        if (failed === failures || children.length - failed < successes) return "failure";
      }
      return "running";
    },
  }),
  composite({
    name: `${CPP_PREFIX}ParallelAll`,
    options: { max_failures: whole("how many failures make it fail", -MAX_INT, 1) },
    start: allRunning,
    tick(children, options, agent, statuses) {
      for (const [index, child] of children.entries())
        if (statuses[index] === "running") statuses[index] = child.tick(agent);
      if (statuses.includes("running")) return "running";
      return countOf(statuses, "failure") >= childCountFor(options.max_failures, children.length)
        ? "failure"
        : "success";
    },
  }),
  composite({
    name: `${CPP_PREFIX}IfThenElse`,
    start: () => ({ branch: 0 }),
    tick(children, _options, agent, choice) {
      if (choice.branch === 0) {
        const status = children[0]!.tick(agent);
        if (status === "running") return status;
        choice.branch = status === "success" ? 1 : 2;
      }
      return children[choice.branch]?.tick(agent) ?? "failure";
    },
  }),
  composite({
    name: `${CPP_PREFIX}WhileDoElse`,
    tick([test, ...branches], _options, agent) {
      const status = test!.tick(agent);
      if (status === "running") {
        for (const branch of branches) branch.keep(agent);
        return status;
      }
      const taken = status === "success" ? 0 : 1;
      branches[1 - taken]?.halt(agent);
      return branches[taken]?.tick(agent) ?? "failure";
    },
  }),
  decorator({
    name: `${CPP_PREFIX}Timeout`,
    options: { msec: whole("how long the child may run; 0 is for ever", 0) },
    start: (_child, { msec }, agent) => startTimer(agent, msec),
    tick: (child, { msec }, agent, timer) => (msec > 0 && isUp(agent, timer) ? "failure" : child.tick(agent)),
  }),
  decorator({
    name: `${CPP_PREFIX}Delay`,
    options: { delay_msec: whole("how long to wait before the child", 0) },
    start: (_child, options, agent) => startTimer(agent, options.delay_msec),
    tick: (child, _options, agent, timer) => (isUp(agent, timer) ? child.tick(agent) : "running"),
  }),
  action({
    name: `${CPP_PREFIX}Sleep`,
    options: { msec: whole("how long to wait", 0) },
    facts: () => ({ results: ["success", "running"] }),
    start: (_context, { msec }, agent) => startTimer(agent, msec),
    tick: (_context, { msec }, agent, timer) => msec === 0 || isUp(agent, timer) || "running",
  }),
];

export const CPP_NODES: readonly NodeDefinition[] = NODES.map(({ definition }) => ({ ...definition, unlisted: true }));

/** Its nodes that behave exactly as one of ours does, with our name for each. */
export const SAME_AS_OURS: ReadonlyMap<string, string> = new Map([
  ["Sequence", "memorySequence"],
  ["Fallback", "memorySelector"],
  ["ReactiveSequence", "sequence"],
  ["ReactiveFallback", "selector"],
  ["Inverter", "not"],
  ["ForceSuccess", "succeed"],
  ["ForceFailure", "fail"],
  ["KeepRunningUntilFailure", "repeatUntilFail"],
  ["AlwaysSuccess", "Success"],
  ["AlwaysFailure", "Failure"],
]);

/** Our nodes that it lacks are written as custom nodes, whose names start with this. */
export const OUR_PREFIX = "btlab_";
/** On `<root>`, what results call the bot. */
export const NAME_ATTRIBUTE = `${OUR_PREFIX}name`;
/** Says that the leaves are that game's, and do not only share its names. */
export const GAME_ATTRIBUTE = "btlab_game";
