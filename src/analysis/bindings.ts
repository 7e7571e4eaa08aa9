// What the code of another program's node is given, in full. A signature is the short form of this that traces show.
import { type Port, portsOf, scopesIn } from "../cpp/ports.ts";
import type { Instance, Program } from "../cpp/program.ts";
import { keyOfPort, type Scope } from "../cpp/scope.ts";
import { printPort } from "../language/xml/ports.ts";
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

/** For each node of a tree for btlab's engine that takes any options. */
export function bindingsOf(root: ExpandedNode, vocabulary: Vocabulary): Map<ExpandedNode, Binding> {
  const portsByNode = [...scopesIn(root)].flatMap(([node, scope]) => {
    const definition = node.subtree ? undefined : vocabulary.get(node.type);
    if (!definition?.takesAnyOptions) return [];
    return {
      node,
      ports: node.xml ? portsOf(node, scope) : optionsAsPorts(node, scope, definition.kind === "condition"),
    };
  });
  const written = new Set(portsByNode.flatMap(({ ports }) => entriesOf(ports, true)));
  return new Map(
    portsByNode.map(({ node, ports }) => [
      node,
      {
        identity: identityOf(node, ports, (entry) => written.has(entry)),
        uses: entriesOf(ports, false),
        writes: entriesOf(ports, true),
      },
    ]),
  );
}

/** For each node of a program. `written` are the entries that scripts and built-in nodes write. */
export function identitiesOf({ dialect, instances }: Program, written: ReadonlySet<string>): Map<Instance, string> {
  const byPorts = new Set(instances.flatMap(({ ports }) => entriesOf([...ports.values()], true)));
  const mayAllBeWritten = instances.some(({ outside }) => outside?.seesAllKeys);
  const isWritten = (entry: string): boolean => mayAllBeWritten || written.has(entry) || byPorts.has(entry);
  return new Map(
    instances.map((instance) => {
      const { node, outside, ports, scope } = instance;
      const reach = outside?.seesAllKeys ? ` in ${scope.description}` : "";
      const hidden = (dialect.hiddenKeys?.get(nameOf(node)) ?? []).flatMap((key): Port[] => {
        const place = scope.placeOf(key);
        const isPlain = ports.has(key) || (place.entry === key && place.constant === undefined);
        return isPlain ? [] : [{ name: key, text: `{${key}}`, place, direction: "in" }];
      });
      return [instance, identityOf(node, [...ports.values(), ...hidden], isWritten) + reach];
    }),
  );
}

/** YAML has no ports' directions, so there a condition is taken at its word. */
function optionsAsPorts({ options }: ExpandedNode, scope: Scope, isCondition: boolean): Port[] {
  return Object.entries(options).map(([name, value]) => {
    const text = printPort(undefined, value ?? null);
    const key = keyOfPort(4, name, text);
    return {
      name,
      text,
      place: key === undefined ? undefined : scope.placeOf(key),
      direction: isCondition ? "in" : undefined,
    };
  });
}

function entriesOf(ports: readonly Port[], mustBeWritable: boolean): string[] {
  return ports.flatMap(({ direction, place }) => (place && !(mustBeWritable && direction === "in") ? place.entry : []));
}

function identityOf(node: ExpandedNode, ports: readonly Port[], isWritten: (entry: string) => boolean): string {
  function describe({ name, place, text }: Port): string {
    if (!place) return `${name}=${literal(text)}`;
    const { constant, entry, isGlobal } = place;
    const key = `{${isGlobal ? "@" : ""}${entry}}`;
    if (constant === undefined) return `${name}=${key}`;
    // Version 4 stores a number as one, and a port that wants text then gets other digits.
    const isFixed = !isWritten(entry) && !/^[-+.\d]|^(inf|nan)/i.test(constant);
    return isFixed ? `${name}=${literal(constant)}` : `${name}=${key} at first ${literal(constant)}`;
  }
  return ports.length === 0 ? nameOf(node) : `${nameOf(node)}(${ports.map(describe).toSorted().join(", ")})`;
}

/** Quoted, unless it could be taken for nothing else. */
function literal(text: string): string {
  return /^[\w.;/-]+$/.test(text) ? text : JSON.stringify(text);
}
