import { descendants } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { obstacleOf } from "../../tree/stand-in.ts";
import { signaturesOf } from "../signature.ts";
import { type Next, VERBS } from "./machine.ts";
import type { Explorable } from "./model.ts";
import { type ExploreOptions, Explorer, type Shortfall } from "./search.ts";
import { type PlaceOf, type Scenario, scenarioOf, tellStory } from "./story.ts";
import type { Turn } from "./turns.ts";

export type Difference =
  | { readonly verdict: "proved"; readonly situations: number }
  | { readonly verdict: "undecided"; readonly shortfall: Shortfall }
  /** There is no scenario if the first tree cannot finish that tick. */
  | { readonly verdict: "refuted"; readonly parting: Turn; readonly scenario: Scenario | undefined };

/** Whether two trees always give the same actions and halts, in order, and the same result. */
export function diffTrees(before: Explorable, after: Explorable, options: ExploreOptions): Difference {
  if (shapeOf(before) === shapeOf(after)) return { verdict: "proved", situations: 0 };
  const explorer = new Explorer([before, after], options);
  const { found, shortfall, situations } = explorer.search();
  if (!found) return shortfall ? { verdict: "undecided", shortfall } : { verdict: "proved", situations };
  const finished = explorer.finishTick(found);
  return { verdict: "refuted", parting: found, scenario: finished && scenarioOf(finished, explorer.model) };
}

/** Trees that are written alike are the same, even where they could not be explored. */
function shapeOf({ root, vocabulary }: Explorable): string {
  const signatures = signaturesOf(root, vocabulary);
  const shape = (written: ExpandedNode): unknown => {
    const node = withoutSubtrees(written);
    return [node.type, vocabulary.get(node.type).kind, signatures.get(node) ?? node.options, node.children.map(shape)];
  };
  // A script may use any key, so there the subtrees' remappings count even if no leaf's port shows them.
  const nodes = descendants(root);
  const remappings = nodes.some((node) => obstacleOf(node, vocabulary)) && nodes.map(({ ports }) => ports);
  return JSON.stringify([shape(root), remappings]);
}

export function tellParting(parting: Turn, names: readonly string[], placeOf: PlaceOf): string[] {
  const deeds = parting.moments.map(
    ({ next }, tree) => `${names[tree]} ${describeDeed(next, placeOf(next.node, tree))}`,
  );
  return tellStory(parting, placeOf, [`Then ${deeds[0]},`, `but ${deeds[1]}.`]);
}

function describeDeed(next: Next, place: string): string {
  if ("leaf" in next) return `${next.kind === "halt" ? "halts" : "ticks"} ${next.leaf.signature} (${place})`;
  return next.kind === "end" ? `ends the tick, and ${VERBS[next.status]}` : "";
}
