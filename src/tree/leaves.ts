import type { Agent } from "./agent.ts";
import { isSameValue } from "./blackboard.ts";
import { action, condition } from "./declare.ts";
import { fraction, number, seconds } from "./option.ts";

export const Success = action({
  name: "Success",
  description: "Succeeds.",
  knownAs: ["AlwaysSuccess"],
  facts: () => ({ results: ["success"] }),
  tick: () => true,
});

export const Failure = action({
  name: "Failure",
  description: "Fails.",
  knownAs: ["Error", "AlwaysFailure"],
  facts: () => ({ results: ["failure"] }),
  tick: () => false,
});

export const Wait = action({
  name: "Wait",
  description: "Is running until the time is up, then succeeds.",
  knownAs: ["Sleep"],
  resembles: { Delay: "That then ticks a child, so put Wait before the child in a memorySequence." },
  options: { seconds: seconds("how long to wait") },
  facts: () => ({ results: ["success", "running"] }),
  start: (_context, options, agent) => agent.timeAfter(options.seconds),
  tick: (_context, _options, agent, end) => agent.hasReached(end) || "running",
});

export const Chance = condition({
  name: "Chance",
  description: "Succeeds at random, drawing afresh each time it is ticked.",
  knownAs: ["Random", "Probability"],
  options: { probability: fraction("how likely it is to succeed") },
  tick: (_context, { probability }, agent) => agent.random() < probability,
});

export const Set = action({
  name: "Set",
  description: "Writes a value to the blackboard, and succeeds.",
  knownAs: ["SetBlackboard"],
  options: {
    key: { type: "name", of: "key to write", description: "where to write" },
    value: { type: "value", description: "what to write", default: true },
  },
  facts: () => ({ results: ["success"] }),
  tick: (_context, { key, value }, agent) => agent.blackboard.setByKey(key, value),
});

export const Is = condition({
  name: "Is",
  description: "The blackboard holds this value. A key that was never written holds `false`.",
  options: {
    key: { type: "name", of: "key to read", description: "where to look" },
    value: { type: "value", description: "what to look for", default: true },
  },
  tick: (_context, { key, value }, agent) => isSameValue(agent.blackboard.getByKey(key), value),
});

const amount = number("how much", -1e9, 1e9, 1);

/** A key that holds no number counts as 0. */
function numberAt({ blackboard }: Agent, key: string): number {
  const value = blackboard.getByKey(key);
  return typeof value === "number" ? value : 0;
}

export const Add = action({
  name: "Add",
  description: "Adds to a number on the blackboard, and succeeds. A key that holds no number counts as 0.",
  knownAs: ["Increment"],
  options: { key: { type: "name", of: "key to write", description: "where to write" }, amount },
  facts: () => ({ results: ["success"] }),
  tick: (_context, options, agent) =>
    agent.blackboard.setByKey(options.key, numberAt(agent, options.key) + options.amount),
});

export const AtLeast = condition({
  name: "AtLeast",
  description: "A number on the blackboard is at least this much.",
  options: { key: { type: "name", of: "key to read", description: "where to look" }, amount },
  tick: (_context, options, agent) => numberAt(agent, options.key) >= options.amount,
});
