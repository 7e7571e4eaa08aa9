import { listed, matchName, plural, quote, unknownName } from "../base/wording.ts";
import type { Gun } from "../games/shooter/level.ts";
import { ORDER_FIELDS } from "../games/shooter/player/orders.ts";
import type { Source } from "../language/source.ts";
import type { Value } from "../tree/blackboard.ts";
import { descendants, paramName, type Position, type TreeDocument } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { Flow } from "./flow.ts";
import { findShadows } from "./shadows.ts";

export interface Linted {
  readonly nodes: readonly ExpandedNode[];
  /** The ids of the nodes that some use of theirs may tick. */
  readonly tickable: ReadonlySet<string>;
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

  for (const node of nodes.filter(({ id }) => tickable.has(id))) {
    warnOfUnticked(source, node, tickable);
    if (!lasting.has(node.id)) {
      const mend = "Only a tick's last order counts, so end the tick here or remove one of them.";
      source.warn(
        node.at,
        `${node.type} never moves the player: a later node always gives another order in the same tick. ${mend}`,
      );
    }
    if (node.subtree || !/^(memory|step)?selector$/i.test(node.type)) continue;
    for (const { narrower, wider } of findShadows(node, vocabulary)) {
      source.warn(
        narrower.at,
        `this ${narrower.type} branch is shadowed: whenever it holds, so does ${wider.type}${onLine(wider.at)}, whose branch goes first. Put the narrower test first.`,
      );
    }
  }
  warnOfUnused(source, document, nodes);
  warnOfUnwrittenKeys(source, nodes, vocabulary);
  return { nodes, tickable };
}

/** `guns` are those that the bot may meet. */
export function lintBot(source: Source, bot: TreeDocument, vocabulary: Vocabulary, guns: readonly Gun[]): void {
  const { nodes, tickable } = lintTree(source, bot, vocabulary);
  if (
    !nodes.some(
      ({ id, type, subtree }) => !subtree && tickable.has(id) && (type === "MoveToExit" || vocabulary.get(type).custom),
    )
  ) {
    source.warn(
      source.keyAt(["tree"]),
      "this bot has no way to reach the exit, so it cannot win. Add a MoveToExit that can be ticked.",
    );
  }
  for (const { at, options } of nodes.filter(({ type }) => type === "Is")) {
    const { values } = Object.entries(ORDER_FIELDS).find(([key]) => key === options["key"])?.[1] ?? {};
    if (!values || values.includes(options["value"] as Value)) continue;
    source.warn(
      at,
      `${quote(options["key"])} is never ${quote(options["value"])}. It is ${listed(values.map(String), "or")}.`,
    );
  }
  const names = guns.map(({ name }) => name);
  for (const {
    at,
    options: { gun },
  } of nodes) {
    if (typeof gun === "string" && !matchName(gun, names)) source.warn(at, unknownName("gun", gun, names));
  }
}

function warnOfUnticked(source: Source, parent: ExpandedNode, tickable: ReadonlySet<string>): void {
  const unticked = parent.children.filter(({ id }) => !tickable.has(id));
  if (parent.type.startsWith("random")) {
    for (const child of unticked) source.warn(child.at, `${child.type} is never ticked, because its weight is 0.`);
    return;
  }
  const [first, ...rest] = unticked;
  if (!first) return;
  const before = parent.children[parent.children.indexOf(first) - 1]!;
  const subject =
    rest.length === 0 ? `${first.type} is` : `${first.type} and the ${plural(rest.length, "node")} after it are`;
  const reason = /sequence$/i.test(parent.type)
    ? "cannot succeed here, and a sequence moves on only after a success"
    : "cannot fail here, and a selector moves on only after a failure";
  source.warn(first.at, `${subject} never ticked: ${before.type}${onLine(before.at)} ${reason}.`);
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

function warnOfUnwrittenKeys(source: Source, nodes: readonly ExpandedNode[], vocabulary: Vocabulary): void {
  const keyed = nodes.filter(({ options }) => "key" in options);
  const written = new Set<unknown>([
    ...vocabulary.hostKeys,
    ...keyed.filter(({ type }) => type !== "Is").map(({ options }) => options["key"]),
  ]);
  for (const { at, options } of keyed.filter((node) => !written.has(node.options["key"]))) {
    source.warn(
      at,
      `nothing writes the key ${quote(options["key"])}, so it is always false. Write it with Set or record.`,
    );
  }
}

function onLine(at: Position | undefined): string {
  return at ? ` on line ${at.line}` : "";
}
