import type { Agent } from "./agent.ts";
import { type Behaviour, defineNode, type NodeDefinition } from "./definition.ts";
import type { WeightsOption } from "./option.ts";
import type { Status } from "./status.ts";
import { weightedOrder } from "./weighted-order.ts";

const NONE = -1;

/** `onward` is the result that moves on to the next child: success in a sequence, failure in a selector. */
function reactive(onward: Status, children: Behaviour[]): Behaviour {
  const last = children.length - 1;
  const ticks = children.map((child) => child.tick);
  let running = NONE;
  return {
    tick() {
      let index = 0;
      let status = ticks[0]!();
      while (status === onward && index < last) status = ticks[++index]!();
      if (running > index) children[running]!.halt();
      running = status === "running" ? index : NONE;
      return status;
    },
    halt() {
      children[running]!.halt();
      running = NONE;
    },
  };
}

function memory(onward: Status, children: Behaviour[]): Behaviour {
  const last = children.length - 1;
  let index = 0;
  return {
    tick() {
      let status = children[index]!.tick();
      while (status === onward && index < last) status = children[++index]!.tick();
      if (status !== "running") index = 0;
      return status;
    },
    halt() {
      children[index]!.halt();
      index = 0;
    },
  };
}

function stepwise(onward: Status, children: Behaviour[]): Behaviour {
  let index = 0;
  let running: Behaviour | undefined;
  return {
    tick() {
      const status = children[index]!.tick();
      running = status === "running" ? children[index] : undefined;
      if (running) return status;
      if (status === onward && ++index < children.length) return "running";
      index = 0;
      return status;
    },
    halt() {
      running?.halt();
      index = 0;
    },
  };
}

function shuffled(onward: Status, children: Behaviour[], weights: readonly number[], agent: Agent): Behaviour {
  let round: Behaviour | undefined;
  return {
    tick() {
      round ??= memory(
        onward,
        weightedOrder(weights, () => agent.random()).map((index) => children[index]!),
      );
      const status = round.tick();
      if (status !== "running") round = undefined;
      return status;
    },
    halt() {
      round!.halt();
      round = undefined;
    },
  };
}

function parallel(children: Behaviour[], successes: number, failures: number): Behaviour {
  const fatalFailures = Math.min(failures, children.length - successes + 1);
  const statuses = children.map((): Status => "running");
  function halt(): void {
    children.forEach((child, index) => {
      if (statuses[index] === "running") child.halt();
    });
    statuses.fill("running");
  }
  return {
    tick() {
      let succeeded = 0;
      let failed = 0;
      for (let index = 0; index < children.length; index++) {
        if (statuses[index] === "running") statuses[index] = children[index]!.tick();
        if (statuses[index] === "success") succeeded++;
        if (statuses[index] === "failure") failed++;
      }
      if (failed < fatalFailures && succeeded < successes) return "running";
      halt();
      return failed < fatalFailures ? "success" : "failure";
    },
    halt,
  };
}

const weights: WeightsOption = {
  type: "weights",
  description: "one for each child, equal by default; weight 0 is never drawn",
  default: (childCount) => Array.from({ length: childCount }, () => 1),
};

const KEEPS_ITS_PLACE = "That also keeps its place after a failure, where ours starts again.";
const SKIPS_THE_PAUSE = "That goes straight on, in the same tick, after a child that had been running.";

export const composites: NodeDefinition[] = [
  defineNode("composite", {
    name: "sequence",
    description: "Ticks its children from the first, each tick, until one does not succeed.",
    knownAs: ["ReactiveSequence", "And"],
    create: (_agent, _options, children) => reactive("success", children),
  }),
  defineNode("composite", {
    name: "selector",
    description: "Ticks its children from the first, each tick, until one does not fail.",
    knownAs: ["ReactiveFallback", "Priority", "Or"],
    create: (_agent, _options, children) => reactive("failure", children),
  }),
  defineNode("composite", {
    name: "memorySequence",
    description: "A sequence that resumes at its running child.",
    knownAs: ["MemSequence"],
    resembles: { SequenceWithMemory: KEEPS_ITS_PLACE, SequenceStar: KEEPS_ITS_PLACE },
    create: (_agent, _options, children) => memory("success", children),
  }),
  defineNode("composite", {
    name: "memorySelector",
    description: "A selector that resumes at its running child.",
    knownAs: ["MemPriority"],
    resembles: {
      Fallback:
        "In BehaviorTree.CPP it is the same, but in textbooks it starts from its first child each tick, as selector does.",
    },
    create: (_agent, _options, children) => memory("failure", children),
  }),
  defineNode("composite", {
    name: "stepSequence",
    description: "A sequence that ticks one child a tick, and is running in between.",
    resembles: { AsyncSequence: SKIPS_THE_PAUSE },
    create: (_agent, _options, children) => stepwise("success", children),
  }),
  defineNode("composite", {
    name: "stepSelector",
    description: "A selector that ticks one child a tick, and is running in between.",
    resembles: { AsyncFallback: SKIPS_THE_PAUSE },
    create: (_agent, _options, children) => stepwise("failure", children),
  }),
  defineNode("composite", {
    name: "randomSequence",
    description: "A memory sequence that shuffles its children each time it starts.",
    options: { weights },
    create: (agent, options, children) => shuffled("success", children, options.weights, agent),
  }),
  defineNode("composite", {
    name: "randomSelector",
    description: "A memory selector that shuffles its children each time it starts.",
    resembles: { Lotto: "That tries only the first child that it draws." },
    options: { weights },
    create: (agent, options, children) => shuffled("failure", children, options.weights, agent),
  }),
  defineNode("composite", {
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
    create: (_agent, { successes, failures }, children) => parallel(children, successes, failures),
  }),
];
