import { idKey, nameKey } from "../base/name-key.ts";
import { describeValue } from "../language/draw-tree.ts";
import { keyIn, printPort } from "../language/xml/ports.ts";
import { nameOf } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { isDefault } from "../tree/option.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

/** Says what a `{key}` in a port stands for, as the main tree would write it. */
type KeyMapping = (key: string) => string;

const MAIN_SCOPE: KeyMapping = (key) => `{${key.replace(/^@/, "")}}`;

/**
 * For each leaf, its name with the options that are not at their defaults, as in `HealthLow(below=0.3)`. Two leaves do the
 * same thing exactly if these are equal. In XML, a key is followed out through the subtrees that remap it.
 */
export function signaturesOf(root: ExpandedNode, vocabulary: Vocabulary): Map<ExpandedNode, string> {
  const signatures = new Map<ExpandedNode, string>();
  const uses = new Map<string, number>();
  function visit(node: ExpandedNode, scope: KeyMapping): void {
    if (node.children.length === 0) signatures.set(node, signatureOf(node, vocabulary, scope));
    if (node.ports) uses.set(node.type, (uses.get(node.type) ?? 0) + 1);
    const inner = node.ports ? scopeInside(node.ports, `${node.type}#${uses.get(node.type)}`, scope) : scope;
    for (const child of node.children) visit(child, inner);
  }
  visit(root, MAIN_SCOPE);
  return signatures;
}

function signatureOf(node: ExpandedNode, vocabulary: Vocabulary, scope: KeyMapping): string {
  const { options: declared, takesAnyOptions } = vocabulary.get(node.type);
  const options = Object.entries(node.options).flatMap(([name, value]) => {
    if (takesAnyOptions) return `${name}=${portText(resolved(name, value, scope))}`;
    if (isDefault(declared[name]!, value, 0)) return [];
    return `${name}=${describeValue(declared[name]!.type === "value" && typeof value === "string" ? idKey(value) : value)}`;
  });
  return options.length === 0
    ? nameOf(node)
    : `${nameOf(node)}(${(takesAnyOptions ? options.toSorted() : options).join(", ")})`;
}

/** As XML would have it, so that both formats agree. Text that could be read as the next option is quoted. */
function portText(value: unknown): string {
  const text = printPort(undefined, value ?? null);
  return /,\s*[^\s,=]+=|^"/.test(text) ? JSON.stringify(text) : text;
}

/** `{=}` is short for a key with the port's own name. */
function resolved<Value>(port: string, value: Value, scope: KeyMapping): Value | string {
  const key = keyIn(value);
  return key === undefined ? value : scope(key === "=" ? port : key);
}

/** A subtree has a blackboard of its own, but for the keys that it remaps and those that start with @. */
function scopeInside(ports: Readonly<Record<string, string>>, use: string, outer: KeyMapping): KeyMapping {
  const isShared = /^(true|1)$/i.test(ports["_autoremap"] ?? ports["__shared_blackboard"] ?? "");
  return (key) => {
    if (key.startsWith("@")) return MAIN_SCOPE(key);
    if (Object.hasOwn(ports, key)) return resolved(key, ports[key]!, outer);
    return isShared && !key.startsWith("_") ? outer(key) : `{${use}/${key}}`;
  };
}

/** Equal for names, signatures or lines of a trace that differ only in spelling. Inside brackets, only spaces do not count. */
export function scriptKey(text: string): string {
  return text.replace(/\([^)]*\)|[^(]+/g, (part) => (part.startsWith("(") ? part.replace(/\s/g, "") : nameKey(part)));
}
