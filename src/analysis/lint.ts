import type { Position } from "../base/diagnostic.ts";
import { listed, plural, quote } from "../base/wording.ts";
import type { Source } from "../language/source.ts";
import { isSameValue, type Value } from "../tree/blackboard.ts";
import type { Facts, NodeDefinition } from "../tree/definition.ts";
import { descendants, nameOf, paramName, type TreeDocument } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import type { NameOption } from "../tree/option.ts";
import { obstacleOf } from "../language/obstacle.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { factsAbout, Flow } from "./flow.ts";
import { findShadows } from "./shadows.ts";

export interface Linted {
  readonly vocabulary: Vocabulary;
  readonly nodes: readonly ExpandedNode[];
  /** The ids of the nodes that some use of theirs may tick. */
  readonly tickable: ReadonlySet<string>;
  /** Leaves whose order a later leaf of the same tick always replaces. */
  readonly overruled: readonly ExpandedNode[];
}

/** Adds to the source the warnings that apply to any tree. */
export function lintTree(source: Source, document: TreeDocument, vocabulary: Vocabulary): Linted {
  const root = expand(document, vocabulary);
  const flow = new Flow(root, vocabulary);
  const all = descendants(root);
  // A subtree's nodes are written once, so each is judged over all its uses and warned of once.
  const nodes = [...new Map(all.map((node) => [node.id, node])).values()];
  const tickable = new Set([...flow.ticked].map(({ id }) => id));
  const lasting = new Set([...flow.ticked].filter((node) => !flow.overwritten.has(node)).map(({ id }) => id));

  // The flow is that of btlab's engine, in which nothing is skipped.
  const isFollowed = !nodes.some((node) => obstacleOf(node, vocabulary));
  for (const node of nodes.filter(({ id }) => isFollowed && tickable.has(id))) {
    warnOfUnticked(source, node, tickable, factsAbout(node, vocabulary));
    const { onward, order } = factsAbout(node, vocabulary);
    if (onward !== "failure" || order === "random") continue;
    for (const { narrower, wider } of findShadows(node, vocabulary)) {
      source.warn(
        narrower.at,
        `this ${nameOf(narrower)} branch is shadowed: whenever it holds, so does ${nameOf(wider)}${onLine(wider.at)}, whose branch goes first. Put the narrower test first.`,
      );
    }
  }
  warnOfUnused(source, document, nodes);
  warnOfKeys(source, nodes, vocabulary);
  return { vocabulary, nodes, tickable, overruled: nodes.filter(({ id }) => tickable.has(id) && !lasting.has(id)) };
}

function warnOfUnticked(
  source: Source,
  parent: ExpandedNode,
  tickable: ReadonlySet<string>,
  { onward, order }: Facts,
): void {
  const unticked = parent.children.filter(({ id }) => !tickable.has(id));
  if (order === "random") {
    for (const child of unticked) source.warn(child.at, `${nameOf(child)} is never ticked, because its weight is 0.`);
    return;
  }
  const [first, ...rest] = unticked;
  if (!first) return;
  const before = parent.children[parent.children.indexOf(first) - 1]!;
  const subject =
    rest.length === 0 ? `${nameOf(first)} is` : `${nameOf(first)} and the ${plural(rest.length, "node")} after it are`;
  const reason =
    onward === "success"
      ? "cannot succeed here, and a sequence moves on only after a success"
      : "cannot fail here, and a selector moves on only after a failure";
  source.warn(first.at, `${subject} never ticked: ${nameOf(before)}${onLine(before.at)} ${reason}.`);
}

function warnOfUnused(source: Source, { params, subtrees, tree }: TreeDocument, nodes: readonly ExpandedNode[]): void {
  const used = new Set(nodes.filter((node) => node.subtree).map(({ type }) => type));
  for (const name of Object.keys(subtrees).filter((subtree) => !used.has(subtree))) {
    source.warn(
      source.keyAt(["subtrees", name]),
      `the subtree ${quote(name)} is never used. Name it in the tree, or remove it.`,
    );
  }
  const written = [tree, ...Object.values(subtrees)].flatMap(descendants);
  const referred = new Set(written.flatMap(({ options }) => Object.values(options).map(paramName)));
  for (const name of Object.keys(params).filter((param) => !referred.has(param))) {
    source.warn(
      source.keyAt(["params", name]),
      `the param ${quote(name)} is never used. Give it to an option as $${name}, or remove it.`,
    );
  }
}

function warnOfKeys(source: Source, nodes: readonly ExpandedNode[], vocabulary: Vocabulary): void {
  const keyOptions = ({ options }: NodeDefinition, of: NameOption["of"]): string[] =>
    Object.entries(options).flatMap(([name, option]) => (option.type === "name" && option.of === of ? name : []));
  const keysOf = ({ options, subtree, type }: ExpandedNode, of: NameOption["of"]): string[] =>
    subtree ? [] : keyOptions(vocabulary.get(type), of).map((name) => options[name] as string);
  const writers = vocabulary.definitions
    .filter((one) => keyOptions(one, "key to write").length > 0)
    .map(({ name }) => name);
  const written = new Set([...vocabulary.fields.keys(), ...nodes.flatMap((node) => keysOf(node, "key to write"))]);
  for (const node of nodes) {
    for (const key of keysOf(node, "key to read")) {
      const values = vocabulary.fields.get(key)?.values;
      const value = node.options["value"] as Value | undefined;
      if (!written.has(key))
        source.warn(
          node.at,
          `nothing writes the key ${quote(key)}, so it is always false. Write it with ${listed(writers, "or")}.`,
        );
      else if (value !== undefined && values && !values.some((known) => isSameValue(known, value)))
        source.warn(node.at, `${quote(key)} is never ${quote(value)}. It is ${listed(values.map(String), "or")}.`);
    }
  }
}

function onLine(at: Position | undefined): string {
  return at ? ` on line ${at.line}` : "";
}
