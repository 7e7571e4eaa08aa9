// A search's answer holds for btlab's model of the leaves and the clock. Here it is made to hold for another program's.
import { listSome, quote } from "../../base/wording.ts";
import { descendants } from "../../tree/document.ts";
import type { Explorable, ModelOptions } from "./model.ts";
import { type ExploreOptions, Explorer, type Searched, type Incomplete } from "./search.ts";

const DEPENDS_ON_LEAVES =
  "The answer depends on the leaves' own code: on which keys they read and write, or on whether an action repeats its result until it is reset. BTCPP_format and a TreeNodesModel with the conditions and the ports may settle it.";

/**
 * Runs a search in as many models as its answer needs. Nothing is ruled out unless it is for `any` leaves, and a path
 * is given only if it is possible with the leaves of `witness`.
 */
export function decide(
  trees: readonly Explorable[],
  options: ExploreOptions,
  search: (explorer: Explorer) => Searched,
  witness: ModelOptions["leaves"] = "plain",
): Searched {
  if (!trees.some(({ isForeign }) => isForeign)) return search(new Explorer(trees, options));

  function onClock(tickSeconds: number): Searched {
    const widest = search(new Explorer(trees, { ...options, tickSeconds, leaves: "any" }));
    if (!widest.found) return widest;
    const certain = search(new Explorer(trees, { ...options, tickSeconds, leaves: witness }));
    if (certain.found || certain.incomplete) return certain;
    return undecided(widest, { reason: DEPENDS_ON_LEAVES, counterexample: widest.found });
  }

  const answer = onClock(options.tickSeconds);
  // Each round has a shorter tick than the last, and needs a duration that none before it met.
  for (let latest = answer; !answer.incomplete;) {
    const { clock } = latest.explorer;
    const exact = clock.exactTickSeconds();
    if (exact === clock.tickSeconds) break;
    const rounded = `A duration is not a whole number of ticks of ${seconds(options.tickSeconds)}`;
    if (exact === undefined) return undecided(answer, { reason: `${rounded}, or of any simple part of one.` });
    latest = onClock(exact);
    if (latest.incomplete || !latest.found !== !answer.found) {
      const outcome = latest.incomplete ? "there is no answer" : "the answer is the opposite";
      return undecided(answer, { reason: `${rounded}, and with ticks of ${seconds(exact)} ${outcome}.` });
    }
  }
  return answer;
}

function undecided(searched: Searched, incomplete: Incomplete): Searched {
  return { ...searched, found: undefined, incomplete };
}

function seconds(tickSeconds: number): string {
  return `${Number(tickSeconds.toPrecision(3))} s`;
}

/** What must be so for a verdict on these trees to be true of the program that runs them. `explorer` is the search's, if there was one. */
export function assumptionsOf(trees: readonly Explorable[], explorer?: Explorer): string[] {
  const nodes = trees.flatMap(({ root }) => descendants(root));
  const isForeign = trees.some((tree) => tree.isForeign);
  const leaves = [...(explorer?.model.outerLeaves.values() ?? [])];
  const keys = isForeign ? [...(explorer?.model.privateKeys ?? [])] : [];
  return [
    isForeign && "Nodes with the same name and options do the same, and use no key that their options do not show.",
    !isForeign && leaves.length > 0 && "The leaves keep to the facts that the game declares of them.",
    isForeign &&
      leaves.some(({ isCondition }) => isCondition) &&
      "A condition changes nothing, and keeps its value within a tick until an action succeeds or runs.",
    keys.length > 0 && `Nothing outside the tree uses ${listSome(keys.map(quote), 6)} on the blackboard.`,
    isForeign && explorer?.clock.wasRead && `The tree is ticked every ${seconds(explorer.clock.tickSeconds)}.`,
    isForeign &&
      nodes.some(({ writtenAs }) => writtenAs) &&
      "BehaviorTree.CPP 4.10, or 3.8 for version 3, loads the XML, and no node throws.",
  ].filter((line) => typeof line === "string");
}
