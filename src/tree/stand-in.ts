import type { NodeDefinition } from "./definition.ts";

/** A leaf that is known by its name alone. Whoever ticks the tree gives it a `tick`. */
export function standIn(name: string, details: Partial<NodeDefinition> = {}): NodeDefinition {
  function tick(): never {
    throw new Error(`${name} is only declared here, and cannot be ticked.`);
  }
  return { kind: "action", name, description: "", options: {}, tick, ...details };
}
