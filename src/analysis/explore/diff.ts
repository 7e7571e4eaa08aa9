import type { NodeDefinition } from "../../tree/definition.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { bindingsOf } from "../bindings.ts";
import { signaturesOf } from "../signature.ts";
import { describePath, type PlaceOf, type Scenario, scenarioOf } from "./counterexample.ts";
import { assumptionsOf, decide } from "./decide.ts";
import { type Next, VERBS } from "./machine.ts";
import type { Explorable } from "./model.ts";
import type { ExploreOptions, Incomplete } from "./search.ts";
import type { Turn } from "./turns.ts";

export type Difference =
  | { readonly verdict: "proved"; readonly states: number; readonly assumptions: readonly string[] }
  | { readonly verdict: "undecided"; readonly incomplete: Incomplete }
  /** There is no scenario if the first tree cannot finish that tick. */
  | { readonly verdict: "refuted"; readonly divergence: Turn; readonly scenario: Scenario | undefined };

/** Whether two trees always give the same actions and halts, in order, and the same result. */
export function diffTrees(before: Explorable, after: Explorable, options: ExploreOptions): Difference {
  const trees = [before, after];
  if (shapeOf(before) === shapeOf(after)) return { verdict: "proved", states: 0, assumptions: assumptionsOf(trees) };
  const { explorer, found, incomplete, states } = decide(trees, options, (one) => one.search());
  if (incomplete) return { verdict: "undecided", incomplete };
  if (!found) return { verdict: "proved", states, assumptions: assumptionsOf(trees, explorer) };
  const finished = explorer.finishTick(found);
  return { verdict: "refuted", divergence: found, scenario: finished && scenarioOf(finished, explorer.model) };
}

/** Trees that are written alike are the same, even where they could not be explored. */
export function shapeOf({ root, vocabulary }: Explorable): string {
  const [signatures, bindings] = [signaturesOf(root, vocabulary), bindingsOf(root, vocabulary)];
  function shape(node: ExpandedNode, parent?: NodeDefinition): unknown {
    // A subtree resets its root, which a parent that skips resets, or whose code is unknown, might not do.
    if (node.subtree)
      return parent?.skipsReset || parent?.obstacle ? [shape(node.children[0]!)] : shape(node.children[0]!);
    const definition = vocabulary.get(node.type);
    const { kind, obstacle } = definition;
    return [
      node.type,
      kind,
      bindings.get(node)?.identity ?? signatures.get(node) ?? node.options,
      obstacle && [obstacle, node.xml?.format, node.xml?.contents],
      node.children.map((child) => shape(child, definition)),
    ];
  }
  return JSON.stringify(shape(root));
}

export function describeDivergence(divergence: Turn, names: readonly string[], placeOf: PlaceOf): string[] {
  const isOneLeaf =
    new Set(divergence.moments.map(({ next }) => next.kind === "leaf" && next.leaf.signature)).size === 1;
  const deeds = divergence.moments.map(
    ({ next }, tree) =>
      `${names[tree]} ${describeDeed(next, placeOf(next.node, tree))}${isOneLeaf ? stateOf(next) : ""}`,
  );
  return describePath(divergence, placeOf, [`Then ${deeds[0]},`, `but ${deeds[1]}.`]);
}

function describeDeed(next: Next, place: string): string {
  if ("leaf" in next) return `${next.kind === "halt" ? "halts" : "ticks"} ${next.leaf.signature} (${place})`;
  return next.kind === "end" ? `ends the tick, and ${VERBS[next.status]}` : "";
}

/** For when both trees tick the same leaf, and only its state differs. */
function stateOf(next: Next): string {
  if (next.kind !== "leaf") return "";
  return next.isRunning ? " while it is running" : next.held ? ` with no reset since its ${next.held}` : " afresh";
}
