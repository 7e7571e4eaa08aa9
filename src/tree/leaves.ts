import { toTicks } from "./agent.ts";
import { defineNode, type NodeDefinition, stateless, statusOf } from "./definition.ts";
import { fraction, seconds } from "./option.ts";
import { succeedWhenUp, timed } from "./timed.ts";

/** The leaves that every host has. */
export const leaves: NodeDefinition[] = [
  defineNode("action", {
    name: "Success",
    description: "Succeeds.",
    knownAs: ["AlwaysSuccess"],
    facts: () => ({ results: ["success"] }),
    create: () => stateless(() => "success"),
  }),
  defineNode("action", {
    name: "Failure",
    description: "Fails.",
    knownAs: ["Error", "AlwaysFailure"],
    facts: () => ({ results: ["failure"] }),
    create: () => stateless(() => "failure"),
  }),
  defineNode("action", {
    name: "Wait",
    description: "Is running until the time is up, then succeeds.",
    knownAs: ["Sleep"],
    resembles: { Delay: "That then ticks a child, so put Wait before the child in a memorySequence." },
    options: { seconds: seconds("how long to wait") },
    facts: () => ({ results: ["success", "running"] }),
    create: ({ clock }, options) => timed(clock, () => toTicks(options.seconds, clock), succeedWhenUp),
  }),
  defineNode("condition", {
    name: "Chance",
    description: "Succeeds at random, drawing afresh each time it is ticked.",
    knownAs: ["Random", "Probability"],
    options: { probability: fraction("how likely it is to succeed") },
    create: (agent, { probability }) => stateless(() => statusOf(agent.random() < probability)),
  }),
  defineNode("action", {
    name: "Set",
    description: "Writes a value to the blackboard, and succeeds.",
    knownAs: ["SetBlackboard"],
    options: {
      key: { type: "name", of: "key to write", description: "where to write" },
      value: { type: "value", description: "what to write", default: true },
    },
    facts: () => ({ results: ["success"] }),
    create({ blackboard }, { key, value }) {
      const cell = blackboard.cell(key);
      return stateless(() => {
        cell.value = value;
        return "success";
      });
    },
  }),
  defineNode("condition", {
    name: "Is",
    description: "The blackboard holds this value. A key that was never written holds `false`.",
    options: {
      key: { type: "name", of: "key to read", description: "where to look" },
      value: { type: "value", description: "what to look for", default: true },
    },
    create({ blackboard }, { key, value }) {
      const cell = blackboard.cell(key);
      return stateless(() => statusOf(cell.value === value));
    },
  }),
];
