import { InputError } from "../../base/diagnostic.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { OutOfBudget } from "./budget.ts";
import { pathTo, type Scenario } from "./counterexample.ts";
import { decide, explorersOf, QUICK_LIMIT, undecided } from "./decide.ts";
import { type NodeEvent, VERBS } from "./machine.ts";
import { programOf } from "./machines.ts";
import type { Explorable } from "./model.ts";
import { type ExploreOptions, Explorer, type Incomplete, type Searched } from "./search.ts";
import type { Turn } from "./turns.ts";
import { boundOf } from "./xml/bound.ts";

export interface Reach {
  /** Each different thing that can happen to a node. */
  readonly marks: readonly NodeEvent[];
  /** Where the library can throw, and why. */
  readonly throws: readonly { readonly node: ExpandedNode; readonly reason: string }[];
  /** If it is set, there may be more. */
  readonly incomplete: Incomplete | undefined;
  /** The one that showed that there is no more. */
  readonly explorer: Explorer;
  /** A few scenarios in which, between them, all of those happen. Each is named by one thing that only it was chosen for. */
  scenarios(): (Scenario & { readonly mark: NodeEvent })[];
}

/** More than a spec file can hold. */
const MAX_STEPS = 1_500_000;
const PATIENCE = 40_000;
/** How many paths to one event may turn out to be impossible, before it is given up. */
const MAX_FAILURES = 20;

/** A question is the same in every use of a subtree. */
const keyOf = ({ node, what, how }: NodeEvent): string => `${what === "asked" ? node.id : node.index} ${what} ${how}`;
const WHATS = Object.keys(VERBS);
const outcomeOf = ({ node, what }: NodeEvent): number => node.index * WHATS.length + WHATS.indexOf(what);

function refuseIfOver(steps: number): void {
  if (steps > MAX_STEPS)
    throw new InputError(
      "a spec for all that this tree can do would be too long to read. Take one subtree at a time, with --subtree.",
    );
}

/** Finds each result and each halt that every node can have. If it `isForSpec`, it gives up as soon as that would be too long. */
export function reachOf(tree: Explorable, options: ExploreOptions, isForSpec = false): Reach {
  const first = new Map<string, { mark: NodeEvent; turn: Turn; explorer: Explorer }>();
  const outcomes = new Set<number>();
  const failures = new Map<string, number>();
  const throws = new Map<ExpandedNode, Reach["throws"][number]>();
  const handled = new WeakSet<readonly NodeEvent[]>();

  /** Stops early once all of `wanted` have been seen, or after `patience` steps in a row with nothing new. */
  function collect(explorer: Explorer, wanted?: Set<number>, patience = Infinity): Searched {
    let fruitless = 0;
    return explorer.search((turn) => {
      if (++fruitless > patience) throw new OutOfBudget();
      const { next } = turn.moments[0]!;
      if (next.kind === "throw" && !throws.has(next.node) && explorer.scenarioTo(turn)) throws.set(next.node, next);
      if (handled.has(turn.marks)) return false;
      const fresh = turn.marks.filter(
        (mark) => !first.has(keyOf(mark)) && (failures.get(keyOf(mark)) ?? 0) < MAX_FAILURES,
      );
      const isReal = fresh.length === 0 || !tree.dialect || explorer.scenarioTo(turn) !== undefined;
      if (isReal) handled.add(turn.marks);
      if (isReal && fresh.length > 0) fruitless = 0;
      for (const mark of fresh) {
        if (!isReal) failures.set(keyOf(mark), (failures.get(keyOf(mark)) ?? 0) + 1);
        else if (!first.has(keyOf(mark))) first.set(keyOf(mark), { mark, turn, explorer });
        if (isReal) outcomes.add(outcomeOf(mark));
        if (isReal) wanted?.delete(outcomeOf(mark));
      }
      return wanted?.size === 0;
    });
  }

  /** How long the paths are to what has been found, leaving out any that lies on the way to something else. */
  function stepsSoFar(): number {
    const [passed, covered] = [new Set<Turn>(), new Set<string>()];
    let steps = 0;
    for (const [key, { turn }] of [...first].reverse()) {
      if (covered.has(key) || steps > MAX_STEPS) continue;
      const path = pathTo(turn);
      steps += path.length;
      for (const one of path.filter((some) => !passed.has(some))) {
        passed.add(one);
        for (const mark of one.marks) covered.add(keyOf(mark));
      }
    }
    return steps;
  }

  /** For another program's tree, the paths come from narrow models, and a wide one shows that nothing is missing. */
  function collectForeign(): Searched {
    const explorerIn = explorersOf([tree], options);
    if (collect(explorerIn({ limit: QUICK_LIMIT })).isCutShort) {
      if (isForSpec) refuseIfOver(stepsSoFar());
      collect(explorerIn({ isSparse: true }), undefined, PATIENCE);
      if (isForSpec) refuseIfOver(stepsSoFar());
    }
    const isMissing = (mark: NodeEvent): boolean => mark.what !== "asked" && !outcomes.has(outcomeOf(mark));
    const widest = explorerIn({ isWide: true, isLoose: true });
    const bound = tree.dialect && boundOf(programOf(tree)!);
    const complete = { explorer: widest, states: 0, isCutShort: false };
    if (bound && !bound.some(isMissing)) return complete;
    const missing = new Set<number>();
    const wide = widest.search(({ marks }) => {
      for (const mark of marks) if (isMissing(mark)) missing.add(outcomeOf(mark));
      return false;
    });
    for (const isSparse of [true, false])
      if (missing.size > 0) collect(explorerIn({ isSparse, isLiberal: true }), missing);
    if (bound && !bound.some(isMissing)) return complete;
    if (wide.incomplete || (missing.size === 0 && !wide.explorer.clock.wasRead)) return wide;
    const doubt = decide([tree], options, (explorer) => explorer.search(({ marks }) => marks.some(isMissing)));
    return doubt.found ? undecided(doubt, { reason: "Something can happen for which no case was found." }) : doubt;
  }

  const { explorer, incomplete } = tree.isForeign ? collectForeign() : collect(new Explorer([tree], options));

  function scenarios(): ReturnType<Reach["scenarios"]> {
    let steps = 0;
    const counts = new Map<string, number>();
    const count = (keys: Iterable<string>, step: number): void => {
      for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + step);
    };
    // What is hardest to reach goes first, since its path passes most of the rest on the way.
    const chosen = [...first].reverse().flatMap(([key, { explorer: finder, turn }]) => {
      const finished = counts.has(key) ? undefined : finder.finishTick(turn);
      if (!finished) return [];
      const { last, ...scenario } = finished;
      refuseIfOver((steps += pathTo(last).length));
      const marks = new Map(pathTo(last).flatMap((one) => one.marks.map((mark) => [keyOf(mark), mark] as const)));
      count(marks.keys(), 1);
      return { scenario, marks };
    });
    const needed = chosen.filter(({ marks }) => {
      const isSpare = [...marks.keys()].every((key) => counts.get(key)! > 1);
      if (isSpare) count(marks.keys(), -1);
      return !isSpare;
    });
    return needed
      .map(({ scenario, marks }) => ({
        ...scenario,
        mark: plainest([...marks].flatMap(([key, mark]) => (counts.get(key) === 1 ? mark : []))),
      }))
      .toSorted((a, b) => a.mark.node.index - b.mark.node.index);
  }
  const marks = [...first.values()].map(({ mark }) => mark);
  return { marks, throws: [...throws.values()], incomplete, explorer, scenarios };
}

/** A named node's result says more than a composite's, or than a tick. */
function plainest(marks: readonly NodeEvent[]): NodeEvent {
  const rank = ({ node, what }: NodeEvent): number =>
    2 * Number(what === "ticked") + Number(node.children.length > 0 && !node.subtree);
  return marks.toReversed().toSorted((a, b) => rank(a) - rank(b))[0]!;
}
