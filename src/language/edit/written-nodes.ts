// Ways round a tree as the YAML library holds it, with its comments and in whichever form each node was written.
import { isMap, isScalar, isSeq, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { matchName } from "../../base/wording.ts";
import { isLeaf } from "../../tree/definition.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

/** A written node, and the way to put another in its place. */
export interface Slot {
  readonly node: Node;
  put(node: Node): void;
}

export function keyOf({ key }: Pair): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : "";
}

/** A map's entry, by any spelling of its key. */
export function pairOf(map: unknown, name: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => matchName(keyOf(pair), [name])) : undefined;
}

export function mapOf(key: string, value: unknown): YAMLMap {
  return Object.assign(new YAMLMap(), { items: [new Pair(new Scalar(key), value)] });
}

export function slotOf(pair: Pair): Slot {
  return { node: pair.value as Node, put: (node) => (pair.value = node) };
}

export function childPair(body: unknown): Pair | undefined {
  return pairOf(body, "children") ?? pairOf(body, "child");
}

/** The entry whose value is a branch's child or list of children. */
function holderOf(branch: Node): Pair {
  const pair = (branch as YAMLMap).items[0]!;
  return childPair(pair.value) ?? pair;
}

export function childSlots(node: Node, vocabulary: Vocabulary): Slot[] {
  const definition = isMap(node) && vocabulary.find(keyOf(node.items[0]!));
  if (!definition || isLeaf(definition)) return [];
  const holder = holderOf(node);
  const list = holder.value;
  if (!isSeq(list)) return [slotOf(holder)];
  return list.items.map((item, index) => ({ node: item as Node, put: (other) => (list.items[index] = other) }));
}

/** A composite's children, which become a list if they were one child alone. */
export function listOf(composite: Node): YAMLSeq {
  const holder = holderOf(composite);
  if (!isSeq(holder.value)) holder.value = Object.assign(new YAMLSeq(), { items: [holder.value] });
  return holder.value as YAMLSeq;
}

export function weightsOf(composite: Node): YAMLSeq | undefined {
  const weights = pairOf((composite as YAMLMap).items[0]!.value, "weights")?.value;
  return isSeq(weights) ? weights : undefined;
}

/** As an array's `splice`, on a composite's children and its weights together. */
export function splice(composite: Node, index: number, count: number, ...nodes: Node[]): void {
  const list = listOf(composite);
  list.items.splice(index, count, ...nodes);
  weightsOf(composite)?.items.splice(index, count, ...nodes.map(() => new Scalar(1)));
}

/** Every node of the main tree and of the subtrees. */
export function treeNodesIn(top: unknown, vocabulary: Vocabulary): Node[] {
  const subtrees = pairOf(top, "subtrees")?.value;
  const below = (node: Node): Node[] => [node, ...childSlots(node, vocabulary).flatMap((slot) => below(slot.node))];
  return [pairOf(top, "tree")!, ...(isMap(subtrees) ? subtrees.items : [])].flatMap(({ value }) =>
    below(value as Node),
  );
}
