// What the code of another program's node is given, in full. A signature is the short form of this that traces show.
import {
  type BlackboardEntry,
  blackboardInside,
  keyOfPort,
  MAIN_BLACKBOARD,
  pointerIn,
  type XmlBlackboard,
  type XmlVersion,
} from "../language/xml/blackboards.ts";
import { printPort } from "../language/xml/ports.ts";
import type { NodeDefinition } from "../tree/definition.ts";
import { nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

export interface Binding {
  /** Reads like a signature. Two nodes with equal identities are given the same literals and the same entries. */
  readonly identity: string;
  /** The entries that its ports lead to, and those of them that it may write. */
  readonly uses: readonly string[];
  readonly writes: readonly string[];
}

interface Port {
  readonly name: string;
  readonly value: BlackboardEntry | string;
  readonly mayWrite: boolean;
}

/** Stands for a port on a node that can reach the whole of its blackboard. */
const ANY_KEY = "any key";

/** The library's own leaves that take a key as bare text, and the port that holds it. */
const KEY_PORTS = new Map([
  ["SetBlackboard", "output_key"],
  ["UnsetBlackboard", "key"],
]);

/** For each node that takes any options. A file that gives no version is read as both, and must fit either. */
export function bindingsOf(root: ExpandedNode, vocabulary: Vocabulary): Map<ExpandedNode, Binding> {
  const [early, late] = [bindingsIn("3", root, vocabulary), bindingsIn("4", root, vocabulary)];
  return new Map(
    Array.from(late, ([node, binding]) => {
      const other = early.get(node)!;
      if (other.identity === binding.identity) return [node, binding];
      const identity = `${binding.identity}, which version 3 reads as ${other.identity}`;
      return [node, { identity, uses: [...binding.uses, ...other.uses], writes: [...binding.writes, ...other.writes] }];
    }),
  );
}

function bindingsIn(unstated: XmlVersion, root: ExpandedNode, vocabulary: Vocabulary): Map<ExpandedNode, Binding> {
  const portsByNode = new Map<ExpandedNode, Port[]>();
  const useCounts = new Map<string, number>();
  function visit(node: ExpandedNode, blackboard: XmlBlackboard): void {
    const { subtree, type, xml } = node;
    const version = (xml ? (xml.format ?? unstated) : "4") as XmlVersion;
    if (subtree && xml) useCounts.set(type, (useCounts.get(type) ?? 0) + 1);
    if (!subtree && vocabulary.get(type).takesAnyOptions)
      portsByNode.set(node, portsOf(node, vocabulary.get(type), version, blackboard));
    const inner =
      subtree && xml ? blackboardInside(version, `${type}#${useCounts.get(type)}`, xml, blackboard) : blackboard;
    for (const child of node.children) visit(child, inner);
  }
  visit(root, MAIN_BLACKBOARD);

  const allPorts = [...portsByNode.values()].flat();
  const written = new Set(allPorts.flatMap((port) => (port.mayWrite ? entryOf(port) : [])));
  const mayAllBeWritten = allPorts.some(({ name }) => name === ANY_KEY);
  function describe({ name, value }: Port): string {
    if (typeof value === "string") return `${name}=${literal(value)}`;
    const { constant } = value;
    if (constant === undefined) return `${name}=${value.name}`;
    // Version 4 stores a number as one, and a port that wants text then gets other digits.
    const isFixed = !mayAllBeWritten && !written.has(value.name) && !/^[-+.\d]|^(inf|nan)/i.test(constant);
    return isFixed ? `${name}=${literal(constant)}` : `${name}=${value.name} at first ${literal(constant)}`;
  }
  return new Map(
    Array.from(portsByNode, ([node, ports]) => [
      node,
      {
        identity: ports.length === 0 ? nameOf(node) : `${nameOf(node)}(${ports.map(describe).toSorted().join(", ")})`,
        uses: ports.flatMap(entryOf),
        writes: ports.filter(({ mayWrite }) => mayWrite).flatMap(entryOf),
      },
    ]),
  );
}

function portsOf(
  node: ExpandedNode,
  { kind, obstacle }: NodeDefinition,
  version: XmlVersion,
  blackboard: XmlBlackboard,
): Port[] {
  const { options, xml } = node;
  const texts: Record<string, unknown> = xml ? { ...xml.defaults, ...xml.attributes } : options;
  const keyPort = xml && KEY_PORTS.get(nameOf(node));
  const ports = Object.entries(texts).map(([name, value]): Port => {
    const text = printPort(undefined, value ?? null);
    if (name === keyPort) return { name, value: blackboard.entry(pointerIn(version, text) ?? text), mayWrite: true };
    const key = keyPort ? pointerIn(version, text) : keyOfPort(version, name, text);
    // YAML has no ports' directions, so there a condition is taken at its word.
    const mayWrite = !keyPort && (xml ? !xml.inputs.includes(name) : kind !== "condition");
    return { name, value: key === undefined ? text : blackboard.entry(key), mayWrite };
  });
  // A script may use any key, and so may a node that reads the name of its key. Unsetting does not follow a remapping.
  const keyText = keyPort && String(texts[keyPort]);
  const mayUseAnyKey = obstacle || keyPort === "key" || (keyText && keyOfPort(version, keyPort, keyText));
  return mayUseAnyKey
    ? [...ports, { name: ANY_KEY, value: `${keyText ?? ""} ${blackboard.description}`, mayWrite: false }]
    : ports;
}

/** `{@key}` may well be `{key}`, so for what a write can reach they are one. */
function entryOf({ value }: Port): string[] {
  return typeof value === "string" ? [] : [value.name.replace(/^\{@/, "{")];
}

/** Quoted, unless it could be taken for nothing else. */
function literal(text: string): string {
  return /^[\w.;/-]+$/.test(text) ? text : JSON.stringify(text);
}
