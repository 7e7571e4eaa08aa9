import { type Facts, factsOf } from "../tree/definition.ts";
import type { TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { type Status, STATUSES } from "../tree/status.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { either, type Knowledge, learn } from "./knowledge.ts";

/** The ways that a tick can have got this far, by the leaf that last gave a movement order. Empty if there is none. */
type Ways = ReadonlyMap<ExpandedNode | undefined, Knowledge>;
type Exits = Readonly<Record<Status, Ways>>;

const NO_WAY: Ways = new Map();
const MAX_WAYS = 24;
/** Knowing less is always safe, and keeps the linter's work linear. */
const MAX_MEASURES = 32;

/** Every status that a leaf can return. */
export function resultsOf(node: ExpandedNode, vocabulary: Vocabulary): readonly Status[] {
  const isCondition = vocabulary.get(node.type).kind === "condition";
  return factsAbout(node, vocabulary).results ?? (isCondition ? ["success", "failure"] : STATUSES);
}

/** What a node declares, with its options as they are. A use of a subtree declares nothing. */
export function factsAbout({ options, subtree, type }: TreeNode, vocabulary: Vocabulary): Facts {
  return subtree ? {} : factsOf(vocabulary.get(type), options);
}

/**
 * Follows every way that a tick could go, from what nodes declare. It errs one way only:
 * whatever it leaves out of `ticked`, or puts in `overwritten`, is certainly so.
 */
export class Flow {
  readonly ticked = new Set<ExpandedNode>();
  /** Leaves that give a movement order, which a later leaf of the same tick always replaces. */
  readonly overwritten = new Set<ExpandedNode>();
  readonly #vocabulary: Vocabulary;
  readonly #lasting = new Set<ExpandedNode | undefined>();
  readonly #mayRun = new Map<ExpandedNode, boolean>();

  constructor(root: ExpandedNode, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#keepOrders(this.#follow(root, new Map([[undefined, new Map()]])));
    for (const leaf of this.#lasting) if (leaf) this.overwritten.delete(leaf);
  }

  #follow(node: ExpandedNode, ways: Ways): Exits {
    if (ways.size === 0) return exitsOf(() => NO_WAY);
    this.ticked.add(node);
    if (node.subtree) return this.#follow(node.children[0]!, ways);
    if (node.children.length === 0) return this.#leaf(node, ways);
    const { after, onward, order } = factsAbout(node, this.#vocabulary);
    if (after) return this.#decorator(node, ways, after);
    return order && onward && order !== "random"
      ? this.#ordered(node, ways, order, onward)
      : this.#unordered(node, ways, order);
  }

  #leaf(node: ExpandedNode, ways: Ways): Exits {
    const { givesOrder, isNegated = false, when } = factsAbout(node, this.#vocabulary);
    const results = resultsOf(node, this.#vocabulary);
    return exitsOf((status) => {
      if (!results.includes(status)) return NO_WAY;
      const ordering = givesOrder && status !== "failure";
      const onward = [...ways].flatMap(([writer, known]): Ways[] => {
        const learnt = learn(known, when, (status === "success") !== isNegated, MAX_MEASURES);
        return learnt ? [new Map([[ordering ? node : writer, learnt]])] : [];
      });
      if (ordering && onward.length > 0) this.overwritten.add(node);
      return this.#merge(onward);
    });
  }

  #decorator(node: ExpandedNode, ways: Ways, after: NonNullable<Facts["after"]>): Exits {
    const child = this.#follow(node.children[0]!, ways);
    return exitsOf((status) =>
      this.#merge([
        ...STATUSES.filter((from) => after[from].includes(status)).map((from) => child[from]),
        after.nothing.includes(status) ? ways : NO_WAY,
      ]),
    );
  }

  #ordered(node: ExpandedNode, entry: Ways, order: Facts["order"], onward: "success" | "failure"): Exits {
    const final = onward === "success" ? "failure" : "success";
    const exits: Record<Status, Ways[]> = { success: [], failure: [], running: [] };
    let ways = entry;
    node.children.forEach((child, index) => {
      // A child that is reached on a later tick cannot rely on what its earlier siblings found.
      if (index > 0 && ways.size > 0 && order === "stepwise") {
        exits.running.push(ways);
        ways = entry;
      } else if (ways.size > 0 && order === "memory" && this.#canRun(child)) ways = this.#merge([ways, entry]);
      const result = this.#follow(child, ways);
      exits[final].push(result[final]);
      exits.running.push(result.running);
      ways = result[onward];
    });
    exits[onward].push(ways);
    return exitsOf((status) => this.#merge(exits[status]));
  }

  /** Any drawn child may be ticked, and any may be the last, so nothing is learnt. A node that declares nothing may return anything. */
  #unordered(node: ExpandedNode, ways: Ways, order: Facts["order"]): Exits {
    const weights = order === "random" ? (node.options["weights"] as readonly number[] | undefined) : undefined;
    const results = node.children
      .filter((_, index) => weights?.[index] !== 0)
      .map((child) => this.#follow(child, ways));
    for (const result of results) this.#keepOrders(result);
    return exitsOf((status) => (!order || results.some((result) => result[status].size > 0) ? ways : NO_WAY));
  }

  #canRun(node: ExpandedNode): boolean {
    if (!this.#mayRun.has(node)) {
      const byItself = !node.subtree && runsByItself(node, this.#vocabulary);
      this.#mayRun.set(node, byItself || node.children.some((child) => this.#canRun(child)));
    }
    return this.#mayRun.get(node)!;
  }

  #keepOrders(exits: Exits): void {
    for (const status of STATUSES) for (const writer of exits[status].keys()) this.#lasting.add(writer);
  }

  #merge(all: readonly Ways[]): Ways {
    const merged = new Map<ExpandedNode | undefined, Knowledge>();
    for (const [writer, known] of all.flatMap((ways) => [...ways])) {
      // Past the limit an order is given the benefit of the doubt, and no longer followed.
      const key = merged.size < MAX_WAYS || merged.has(writer) ? writer : undefined;
      if (key !== writer) this.#lasting.add(writer);
      merged.set(key, either(merged.get(key) ?? known, known));
    }
    return merged;
  }
}

/** Whether it can be running when none of its children is. */
function runsByItself(node: ExpandedNode, vocabulary: Vocabulary): boolean {
  if (node.children.length === 0) return resultsOf(node, vocabulary).includes("running");
  const { after, order } = factsAbout(node, vocabulary);
  return after
    ? [...after.success, ...after.failure, ...after.nothing].includes("running")
    : !order || order === "stepwise";
}

function exitsOf(waysTo: (status: Status) => Ways): Exits {
  return { success: waysTo("success"), failure: waysTo("failure"), running: waysTo("running") };
}
