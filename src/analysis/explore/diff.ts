import type { Program } from "../../cpp/program.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { obstacleOf } from "../../language/obstacle.ts";
import { isLeaf } from "../../tree/definition.ts";
import { nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { bindingsOf } from "../bindings.ts";
import { signaturesOf } from "../signature.ts";
import { assumptionsOf, joinAssumptions } from "./assumptions.ts";
import { describePath, type PlaceOf } from "./counterexample.ts";
import type { Scenario } from "./counterexample.ts";
import { decide, QUICK_LIMIT } from "./decide.ts";
import type { Next } from "./machine.ts";
import { programOf } from "./machines.ts";
import type { Explorable } from "./model.ts";
import { type ExploreOptions, Explorer, type Incomplete } from "./search.ts";
import { isPartedByValuesAlone, type Turn } from "./turns.ts";
import { areSameByParts, codeIdOf, shapesIn } from "./xml/parts.ts";

export type Difference =
  | { readonly verdict: "proved"; readonly states: number; readonly assumptions: readonly string[] }
  | { readonly verdict: "undecided"; readonly incomplete: Incomplete }
  | {
      readonly verdict: "refuted";
      readonly divergence: Turn;
      readonly isShortest: boolean;
      /** There is none if the first tree cannot finish that tick. */
      readonly scenario: Scenario | undefined;
    };

/** Whether two trees always give the same actions and halts, in order, and the same result. */
export function diffTrees(before: Explorable, after: Explorable, options: ExploreOptions): Difference {
  const trees = [before, after];
  if (shapeOf(before) === shapeOf(after)) return { verdict: "proved", states: 0, assumptions: assumptionsOf(trees) };
  const assumptions = provedByParts(trees, options);
  if (assumptions) return { verdict: "proved", states: 0, assumptions };
  const { explorer, found, incomplete, states } = decide(trees, options, (one) => one.search());
  if (incomplete) return { verdict: "undecided", incomplete };
  if (!found) return { verdict: "proved", states, assumptions: assumptionsOf(trees, explorer) };
  const isShortest = !explorer.options.isSparse || found.tick === 1;
  return { verdict: "refuted", divergence: found, isShortest, scenario: explorer.finishTick(found) };
}

/** The assumptions of a proof that looks only at the parts that differ, if there is one. */
function provedByParts(trees: readonly Explorable[], options: ExploreOptions): string[] | undefined {
  const [first, second] = trees.map(programOf);
  const assumptions: string[] = [];
  function areSame(parts: Program[]): boolean {
    const limit = Math.min(QUICK_LIMIT, options.limit ?? Infinity);
    const partTrees = trees.map((tree, index) => ({ ...tree, program: parts[index] }));
    const { explorer, found, incomplete } = new Explorer(partTrees, {
      ...options,
      isWide: true,
      isLoose: true,
      limit,
    }).search();
    if (!found && !incomplete) assumptions.push(...assumptionsOf(trees, explorer));
    return !found && !incomplete;
  }
  return first && second && areSameByParts([first, second], areSame) ? joinAssumptions(assumptions, trees) : undefined;
}

/** Trees that are written alike are the same, even where they could not be explored. */
export function shapeOf(tree: Explorable): string {
  const program = programOf(tree);
  return JSON.stringify(program ? shapesIn(program) : shapeForEngine(tree));
}

function shapeForEngine({ root, vocabulary }: Explorable): unknown {
  const [signatures, bindings] = [signaturesOf(root, vocabulary), bindingsOf(root, vocabulary)];
  function shape(node: ExpandedNode): unknown {
    const barred = obstacleOf(node, vocabulary) && node.xml;
    if (node.subtree && !barred) return shape(node.children[0]!);
    // Two modules may each have a composite of one name, with other code.
    const definition = node.subtree ? undefined : vocabulary.get(node.type);
    const code = definition && !isLeaf(definition) && !isBuiltIn(definition) && !node.xml && codeIdOf(definition.tick);
    const own = bindings.get(node)?.identity ?? signatures.get(node) ?? node.options;
    return [node.type, node.subtree || vocabulary.get(node.type).kind, own, code, barred, node.children.map(shape)];
  }
  return shape(root);
}

export function describeDivergence(divergence: Turn, names: readonly string[], placeOf: PlaceOf): string[] {
  const [first, second] = divergence.moments.map(({ next }) => next) as [Next, Next];
  const isOneLeaf = first.kind === "leaf" && second.kind === "leaf" && first.leaf.signature === second.leaf.signature;
  const deeds = [first, second].map((next, tree) => {
    const state =
      isOneLeaf &&
      first.isRunning !== second.isRunning &&
      ((tree === 0 ? first : second).isRunning ? "while it is running" : "afresh");
    const detail = isPartedByValuesAlone(divergence) && (next.detail || "without that");
    return [names[tree], describeDeed(next, placeOf(next.node, tree)), state, detail].filter(Boolean).join(" ");
  });
  return describePath(divergence, placeOf, [`Then ${deeds[0]},`, `but ${deeds[1]}.`]);
}

function describeDeed(next: Next, place: string): string {
  if ("leaf" in next) return `${next.kind === "halt" ? "halts" : "ticks"} ${next.leaf.signature} (${place})`;
  if (next.kind === "choice" && next.heard) return `gives ${next.heard} to ${nameOf(next.node)} (${place})`;
  if (next.kind === "choice") return `comes to ${nameOf(next.node)} (${place})`;
  if (next.kind === "throw") return `throws in ${nameOf(next.node)} (${place}), since ${next.reason}`;
  return next.kind === "end" ? `ends the tick with the status ${next.status}` : "";
}
