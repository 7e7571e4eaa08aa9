import type { ActionStyle } from "../../cpp/dialect-names.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import type { Knowledge } from "../knowledge.ts";
import { signaturesOf } from "../signature.ts";
import { unknownNodesOn } from "./counterexample.ts";
import { decide, undecided } from "./decide.ts";
import type { NodeEvent, OuterLeaf } from "./machine.ts";
import { type Explorable, outerLeafOf } from "./model.ts";
import type { ExploreOptions, Explorer, Searched } from "./search.ts";
import { learnFrom, type Turn } from "./turns.ts";

/** Something that may happen in one tick. Each list of nodes or leaves is all that one name stands for, and any of them will do. */
export interface Happening {
  readonly nodes: readonly ExpandedNode[];
  readonly what: NodeEvent["what"];
  /** What these conditions would give at that instant, whether or not the tree asks them. */
  readonly conditions: readonly { readonly nodes: readonly ExpandedNode[]; readonly holds: boolean }[];
  /** Nodes that are running then, and still are when the tick ends. */
  readonly running: readonly (readonly ExpandedNode[])[];
}

const HAPPENED = "happened";

/** Looks for a shortest path in which it happens. `witness` says with which leaves that path must be possible. */
export function findHappening(
  tree: Explorable,
  happening: Happening,
  options: ExploreOptions,
  witness?: ActionStyle,
): Searched {
  const searched = decide([tree], options, (explorer) => searchFor(tree, happening, explorer), witness);
  const { found } = searched;
  const [unknown] = found ? unknownNodesOn(found) : [];
  if (unknown === undefined) return searched;
  const reason = `The answer depends on what ${unknown} does, which btlab does not know. Give it the node's behaviour with --nodes.`;
  return undecided(searched, { reason, counterexample: found });
}

function searchFor(
  { vocabulary }: Explorable,
  { conditions, nodes, running, what }: Happening,
  explorer: Explorer,
): Searched {
  const machine = explorer.machines[0]!;
  const unasked = (node: ExpandedNode): OuterLeaf =>
    outerLeafOf(node, signaturesOf(node, vocabulary).get(node)!, vocabulary);
  const watched = conditions
    .flatMap((condition) => condition.nodes)
    .flatMap((node) => Object.keys((machine.outerLeaves.get(node) ?? unasked(node)).when));
  // Two nodes run together if both are left running, whichever of them started first.
  const [atOnce, atEnd] = what === "running" ? [[], [nodes, ...running]] : [running, running];
  const areRunning = (groups: Happening["running"], indexes: { has(index: number): boolean }): boolean =>
    groups.every((group) => group.some((node) => indexes.has(withoutSubtrees(node).index)));
  function mayHold({ known, moments }: Turn): boolean {
    function waysOn(way: Knowledge, node: ExpandedNode, holds: boolean): Knowledge[] {
      const leaf = machine.conditionAt(moments[0]!, node) ?? unasked(node);
      const learnt = leaf.results.includes(holds ? "success" : "failure") && learnFrom(leaf, way, holds);
      return learnt ? [learnt] : [];
    }
    const ways = conditions.reduce(
      (earlier, { nodes: asked, holds }) => earlier.flatMap((way) => asked.flatMap((node) => waysOn(way, node, holds))),
      [known],
    );
    return ways.length > 0;
  }

  function happensIn(turn: Turn): boolean {
    const { events, marks, previous } = turn;
    if (!marks.some((mark) => mark.what === what && nodes.includes(mark.node))) return false;
    const runs = previous ? machine.runningAt(previous.moments[0]!) : new Set<number>();
    const next = events[0]?.next;
    const action = next?.kind === "leaf" && !next.leaf.isCondition ? next.node : undefined;
    return marks.some((mark) => {
      // An action's result belongs to the world as it was before the action changed it.
      const isOwnResult = withoutSubtrees(mark.node) === action && mark.what !== "ticked" && mark.what !== "halted";
      const happens =
        mark.what === what &&
        nodes.includes(mark.node) &&
        areRunning(atOnce, runs) &&
        mayHold(isOwnResult ? previous! : turn);
      if (mark.what === "running") runs.add(mark.node.index);
      else if (mark.what !== "ticked" && mark.what !== "asked") runs.delete(mark.node.index);
      return happens;
    });
  }

  return explorer.search((turn) => {
    if (happensIn(turn)) turn.note = HAPPENED;
    const moment = turn.moments[0]!;
    return (
      turn.note === HAPPENED &&
      (atEnd.length === 0 || (moment.next.kind === "end" && areRunning(atEnd, machine.runningAt(moment))))
    );
  }, watched);
}
