import type { Agent } from "./agent.ts";
import type { CompiledNode } from "./compiled-node.ts";
import { factsOf, type NodeDefinition } from "./definition.ts";
import { type ExpandedNode, withoutSubtrees } from "./expand.ts";
import type { Options } from "./option.ts";
import type { Status } from "./status.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Where to go after a result: to a child by its index, or to the end with a result. */
type Jumps = Record<"success" | "failure", number>;

const END: Jumps = { success: -1, failure: -2 };

/**
 * One composite that does the work of a node such as `sequence`, and of all such nodes directly below it. Its children
 * are the other nodes that those lead to. That saves a call for each of them, which is about half of a tick.
 */
export function jumpTable(
  root: ExpandedNode,
  vocabulary: Vocabulary,
): { definition: NodeDefinition; options: Options; children: ExpandedNode[] } {
  // They are gathered from the last to the first, so that a jump's target is known when the jump is written.
  const children: ExpandedNode[] = [];
  const jumps: Jumps[] = [];

  /** Returns the index of the first child that the node ticks. */
  function gather(written: ExpandedNode, next: Jumps): number {
    const node = withoutSubtrees(written);
    const definition = vocabulary.get(node.type);
    if (!definition.onlyRoutes) {
      jumps.push(next);
      return children.push(node) - 1;
    }
    const { after, onward } = factsOf(definition, node.options);
    if (after)
      return gather(node.children[0]!, {
        success: next[after.success[0] as "success"],
        failure: next[after.failure[0] as "success"],
      });
    return node.children.reduceRight((target, child) => gather(child, { ...next, [onward!]: target }), next[onward!]);
  }
  gather(root, END);

  const last = children.length - 1;
  const [afterSuccess, afterFailure] = (["success", "failure"] as const).map((result) =>
    jumps.map((next) => (next[result] < 0 ? next[result] : last - next[result])).reverse(),
  );
  const options = { afterSuccess: afterSuccess!, afterFailure: afterFailure! };
  return { definition: TABLE, options, children: children.reverse() };
}

function tick(
  children: readonly CompiledNode[],
  { afterSuccess, afterFailure }: Record<string, number[]>,
  agent: Agent,
): Status {
  for (let index = 0; ;) {
    const child = children[index]!;
    let hasSucceeded: boolean;
    if (child.isTest) hasSucceeded = child.holds(agent);
    else {
      const status = child.tick(agent);
      if (status === "running") return status;
      hasSucceeded = status === "success";
    }
    const next = (hasSucceeded ? afterSuccess : afterFailure)![index]!;
    if (next < 0) return next === END.success ? "success" : "failure";
    // A running child that is jumped over is halted now, when its own parent would have done it.
    if (agent.unvisitedCount > 0) while (++index < next) children[index]!.halt(agent);
    index = next;
  }
}

const TABLE = {
  kind: "composite",
  name: "",
  description: "",
  options: {},
  onlyRoutes: true,
  tick,
} as unknown as NodeDefinition;
