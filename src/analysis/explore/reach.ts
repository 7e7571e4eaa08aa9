import { InputError } from "../../base/diagnostic.ts";
import { pathTo, type Scenario, scenarioOf } from "./counterexample.ts";
import { decide } from "./decide.ts";
import type { NodeEvent } from "./machine.ts";
import type { Explorable } from "./model.ts";
import { type ExploreOptions, Explorer, type Incomplete } from "./search.ts";
import type { Turn } from "./turns.ts";

export interface Reach {
  /** Each different thing that can happen to a node. */
  readonly marks: readonly NodeEvent[];
  /** If it is set, there may be more. */
  readonly incomplete: Incomplete | undefined;
  readonly explorer: Explorer;
  /** A few scenarios in which, between them, all of those happen. Each is named by one thing that only it was chosen for. */
  scenarios(): (Scenario & { readonly mark: NodeEvent })[];
}

/** Several times as many as a spec file can hold. */
const MAX_STEPS = 400_000;

const keyOf = ({ node, what, how }: NodeEvent): string => `${node.index} ${what} ${how}`;

/** Finds each result and each halt that every node can have. */
export function reachOf(tree: Explorable, options: ExploreOptions): Reach {
  const explorer = new Explorer([tree], options);
  const first = new Map<string, { mark: NodeEvent; turn: Turn }>();
  const { incomplete } = explorer.search((turn) => {
    for (const mark of turn.marks) if (!first.has(keyOf(mark))) first.set(keyOf(mark), { mark, turn });
    return false;
  });

  function scenarios(): ReturnType<Reach["scenarios"]> {
    let steps = 0;
    const counts = new Map<string, number>();
    const count = (keys: Iterable<string>, step: number): void => {
      for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + step);
    };
    // What is hardest to reach goes first, since its path passes most of the rest on the way.
    const chosen = [...first].reverse().flatMap(([key, { turn }]) => {
      const last = counts.has(key) ? undefined : explorer.finishTick(turn);
      if (!last) return [];
      if ((steps += pathTo(last).length) > MAX_STEPS)
        throw new InputError(
          "a spec for all that this tree can do would be too long to read. Take one subtree at a time, with --subtree.",
        );
      const marks = new Map(pathTo(last).flatMap((one) => one.marks.map((mark) => [keyOf(mark), mark] as const)));
      count(marks.keys(), 1);
      return { last, marks };
    });
    const needed = chosen.filter(({ marks }) => {
      const isSpare = [...marks.keys()].every((key) => counts.get(key)! > 1);
      if (isSpare) count(marks.keys(), -1);
      return !isSpare;
    });
    return needed
      .map(({ last, marks }) => ({
        ...scenarioOf(last, explorer.model),
        mark: plainest([...marks].flatMap(([key, mark]) => (counts.get(key) === 1 ? mark : []))),
      }))
      .toSorted((a, b) => a.mark.node.index - b.mark.node.index);
  }
  return { marks: [...first.values()].map(({ mark }) => mark), incomplete, explorer, scenarios };
}

/** A named node's result says more than a composite's, or than a tick. */
function plainest(marks: readonly NodeEvent[]): NodeEvent {
  const rank = ({ node, what }: NodeEvent): number =>
    2 * Number(what === "ticked") + Number(node.children.length > 0 && !node.subtree);
  return marks.toReversed().toSorted((a, b) => rank(a) - rank(b))[0]!;
}

/** A reach is of plain leaves and whole ticks. Returns why the program that runs the tree may get more from it, if it may. */
export function doubtAbout({ marks }: Reach, tree: Explorable, options: ExploreOptions): Incomplete | undefined {
  if (!tree.isForeign) return undefined;
  const known = new Set(marks.map(({ node, what }) => `${node.index} ${what}`));
  const isNew = (turn: Turn): boolean => turn.marks.some(({ node, what }) => !known.has(`${node.index} ${what}`));
  return decide([tree], options, (explorer) => explorer.search(isNew)).incomplete;
}
