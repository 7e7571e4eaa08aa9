import { type ExpandedNode, withoutSubtrees } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { factsAbout } from "./flow.ts";

interface Guard {
  readonly node: ExpandedNode;
  readonly measure: string;
  readonly limit: number;
}

export interface Shadow {
  /** A guard that holds only when `wider`, in an earlier branch, holds too. */
  readonly narrower: ExpandedNode;
  readonly wider: ExpandedNode;
}

/** The branches of a selector that come after one with a strictly wider guard. */
export function findShadows(selector: ExpandedNode, vocabulary: Vocabulary): Shadow[] {
  const widest = new Map<string, Guard>();
  const shadows: Shadow[] = [];
  for (const branch of selector.children) {
    const body = withoutSubtrees(branch);
    const steps = factsAbout(body, vocabulary).onward === "success" ? body.children.map(withoutSubtrees) : [body];
    const guard = guardOf(steps[0]!, vocabulary);
    if (!guard) continue;
    const earlier = widest.get(guard.measure);
    if (earlier && earlier.limit > guard.limit) shadows.push({ narrower: guard.node, wider: earlier.node });
    else if (!steps.slice(1).some((step) => isTest(step, vocabulary))) widest.set(guard.measure, guard);
  }
  return shadows;
}

function guardOf(node: ExpandedNode, vocabulary: Vocabulary): Guard | undefined {
  const { isNegated, when = {} } = factsAbout(node, vocabulary);
  const [first] = vocabulary.get(node.type).kind === "condition" && !isNegated ? Object.entries(when) : [];
  return first && { node, measure: first[0], limit: first[1] };
}

/** A condition, or a decorator that may fail although its child would succeed. */
function isTest(node: ExpandedNode, vocabulary: Vocabulary): boolean {
  const { kind } = vocabulary.get(node.type);
  const { after } = factsAbout(node, vocabulary);
  return (
    kind === "condition" ||
    (kind === "decorator" && (!after || [...after.success, ...after.nothing].includes("failure")))
  );
}
