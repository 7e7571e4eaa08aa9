import { type Document, isMap, type Node, Pair, parseDocument, Scalar, visit, YAMLMap, YAMLSeq } from "yaml";
import { InputError } from "../../base/diagnostic.ts";
import { matchName } from "../../base/wording.ts";
import { isLeaf, type NodeDefinition } from "../../tree/definition.ts";
import { parseId, splitId } from "../../tree/node-id.ts";
import type { Option, OptionValue } from "../../tree/option.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { parseYaml } from "../parse-yaml.ts";
import { readTreeFile } from "../read-tree-file.ts";
import { Comments } from "./comments.ts";
import { Lines } from "./lines.ts";
import { rememberText } from "./reprint.ts";
import {
  childPair,
  childSlots,
  keyOf,
  listOf,
  mapOf,
  pairOf,
  type Slot,
  slotOf,
  splice,
  treeNodesIn,
  weightsOf,
} from "./written-nodes.ts";

type Side = "before" | "after";

/** The changed text, and the id of the node that should now be chosen. */
export interface Edited {
  readonly text: string;
  readonly id: string;
}

/**
 * Changes the tree in the text of a valid bot, and nothing else in it. `change` returns the node to choose next.
 * Throws an `InputError` if the change cannot be made, or would leave the bot invalid.
 */
export function editBot(text: string, vocabulary: Vocabulary, change: (editor: TreeEditor) => Node): Edited {
  // Text pasted from a page has no-break spaces, which bots may use for the spaces that YAML needs.
  const plain = text.replaceAll("\u00A0", " ");
  const document: Document = parseDocument(plain);
  const lines = new Lines(plain);
  const comments = new Comments(document, lines, new Set(treeNodesIn(document.contents, vocabulary)));
  // An edit is to one place only, so each alias becomes a copy.
  visit(document, {
    Alias: (_key, alias) =>
      comments.handOn(
        alias,
        Object.assign(alias.resolve(document)!.clone() as Node, {
          anchor: undefined,
          range: alias.range,
          spaceBefore: alias.spaceBefore,
        }),
      ),
  });
  const print = rememberText(document, lines, comments);
  const editor = new TreeEditor(document, comments, vocabulary);
  const chosen = change(editor);
  const edited = print();
  try {
    readTreeFile(parseYaml(edited, ""), vocabulary);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.diagnostics[0]!.message) : error;
  }
  return { text: edited, id: editor.idOf(chosen) };
}

/** Nodes are named by their ids, as `ExpandedNode` has them. */
export class TreeEditor {
  readonly #document: Document;
  readonly #comments: Comments;
  readonly #vocabulary: Vocabulary;

  constructor(document: Document, comments: Comments, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#document = document;
    this.#comments = comments;
  }

  /** A leaf or a subtree goes into a chosen composite, or after any other node. A composite or a decorator wraps the node. */
  add(id: string, type: string): Node {
    const definition = this.#definitionOf(type);
    const required = Object.entries(definition?.options ?? {}).filter(([, option]) => option.default === undefined);
    const options = Object.fromEntries(required.map(([name, option]) => [name, sampleValue(option)]));
    if (definition && !isLeaf(definition)) return this.#wrap(this.#slot(id), definition, options);
    const node = this.#document.createNode(required.length > 0 ? { [type]: options } : type, { flow: true });
    this.#insertAt(this.#slot(id).node, node);
    return node;
  }

  /** Its comments go with it, and so does a parent that would be left empty. */
  remove(id: string): Node {
    const [parentId, index] = splitId(id);
    if (parentId === undefined)
      throw new InputError("a tree needs a root. Add another node first, or unwrap this one.");
    const parent = this.#slot(parentId).node;
    if (this.#childrenOf(parent).length === 1) return this.remove(parentId);
    splice(parent, index, 1);
    return this.#childrenOf(parent)[Math.max(0, index - 1)]!.node;
  }

  /** Puts a node's children in its place. */
  unwrap(id: string): Node {
    const slot = this.#slot(id);
    const [first, ...rest] = this.#childrenOf(slot.node).map(({ node }) => node);
    const [parentId, index] = splitId(id);
    const parent = parentId === undefined ? undefined : this.#slot(parentId).node;
    if (!first || (rest.length > 0 && !this.#isComposite(parent)))
      throw new InputError("this node's children cannot take its place.");
    const body = (slot.node as YAMLMap).items[0]!.value;
    if (childPair(body)) for (const entry of (body as YAMLMap).items) this.#comments.handOn(entry, slot.node);
    slot.put(this.#inPlaceOf(slot.node, first));
    if (rest.length > 0) splice(parent!, index + 1, 0, ...rest);
    return first;
  }

  /** Moves a node among its siblings. */
  shift(id: string, step: 1 | -1): Node {
    const { index, node, parent } = this.#movable(id);
    if (!this.#childrenOf(parent)[index + step]) return node;
    for (const list of [listOf(parent), weightsOf(parent)])
      list?.items.splice(index + step, 0, ...list.items.splice(index, 1));
    return node;
  }

  /** Moves a node to where `add` would put a leaf. With a side, it goes beside the target, and never into it. */
  move(id: string, targetId: string, side?: Side): Node {
    if (`${targetId}/`.startsWith(`${id}/`)) throw new InputError("a node cannot move into itself.");
    const { index, node, parent } = this.#movable(id);
    const target = this.#slot(targetId).node;
    splice(parent, index, 1);
    this.#insertAt(target, node, side);
    return node;
  }

  /** With no value, the option goes back to its default. `name` is the label. */
  setOption(id: string, name: string, value: OptionValue | undefined): Node {
    const slot = this.#slot(id);
    const node = isMap(slot.node)
      ? slot.node
      : this.#inPlaceOf(slot.node, mapOf((slot.node as Scalar<string>).value, null));
    const pair = node.items[0]!;
    const definition = this.#definitionOf(keyOf(pair));
    if (definition && !isLeaf(definition) && !childPair(pair.value))
      pair.value = mapOf(definition.kind === "composite" ? "children" : "child", pair.value);
    if (!isMap(pair.value)) pair.value = Object.assign(new YAMLMap(), { flow: true });
    const options = pair.value as YAMLMap;
    const old = pairOf(options, name);
    const written = this.#document.createNode(value, { flow: true });
    if (value === undefined) {
      options.items = options.items.filter((item) => item !== old);
      if (old) this.#comments.handOn(old, node);
    } else if (old) old.value = written;
    else options.items.unshift(new Pair(new Scalar(name), written));
    const tidy = options.items.length === 0 ? this.#inPlaceOf(node, new Scalar(keyOf(pair))) : node;
    slot.put(tidy);
    return tidy;
  }

  /** Makes a node a named subtree, and uses that in its place. */
  extract(id: string, name: string): Node {
    this.#checkIsFree(name);
    const top = this.#document.contents as YAMLMap;
    const slot = this.#slot(id);
    const use = Object.assign(new Scalar(name), { spaceBefore: slot.node.spaceBefore });
    slot.node.spaceBefore = false;
    slot.put(use);
    if (!pairOf(top, "subtrees")) top.add(new Pair(Object.assign(new Scalar("subtrees"), { spaceBefore: true }), null));
    const section = pairOf(top, "subtrees")!;
    if (!isMap(section.value)) section.value = new YAMLMap();
    (section.value as YAMLMap).add(new Pair(new Scalar(name), slot.node));
    return use;
  }

  /** Renames a subtree and every use of it. Returns the node of this id. */
  renameSubtree(id: string, old: string, name: string): Node {
    if (!matchName(name, [old])) this.#checkIsFree(name);
    const [top, chosen] = [this.#document.contents, this.#slot(id).node];
    const keys = treeNodesIn(top, this.#vocabulary).map((node) => (isMap(node) ? node.items[0]!.key : node) as Scalar);
    for (const key of [pairOf(pairOf(top, "subtrees")!.value, old)!.key as Scalar, ...keys])
      if (matchName(key.source ?? String(key.value), [old])) Object.assign(key, { value: name, source: name });
    return chosen;
  }

  /** Removes one that nothing uses, with its comments. */
  removeSubtree(name: string): Node {
    const section = pairOf(this.#document.contents, "subtrees")!.value as YAMLMap;
    section.items = section.items.filter((pair) => pair !== pairOf(section, name));
    return this.#slot("").node;
  }

  idOf(wanted: Node): string {
    const search = (node: Node, id: string): string | undefined =>
      node === wanted
        ? id
        : this.#childrenOf(node)
            .map((child, index) => search(child.node, `${id}/${index}`))
            .find((found) => found !== undefined);
    return (
      ["", ...this.#subtreeNames()]
        .map((root) => search(this.#slot(root).node, root))
        .find((found) => found !== undefined) ?? ""
    );
  }

  #checkIsFree(name: string): void {
    if (matchName(name, this.#subtreeNames()) ?? this.#vocabulary.find(name))
      throw new InputError(`the name ${name} is taken. Choose another.`);
  }

  #inPlaceOf<Heir extends Node>(old: Node, heir: Heir): Heir {
    return Object.assign(this.#comments.handOn(old, heir), { spaceBefore: old.spaceBefore });
  }

  #insertAt(target: Node, node: Node, side?: Side): void {
    if (!side && this.#isComposite(target)) return splice(target, this.#childrenOf(target).length, 0, node);
    const id = this.idOf(target);
    const [parentId, index] = splitId(id);
    const step = side === "before" ? 0 : 1;
    if (parentId === undefined) {
      if (side === "before" && this.#isComposite(target)) return splice(target, 0, 0, node);
      return splice(this.#wrap(this.#slot(id), this.#vocabulary.get("sequence"), {}), step, 0, node);
    }
    const parent = this.#slot(parentId).node;
    return this.#isComposite(parent)
      ? splice(parent, index + step, 0, node)
      : this.#insertAt(parent, node, side ?? "after");
  }

  #wrap(slot: Slot, { kind, name }: NodeDefinition, options: object): Node {
    const inner = kind === "composite" ? Object.assign(new YAMLSeq(), { items: [slot.node] }) : slot.node;
    const body = Object.keys(options).length > 0 ? (this.#document.createNode(options) as YAMLMap) : undefined;
    body?.add(new Pair(new Scalar("child"), inner));
    const wrapper = Object.assign(mapOf(name, body ?? inner), { spaceBefore: slot.node.spaceBefore });
    slot.node.spaceBefore = false;
    slot.put(wrapper);
    return wrapper;
  }

  #movable(id: string): { node: Node; parent: Node; index: number } {
    const [parentId, index] = splitId(id);
    const parent = parentId === undefined ? undefined : this.#slot(parentId).node;
    if (!parent || this.#childrenOf(parent).length < 2)
      throw new InputError("this node is the only one in its place, so it cannot leave it. Move its parent instead.");
    return { node: this.#slot(id).node, parent, index };
  }

  #slot(id: string): Slot {
    const { subtree: root, path } = parseId(id);
    const top = this.#document.contents;
    const start = slotOf(root === "" ? pairOf(top, "tree")! : pairOf(pairOf(top, "subtrees")!.value, root)!);
    return path.reduce((slot, step) => this.#childrenOf(slot.node)[step]!, start);
  }

  #childrenOf(node: Node): Slot[] {
    return childSlots(node, this.#vocabulary);
  }

  #subtreeNames(): string[] {
    const section = pairOf(this.#document.contents, "subtrees")?.value;
    return isMap(section) ? section.items.map(keyOf) : [];
  }

  #definitionOf(type: string): NodeDefinition | undefined {
    return matchName(type, this.#subtreeNames()) ? undefined : this.#vocabulary.find(type);
  }

  #isComposite(node: Node | undefined): boolean {
    return isMap(node) && this.#definitionOf(keyOf(node.items[0]!))?.kind === "composite";
  }
}

function sampleValue(option: Option): OptionValue {
  if (option.type === "number")
    return Math.max(
      option.min,
      option.max === 1 && !option.whole ? 0.5 : Math.min(Number(option.max) || 1, option.whole ? 2 : 1),
    );
  if (option.type === "text") return option.choices?.[0] ?? "text";
  return (option.type === "name" && option.example) || "flag";
}
