import type { ActionStyle } from "../../cpp/dialect-names.ts";
import type { Dialect } from "../../cpp/dialects.ts";
import type { Program } from "../../cpp/program.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { isLeaf } from "../../tree/definition.ts";
import { descendants } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import type { NameOption } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { type Binding, bindingsOf } from "../bindings.ts";
import { factsAbout, resultsOf } from "../flow.ts";
import { signaturesOf } from "../signature.ts";
import { type OuterLeaf, VOLATILE } from "./machine.ts";
import type { Result } from "../../cpp/definition.ts";

/** A tree to explore. */
export interface Explorable {
  readonly root: ExpandedNode;
  readonly vocabulary: Vocabulary;
  /** Another program runs it, with leaves, a clock and a blackboard that btlab does not know. */
  readonly isForeign?: boolean;
  /** Set if it is ticked as BehaviorTree.CPP ticks it. */
  readonly dialect?: Dialect;
  /** Set if only this part of it is to be explored. */
  readonly program?: Program;
}

export interface ModelOptions {
  /** Says that nothing outside the tree and the game reads the blackboard. */
  readonly isClosed?: boolean;
  /** Allows all that another program's leaves might do. A narrow model allows only what a spec can play. */
  readonly isWide?: boolean;
  /** In a wide model: a timer may run out in any later tick. */
  readonly isLoose?: boolean;
  /** In a narrow model: a leaf may write to each port that no model calls an input. */
  readonly isLiberal?: boolean;
  /** If it is not given, a wide model allows both, and a narrow one has plain actions. */
  readonly actions?: ActionStyle;
  /** The only results that some leaves are taken to have. */
  readonly assumed?: ReadonlyMap<ExpandedNode, readonly Result[]>;
  /** Keys that the host must write, although the tree creates them. */
  readonly readUnset?: ReadonlySet<string>;
}

/** What is known of a tree before it is ticked. */
export class Model implements Explorable {
  readonly root: ExpandedNode;
  readonly vocabulary: Vocabulary;
  readonly outerLeaves = new Map<ExpandedNode, OuterLeaf>();
  /** The keys on the blackboard that the game's own leaves or fields use. */
  readonly sharedKeys: ReadonlySet<string>;
  /** The keys that only the tree writes and reads. */
  readonly privateKeys: ReadonlySet<string>;
  /** For a key that only ever grows, a number above all that it is compared with. Any higher one is as good. */
  readonly ceilings = new Map<string, number>();
  readonly draws: boolean;
  /** By quantity, the index of the last leaf that asks about it. */
  readonly #lastAsked = new Map<string, number>();

  readonly #uses = new Map<ExpandedNode, ExpandedNode[]>();

  /** `all` are the trees that will be explored together, which must agree on what each key is. */
  constructor(
    { root, vocabulary }: Explorable,
    all: readonly Explorable[],
    { assumed, isClosed, isWide }: ModelOptions = {},
  ) {
    this.root = root;
    this.vocabulary = vocabulary;
    const uses = all.flatMap(keyUsesIn);
    this.sharedKeys = new Set([
      ...vocabulary.fields.keys(),
      ...uses.filter(({ byGame }) => byGame).map(({ key }) => key),
    ]);
    // In another program, a key that the tree never writes is there for something else to write.
    const isForeign = all.some((tree) => tree.isForeign);
    const written = new Set(uses.flatMap(({ key, of }) => (of === "key to write" ? key : [])));
    this.privateKeys = new Set(
      uses
        .filter(({ key, of }) => (isClosed || of === "key to read") && (!isForeign || written.has(key)))
        .map(({ key }) => key)
        .filter((key) => !this.sharedKeys.has(key)),
    );
    for (const key of this.privateKeys)
      this.#findCeiling(
        key,
        uses.filter((use) => use.key === key).map(({ node }) => node),
      );

    const bindings = new Map(isWide ? all.flatMap((tree) => [...bindingsOf(tree.root, tree.vocabulary)]) : []);
    const quantitiesUsing = quantitiesByEntry(bindings.values());
    for (const [node, signature] of signaturesOf(root, vocabulary)) {
      const definition = vocabulary.get(node.type);
      const isInner =
        isBuiltIn(definition) && keyUsesOf(node, vocabulary).every(({ key }) => this.privateKeys.has(key));
      if (isInner || definition.obstacle) continue;
      const { identity = signature, writes = [] } = bindings.get(node) ?? {};
      const declared = outerLeafOf(node, identity, vocabulary);
      const leaf = {
        ...declared,
        results: declared.results.filter((one) => assumed?.get(node)?.includes(one) ?? true),
      };
      const disturbs = (quantity: string): boolean =>
        !(quantity in leaf.when) && writes.some((entry) => quantitiesUsing.get(entry)!.has(quantity));
      this.outerLeaves.set(node, writes.length > 0 ? { ...leaf, disturbs } : leaf);
      for (const quantity of Object.keys(leaf.when)) this.#lastAsked.set(quantity, node.index);
    }
    for (const use of descendants(root).filter(({ subtree }) => subtree))
      this.#uses.set(withoutSubtrees(use), [...this.usesOf(withoutSubtrees(use)), use]);
    this.draws = descendants(root).some((node) => drawsAtRandom(node, vocabulary));
  }

  /** The uses of subtrees whose root is this node. */
  usesOf(node: ExpandedNode): readonly ExpandedNode[] {
    return this.#uses.get(node) ?? [];
  }

  /** -1 if no leaf asks about it. */
  lastAsking(quantity: string): number {
    return this.#lastAsked.get(quantity) ?? -1;
  }

  #findCeiling(key: string, users: readonly ExpandedNode[]): void {
    if (users.some(({ type, options }) => type === "Add" && Number(options["amount"]) < 0)) return;
    const numbers = users.flatMap(({ options }) => Object.values(options)).filter((value) => typeof value === "number");
    this.ceilings.set(key, Math.max(0, ...numbers) + 1);
  }
}

function quantitiesByEntry(bindings: Iterable<Binding>): Map<string, Set<string>> {
  const quantities = new Map<string, Set<string>>();
  for (const { identity, uses } of bindings)
    for (const entry of uses)
      quantities.set(entry, (quantities.get(entry) ?? new Set<string>()).add(VOLATILE + identity));
  return quantities;
}

export function outerLeafOf(node: ExpandedNode, signature: string, vocabulary: Vocabulary): OuterLeaf {
  const definition = vocabulary.get(node.type);
  const isCondition = definition.kind === "condition";
  const failsQuietly = !isCondition && definition.failsQuietly === true;
  // A field holds one value at a time.
  const values =
    isBuiltIn(definition) && node.type === "Is"
      ? vocabulary.fields.get(node.options["key"] as string)?.values
      : undefined;
  const others = (values ?? []).map(
    (value) =>
      signaturesOf({ ...node, options: { ...node.options, value } }, vocabulary)
        .values()
        .next().value!,
  );
  const { isNegated = false, when } = factsAbout(node, vocabulary);
  return {
    signature,
    isCondition,
    failsQuietly,
    results: resultsOf(node, vocabulary),
    isNegated,
    when: when ?? (isCondition || failsQuietly ? { [VOLATILE + signature]: 1 } : {}),
    excludes: others.filter((other) => other !== signature).map((other) => VOLATILE + other),
  };
}

export function drawsAtRandom(node: ExpandedNode, vocabulary: Vocabulary): boolean {
  return (
    !node.subtree &&
    isBuiltIn(vocabulary.get(node.type)) &&
    (node.type === "Chance" || factsAbout(node, vocabulary).order === "random")
  );
}

interface KeyUse {
  readonly node: ExpandedNode;
  readonly key: string;
  readonly of: NameOption["of"];
  readonly byGame: boolean;
}

function keyUsesIn({ root, vocabulary }: Explorable): KeyUse[] {
  return descendants(root).flatMap((node) => keyUsesOf(node, vocabulary));
}

function keyUsesOf(node: ExpandedNode, vocabulary: Vocabulary): KeyUse[] {
  if (node.subtree) return [];
  const definition = vocabulary.get(node.type);
  const byGame = isLeaf(definition) && !isBuiltIn(definition);
  return Object.entries(definition.options).flatMap(([name, option]) =>
    option.type === "name" && option.of !== "host object"
      ? { node, key: node.options[name] as string, of: option.of, byGame }
      : [],
  );
}
