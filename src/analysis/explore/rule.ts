import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import type { Knowledge } from "../knowledge.ts";
import { signaturesOf } from "../signature.ts";
import { decide } from "./decide.ts";
import type { NodeEvent } from "./machine.ts";
import { type Explorable, type ModelOptions, type OuterLeaf, outerLeafOf } from "./model.ts";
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
  witness?: ModelOptions["leaves"],
): Searched {
  return decide([tree], options, (explorer) => searchFor(happening, explorer), witness);
}

function searchFor({ nodes, what, running, ...happening }: Happening, explorer: Explorer): Searched {
  const { outerLeaves, vocabulary } = explorer.model;
  const leafOf = (node: ExpandedNode): OuterLeaf =>
    outerLeaves.get(node) ?? outerLeafOf(node, signaturesOf(node, vocabulary).get(node)!, vocabulary);
  const conditions = happening.conditions.map(({ nodes: asked, holds }) => ({ leaves: asked.map(leafOf), holds }));
  const watched = conditions.flatMap(({ leaves }) => leaves.flatMap(({ when }) => Object.keys(when)));
  // Two nodes run together if both are left running, whichever of them started first.
  const [atOnce, atEnd] = what === "running" ? [[], [nodes, ...running]] : [running, running];
  const areRunning = (groups: Happening["running"], indexes: { has(index: number): boolean }): boolean =>
    groups.every((group) => group.some((node) => indexes.has(withoutSubtrees(node).index)));
  const mayHold = (known: Knowledge): boolean =>
    conditions.reduce(
      (ways, { leaves, holds }) => ways.flatMap((way) => leaves.flatMap((leaf) => learnFrom(leaf, way, holds) ?? [])),
      [known],
    ).length > 0;

  function happensIn({ events, known, marks, previous }: Turn): boolean {
    if (!marks.some((mark) => mark.what === what && nodes.includes(mark.node))) return false;
    const runs = new Set(previous?.moments[0]!.memory.runs.keys());
    const next = events[0]?.next;
    const action = next?.kind === "leaf" && !next.leaf.isCondition ? next.node : undefined;
    return marks.some((mark) => {
      // An action's result belongs to the world as it was before the action changed it.
      const isOwnResult = withoutSubtrees(mark.node) === action && mark.what !== "ticked" && mark.what !== "halted";
      const happens =
        mark.what === what &&
        nodes.includes(mark.node) &&
        areRunning(atOnce, runs) &&
        mayHold(isOwnResult ? previous!.known : known);
      if (mark.what === "running") runs.add(mark.node.index);
      else if (mark.what !== "ticked") runs.delete(mark.node.index);
      return happens;
    });
  }

  return explorer.search((turn) => {
    if (happensIn(turn)) turn.note = HAPPENED;
    const { memory, next } = turn.moments[0]!;
    return turn.note === HAPPENED && (atEnd.length === 0 || (next.kind === "end" && areRunning(atEnd, memory.runs)));
  }, watched);
}
