import { reachOf } from "../../analysis/explore/reach.ts";
import type { ExploreOptions, Incomplete } from "../../analysis/explore/search.ts";
import { resultsOf } from "../../analysis/flow.ts";
import { RESULT_LETTERS } from "../../cpp/definition.ts";
import { drawTree } from "../../language/draw-tree.ts";
import { exploreOptionsOf, type Subject } from "../../load/subject.ts";
import { descendants } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { STATUSES } from "../../tree/status.ts";
import type { Verdict } from "./verdict.ts";

const OUTCOMES = { ...RESULT_LETTERS, halted: "halt" };

/** How much of what one file's tree can do was exercised by traces that passed. */
export interface Coverage {
  readonly name: string;
  /** Results and halts, counting each node once however often its subtree is used. */
  readonly exercised: number;
  readonly possible: number;
  /** The tree, with what each node was never made to do. */
  readonly drawing: string;
  /** If it is set, what could not be ruled out was counted as possible. */
  readonly incomplete: Incomplete | undefined;
}

/** If all the traces of a file are of one subtree, only that is measured, unless `isWhole`. */
export function coverageOf(
  verdicts: readonly Verdict[],
  { limit, isWhole = false }: { readonly limit?: number; readonly isWhole?: boolean },
): Coverage[] {
  const traces = verdicts.flatMap(({ specCase, failure, exercised }) =>
    "script" in specCase && specCase.whole
      ? { ...specCase, whole: specCase.whole, exercised: failure ? [] : [...exercised!] }
      : [],
  );
  const keyOf = ({ whole }: (typeof traces)[number]): string =>
    `${whole.key} ${whole.name} ${whole.bot ? "" : whole.root.at?.line}`;
  return [...new Set(traces.map(keyOf))].map((key) => {
    const own = traces.filter((one) => keyOf(one) === key);
    const { game, subject, whole } = own[0]!;
    const isOnePart =
      !isWhole && own.every((one) => one.subject.root.subtree && one.subject.root.type === subject.root.type);
    return measure(
      isOnePart ? subject : whole,
      new Set(own.flatMap(({ exercised }) => exercised)),
      exploreOptionsOf(game, subject, limit),
    );
  });
}

function measure(subject: Subject, exercised: ReadonlySet<string>, options: ExploreOptions): Coverage {
  const { root, vocabulary } = subject;
  // A file with no main tree has only a list of its trees at the top.
  const tops = subject.bot?.lacksMainTree && !root.subtree ? root.children : [root];
  const reaches = tops.map((top) => reachOf({ ...subject, root: top }, options));
  const incomplete = reaches.find((reach) => reach.incomplete)?.incomplete;
  const reached = new Set(reaches.flatMap(({ marks }) => marks.map(({ node, what }) => `${node.id} ${what}`)));
  function possibleFor(node: ExpandedNode): (keyof typeof OUTCOMES)[] {
    const results = node.children.length > 0 ? STATUSES : resultsOf(node, vocabulary);
    const conceivable = [...results, ...(results.includes("running") ? ["halted" as const] : [])];
    const found = (Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).filter((what) =>
      reached.has(`${node.id} ${what}`),
    );
    return incomplete ? [...new Set([...conceivable, ...found])] : found;
  }
  const missedBy = (node: ExpandedNode): string[] =>
    possibleFor(node)
      .filter((what) => !exercised.has(`${node.id} ${what}`))
      .map((what) => OUTCOMES[what]);
  // A use of a subtree only does what the subtree's root does.
  const nodes = [
    ...new Map(tops.flatMap(descendants).flatMap((node) => (node.subtree ? [] : [[node.id, node] as const]))).values(),
  ];
  const possible = nodes.flatMap(possibleFor).length;
  function noteOn(written: ExpandedNode): string {
    const node = withoutSubtrees(written);
    if (possibleFor(node).length === 0) return "can never be ticked";
    return missedBy(node).length > 0 ? `missed: ${missedBy(node).join(", ")}` : "";
  }
  return {
    name: root.subtree ? `${root.type} in ${subject.name}` : subject.name,
    exercised: possible - nodes.flatMap(missedBy).length,
    possible,
    drawing: tops.map((top) => drawTree(top, vocabulary, noteOn)).join("\n"),
    incomplete,
  };
}
