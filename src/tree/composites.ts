import type { LiveNode } from "./compiled-node.ts";
import { composite } from "./declare.ts";
import type { Declaration, Facts } from "./definition.ts";
import type { WeightsOption } from "./option.ts";
import type { Status } from "./status.ts";
import { weightedOrder } from "./weighted-order.ts";

type Onward = NonNullable<Facts["onward"]>;
type Behaviour<Progress> = Pick<
  Declaration<readonly LiveNode[], Record<never, never>, Progress, Status>,
  "facts" | "onlyRoutes" | "start" | "tick"
>;

interface Position {
  index: number;
}

const weights = {
  type: "weights",
  description: "one for each child, equal by default; weight 0 is never drawn",
  default: (childCount: number) => Array.from({ length: childCount }, () => 1),
} satisfies WeightsOption;

function reactive(onward: Onward): Behaviour<undefined> {
  return {
    facts: () => ({ order: "reactive", onward }),
    onlyRoutes: true,
    tick(children, _options, agent) {
      let status: Status = onward;
      for (let index = 0; status === onward && index < children.length; index++) status = children[index]!.tick(agent);
      return status;
    },
  };
}

function memory(onward: Onward): Behaviour<Position> {
  return {
    facts: () => ({ order: "memory", onward }),
    start: () => ({ index: 0 }),
    tick(children, _options, agent, place) {
      let status = children[place.index]!.tick(agent);
      while (status === onward && ++place.index < children.length) status = children[place.index]!.tick(agent);
      return status;
    },
  };
}

function stepwise(onward: Onward): Behaviour<Position> {
  return {
    facts: () => ({ order: "stepwise", onward }),
    start: () => ({ index: 0 }),
    tick(children, _options, agent, place) {
      const status = children[place.index]!.tick(agent);
      return status === onward && ++place.index < children.length ? "running" : status;
    },
  };
}

/** Its progress is the indexes of the children that are still to finish, with the next one last. */
function shuffled(
  onward: Onward,
): Omit<Declaration<readonly LiveNode[], { weights: typeof weights }, number[], Status>, "name"> {
  return {
    options: { weights },
    facts: () => ({ order: "random", onward }),
    start: (_children, options, agent) => weightedOrder(options.weights, () => agent.random()).reverse(),
    tick(children, _options, agent, left) {
      for (; left.length > 0; left.pop()) {
        const status = children[left.at(-1)!]!.tick(agent);
        if (status !== onward) return status;
      }
      return onward;
    },
  };
}

const KEEPS_ITS_PLACE = "That also keeps its place after a failure, where ours starts again.";
const SKIPS_THE_PAUSE = "That goes straight on, in the same tick, after a child that had been running.";

export const sequence = composite({
  name: "sequence",
  description: "Ticks its children from the first, each tick, until one does not succeed.",
  knownAs: ["ReactiveSequence", "And"],
  ...reactive("success"),
});

export const selector = composite({
  name: "selector",
  description: "Ticks its children from the first, each tick, until one does not fail.",
  knownAs: ["ReactiveFallback", "Priority", "Or"],
  ...reactive("failure"),
});

export const memorySequence = composite({
  name: "memorySequence",
  description: "A sequence that resumes at its running child.",
  knownAs: ["MemSequence"],
  resembles: { SequenceWithMemory: KEEPS_ITS_PLACE, SequenceStar: KEEPS_ITS_PLACE },
  ...memory("success"),
});

export const memorySelector = composite({
  name: "memorySelector",
  description: "A selector that resumes at its running child.",
  knownAs: ["MemPriority"],
  resembles: {
    Fallback:
      "In BehaviorTree.CPP it is the same, but in textbooks it starts from its first child each tick, as selector does.",
  },
  ...memory("failure"),
});

export const stepSequence = composite({
  name: "stepSequence",
  description: "A sequence that ticks one child a tick, and is running in between.",
  resembles: { AsyncSequence: SKIPS_THE_PAUSE },
  ...stepwise("success"),
});

export const stepSelector = composite({
  name: "stepSelector",
  description: "A selector that ticks one child a tick, and is running in between.",
  resembles: { AsyncFallback: SKIPS_THE_PAUSE },
  ...stepwise("failure"),
});

export const randomSequence = composite({
  name: "randomSequence",
  description: "A memory sequence that shuffles its children each time it starts.",
  ...shuffled("success"),
});

export const randomSelector = composite({
  name: "randomSelector",
  description: "A memory selector that shuffles its children each time it starts.",
  resembles: { Lotto: "That tries only the first child that it draws." },
  ...shuffled("failure"),
});

export const parallel = composite({
  name: "parallel",
  description: "Ticks every unfinished child, then fails, succeeds or runs on, in that order of priority.",
  resembles: {
    Race: 'For that, set "successes" to 1 and "failures" to the number of children.',
    ParallelAll: "That waits for every child to finish.",
  },
  options: {
    successes: {
      type: "number",
      description: "how many children must succeed; all by default",
      min: 1,
      max: "children",
      whole: true,
      default: (childCount: number) => childCount,
    },
    failures: {
      type: "number",
      description: "how many failures make it fail; it also fails once success is out of reach",
      min: 1,
      max: "children",
      whole: true,
      default: 1,
    },
  },
  facts: () => ({ order: "parallel" }),
  start: (children) => children.map((): Status => "running"),
  tick(children, { successes, failures }, agent, statuses) {
    let succeeded = 0;
    let failed = 0;
    for (let index = 0; index < children.length; index++) {
      if (statuses[index] === "running") statuses[index] = children[index]!.tick(agent);
      if (statuses[index] === "success") succeeded++;
      if (statuses[index] === "failure") failed++;
    }
    if (failed >= Math.min(failures, children.length - successes + 1)) return "failure";
    return succeeded >= successes ? "success" : "running";
  },
});
