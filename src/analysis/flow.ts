import { type Facts, isLeaf } from "../tree/definition.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { type Status, STATUSES } from "../tree/status.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { either, type Knowledge, learn } from "./knowledge.ts";

/** The ways that a tick can have got this far, by the leaf that last gave a movement order. Empty if there is none. */
type Ways = ReadonlyMap<ExpandedNode | undefined, Knowledge>;
type Exits = Readonly<Record<Status, Ways>>;

const NO_WAY: Ways = new Map();
const MAX_WAYS = 24;

/** What a decorator returns for its child's success and failure, and what it may return by itself. */
const DECORATORS: Readonly<
  Record<string, { success: Status[]; failure: Status[]; running?: Status[]; alone?: Status[] }>
> = {
  not: { success: ["failure"], failure: ["success"] },
  succeed: { success: ["success"], failure: ["success"] },
  record: { success: ["success"], failure: ["success"] },
  fail: { success: ["failure"], failure: ["failure"] },
  forever: { success: ["running"], failure: ["running"] },
  repeatUntilFail: { success: ["running"], failure: ["failure"] },
  repeat: { success: ["success", "running"], failure: ["failure"] },
  retry: { success: ["success"], failure: ["failure", "running"] },
  timeout: { success: ["success"], failure: ["failure"], running: ["running", "failure"] },
  cooldown: { success: ["success"], failure: ["failure"], alone: ["failure"] },
  throttle: { success: ["success"], failure: ["failure"], alone: ["success", "failure"] },
};

export function factsOf(node: ExpandedNode, vocabulary: Vocabulary): Facts & { results: readonly Status[] } {
  const definition = vocabulary.get(node.type);
  const facts = definition.facts?.(node.options);
  return { results: definition.kind === "condition" ? ["success", "failure"] : STATUSES, ...facts };
}

/**
 * Follows every way that a tick could go, from what leaves declare. It errs one way only:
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
    const definition = this.#vocabulary.get(node.type);
    if (isLeaf(definition)) return this.#leaf(node, ways);
    if (definition.kind === "decorator") return this.#decorator(node, ways);
    return /^(random|parallel)/.test(node.type) ? this.#unordered(node, ways) : this.#ordered(node, ways);
  }

  #leaf(node: ExpandedNode, ways: Ways): Exits {
    const { results, when, writes } = factsOf(node, this.#vocabulary);
    return exitsOf((status) => {
      if (!results.includes(status)) return NO_WAY;
      const ordering = writes === "order" && status !== "failure";
      const onward = [...ways].flatMap(([writer, known]): Ways[] => {
        const learnt = learn(known, when, status === "success");
        return learnt ? [new Map([[ordering ? node : writer, learnt]])] : [];
      });
      if (ordering && onward.length > 0) this.overwritten.add(node);
      return this.#merge(onward);
    });
  }

  #decorator(node: ExpandedNode, ways: Ways): Exits {
    const rule = { running: ["running"], ...DECORATORS[node.type]! };
    const child = this.#follow(node.children[0]!, ways);
    return exitsOf((status) =>
      this.#merge([
        ...STATUSES.filter((from) => rule[from].includes(status)).map((from) => child[from]),
        rule.alone?.includes(status) ? ways : NO_WAY,
      ]),
    );
  }

  #ordered(node: ExpandedNode, entry: Ways): Exits {
    const [onward, final] = /sequence$/i.test(node.type)
      ? (["success", "failure"] as const)
      : (["failure", "success"] as const);
    const exits: Record<Status, Ways[]> = { success: [], failure: [], running: [] };
    let ways = entry;
    node.children.forEach((child, index) => {
      // A child that is reached on a later tick cannot rely on what its elders found.
      if (index > 0 && ways.size > 0 && node.type.startsWith("step")) {
        exits.running.push(ways);
        ways = entry;
      } else if (ways.size > 0 && node.type.startsWith("memory") && this.#canRun(child))
        ways = this.#merge([ways, entry]);
      const result = this.#follow(child, ways);
      exits[final].push(result[final]);
      exits.running.push(result.running);
      ways = result[onward];
    });
    exits[onward].push(ways);
    return exitsOf((status) => this.#merge(exits[status]));
  }

  /** Any drawn child may be ticked, and any may be the last, so nothing is learnt. */
  #unordered(node: ExpandedNode, ways: Ways): Exits {
    const weights = node.options["weights"] as readonly number[] | undefined;
    const results = node.children
      .filter((_, index) => weights?.[index] !== 0)
      .map((child) => this.#follow(child, ways));
    for (const result of results) this.#keepOrders(result);
    return exitsOf((status) => (results.some((result) => result[status].size > 0) ? ways : NO_WAY));
  }

  #canRun(node: ExpandedNode): boolean {
    if (!this.#mayRun.has(node)) {
      const byItself =
        node.children.length === 0
          ? factsOf(node, this.#vocabulary).results.includes("running")
          : !node.subtree && /^(step|forever|repeat|retry)/.test(node.type);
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

function exitsOf(waysTo: (status: Status) => Ways): Exits {
  return { success: waysTo("success"), failure: waysTo("failure"), running: waysTo("running") };
}
