import { nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { type CppDefinition, SCRIPT_ATTRIBUTES } from "./definition.ts";
import { keyOfPort, MAIN_SCOPE, type Place, pointerIn, type Scope, scopeInside } from "./scope.ts";

/** A port as one use of a node has it: a literal, or a key with the entry that it leads to. */
export interface Port {
  readonly name: string;
  readonly text: string;
  readonly key?: string;
  readonly place?: Place;
  /** Nothing, if no model says. */
  readonly direction?: "in" | "out" | "both";
}

/** The blackboard of each node. A subtree's use is itself in the blackboard outside it. */
export function scopesIn(root: ExpandedNode): Map<ExpandedNode, Scope> {
  const scopes = new Map<ExpandedNode, Scope>();
  const useCounts = new Map<string, number>();
  function visit(node: ExpandedNode, scope: Scope): void {
    scopes.set(node, scope);
    const xml = node.subtree && node.xml;
    if (xml) useCounts.set(node.type, (useCounts.get(node.type) ?? 0) + 1);
    const inner = xml ? scopeInside(`${node.type}#${useCounts.get(node.type)}`, xml, scope) : scope;
    for (const child of node.children) visit(child, inner);
  }
  visit(root, MAIN_SCOPE);
  return scopes;
}

/** For a node from XML. A definition says what its ports are, and otherwise the model does. */
export function portsOf(node: ExpandedNode, scope: Scope, definition?: CppDefinition): Port[] {
  if (!node.xml || node.subtree) return [];
  const { attributes, defaults, directions, tag, version } = node.xml;
  const declared = definition?.ports ?? {};
  const fallbacks = definition
    ? Object.entries(declared).flatMap(([name, port]) => (port.default ? [[name, port.default] as const] : []))
    : Object.entries(defaults);
  const texts = new Map([...fallbacks, ...Object.entries(attributes)]);
  // The library's own leaves that take a key as bare text.
  const keyPort = { SetBlackboard: "output_key", UnsetBlackboard: "key" }[nameOf(node)];
  return Array.from(texts, ([name, text]): Port => {
    const isBareKey = (name === keyPort || (version === 3 && tag === "SubTree")) && !name.startsWith("__");
    const key = isBareKey
      ? (pointerIn(version, text) ?? text)
      : keyPort
        ? pointerIn(version, text)
        : keyOfPort(version, name, text);
    const own = Object.hasOwn(declared, name) ? declared[name]!.direction : undefined;
    const modelled = Object.hasOwn(directions, name) ? directions[name] : undefined;
    const direction = name === keyPort ? "out" : definition && !definition.usesAllPorts ? (own ?? "in") : modelled;
    return { name, text, direction, ...(key !== undefined && { key, place: scope.placeOf(key) }) };
  }).filter(({ name }) => !SCRIPT_ATTRIBUTES.includes(name));
}
