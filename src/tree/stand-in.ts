import type { NodeDefinition } from "./definition.ts";
import { nameOf, type TreeNode } from "./document.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A leaf that is known by its name alone. Whoever ticks the tree gives it a `tick`. */
export function standIn(name: string, details: Partial<NodeDefinition> = {}): NodeDefinition {
  function tick(): never {
    throw new Error(`${name} is only declared here, and cannot be ticked.`);
  }
  return { kind: "action", name, description: "", options: {}, tick, ...details };
}

/** A sentence on why the node cannot be ticked, if it cannot. */
export function obstacleOf(node: TreeNode, vocabulary: Vocabulary): string | undefined {
  const reason = !node.subtree && vocabulary.get(node.type).obstacle;
  return reason ? `${nameOf(node)} cannot be ticked here: ${reason}` : undefined;
}
