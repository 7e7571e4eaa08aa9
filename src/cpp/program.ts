// A tree from XML as the library builds it: each node with its code, its ports and its scripts.
import { descendants, nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { type CppDefinition, type Result, SCRIPT_ATTRIBUTES } from "./definition.ts";
import { definitionIn, type Dialect, type LeafTrait } from "./dialects.ts";
import { type Entry, typeOf, withValue } from "./entry.ts";
import { SubTree } from "./nodes/decorators.ts";
import { OUTSIDE_LEAF, unknownBranch } from "./nodes/outside.ts";
import { parseScript, partsOf, type Script } from "./parse-script.ts";
import { type Port, portsOf, scopesIn } from "./ports.ts";
import { isOn, keyOfPort, MAIN_SCOPE, type Place, type Scope } from "./scope.ts";
import { type Constant, fits, numberIn, text, type Type, TYPE_WORDS, ValueError } from "./value.ts";

export interface Instance {
  /** Its place among the program's instances, parents first. */
  readonly slot: number;
  readonly node: ExpandedNode;
  readonly definition: CppDefinition;
  /** Set if only the user's program has its code. */
  readonly outside?: { readonly results: readonly Result[]; readonly trait?: LeafTrait; readonly seesAllKeys: boolean };
  readonly children: readonly Instance[];
  readonly scope: Scope;
  readonly ports: ReadonlyMap<string, Port>;
  /** By port or attribute. */
  readonly scripts: ReadonlyMap<string, Script>;
}

export interface Program {
  readonly dialect: Dialect;
  readonly instances: readonly Instance[];
  /** Each entry that a port or a script leads to. */
  readonly places: ReadonlyMap<string, Place>;
}

const THREE: readonly Result[] = ["success", "failure", "running"];
const RESULTS = { 3: THREE, 4: [...THREE, "skipped"] as const };
const UNKNOWN = {
  3: { composite: unknownBranch("composite", RESULTS[3]), decorator: unknownBranch("decorator", RESULTS[3]) },
  4: { composite: unknownBranch("composite", RESULTS[4]), decorator: unknownBranch("decorator", RESULTS[4]) },
};

/** The dialect's code for a node, unless a key stands in a port where btlab cannot follow one. */
export function codeOf(
  node: Pick<ExpandedNode, "type" | "writtenAs" | "xml">,
  dialect: Dialect,
): CppDefinition | undefined {
  const { attributes, tag, version } = node.xml!;
  const definition = tag.startsWith("SubTree") ? undefined : definitionIn(dialect, node.writtenAs!, attributes);
  const isOpaque = Object.entries(definition?.ports ?? {}).some(
    ([port, { isReadOnce, type }]) =>
      (isReadOnce || type === "script" || type === "key") && keyOfPort(version, port, attributes[port] ?? ""),
  );
  return isOpaque ? undefined : definition;
}

/** `isScripted` picks leaves and subtrees that are to be played from outside, although their code is known. */
export function compile(
  root: ExpandedNode,
  vocabulary: Vocabulary,
  dialect: Dialect,
  isScripted: (node: ExpandedNode) => boolean = () => false,
): Program {
  const scopes = scopesIn(root);
  const instances: Instance[] = [];

  function outsideOf(node: ExpandedNode): NonNullable<Instance["outside"]> {
    const { attributes = {}, tag = "SubTree" } = node.xml ?? {};
    const isTree = tag.startsWith("SubTree");
    const isCondition = !node.subtree && vocabulary.get(node.type).kind === "condition";
    const trait = isTree ? undefined : (dialect.leaves.get(nameOf(node)) ?? (isCondition ? "condition" : undefined));
    const shares = ["_autoremap", "__autoremap", "__shared_blackboard"].some((flag) => isOn(attributes[flag]));
    const results = trait ? THREE.slice(0, 2) : isTree ? RESULTS[dialect.version] : THREE;
    return { results, trait, seesAllKeys: isTree ? shares : dialect.nodes.has(nameOf(node)) };
  }

  function build(node: ExpandedNode): Instance {
    const isLeaf = isScripted(node) || node.children.length === 0;
    const own = node.subtree ? SubTree : codeOf(node, dialect);
    const code = isScripted(node) ? undefined : own;
    const kind = node.subtree ? "decorator" : vocabulary.get(node.type).kind;
    const scope = scopes.get(node)!;
    const ports = new Map(portsOf(node, scope, code).map((port) => [port.name, port]));
    const written = Object.entries(node.xml?.attributes ?? {}).filter(
      ([name]) => SCRIPT_ATTRIBUTES.includes(name) || code?.ports?.[name]?.type === "script",
    );
    const children: Instance[] = [];
    const instance = {
      slot: instances.length,
      node,
      definition: code ?? (isLeaf ? OUTSIDE_LEAF : UNKNOWN[dialect.version][kind as "composite"]),
      outside: code ? undefined : outsideOf(node),
      children,
      scope,
      ports,
      scripts: new Map(written.map(([name, source]) => [name, parseScript(source)])),
    };
    instances.push(instance);
    if (!isLeaf) children.push(...node.children.map(build));
    return instance;
  }

  build(root);
  const places = instances.flatMap(({ ports, scope, scripts }) => [
    ...[...ports.values()].flatMap(({ place }) => place ?? []),
    ...partsOf([...scripts.values()].flat()).flatMap((part) => (part.kind === "name" ? scope.placeOf(part.name) : [])),
  ]);
  return { dialect, instances, places: new Map(places.map((place) => [place.entry, place])) };
}

export function lastIndexUnder({ node }: Instance): number {
  return descendants(node).at(-1)!.index;
}

export function isMain({ owner }: Place): boolean {
  return owner === MAIN_SCOPE;
}

/** The type with which a port creates its entry. Nothing, for a key that is written bare. */
export function declaredBy({ definition, outside }: Instance, port: string): Entry["declared"] {
  const type = outside ? "other" : (definition.ports?.[port]?.type ?? "other");
  if (type === "key") return undefined;
  return type === "any" ? "open" : type === "other" || type === "status" || type === "script" ? "theirs" : type;
}

/** The blackboards once the tree has been made, given what the host wrote before that. */
export function entriesAtLoad(
  { dialect, instances, places }: Program,
  given: ReadonlyMap<string, Entry>,
): Map<string, Entry> {
  const entries = new Map(given);
  for (const { constant, entry } of places.values())
    if (constant !== undefined)
      entries.set(entry, withValue(dialect.version, {}, dialect.version === 4 ? typed(constant) : text(constant)));
  for (const instance of instances) {
    for (const { name, place } of instance.ports.values()) {
      const declared = declaredBy(instance, name);
      if (!place || !declared) continue;
      const [had, wanted] = [typeOf(entries.get(place.entry) ?? {}), typeOf({ declared })];
      if (!entries.has(place.entry)) entries.set(place.entry, { declared });
      else if (had && wanted && had !== wanted && had !== "string")
        throw new ValueError(
          `${place.entry} holds ${TYPE_WORDS[had]}, and ${nameOf(instance.node)} needs ${TYPE_WORDS[wanted]} of another type for its ${name}`,
        );
    }
  }
  return entries;
}

/** Version 4 stores a subtree's constant as a number if it reads as one. */
function typed(constant: string): Constant {
  const value = numberIn(constant);
  if (value === undefined) return text(constant);
  const type: Type = /^-?\d+$/.test(constant) ? (fits("int", value) ? "int" : "long") : "double";
  return { type, value };
}
