// Which entry of which blackboard a key leads to, as versions 3 and 4 each work it out.
import type { XmlDetails } from "../tree/document.ts";
import type { Version } from "./entry.ts";

export interface Place {
  /** As in `goal` for the main tree's entry, or `Go#2/goal` for one that only the second use of `Go` has. */
  readonly entry: string;
  /** The blackboard that holds it. */
  readonly owner: Scope;
  /** What a subtree's port put in it when the tree was made. */
  readonly constant?: string;
  /** Set if it was reached as `@key`. A program may give the main tree's blackboard a parent, which that would lead to. */
  readonly isGlobal?: true;
}

/** The blackboard of the main tree, or of one use of a subtree. */
export interface Scope {
  /** Equal for two scopes only if every key leads to the same entry in both. */
  readonly description: string;
  placeOf(key: string): Place;
}

export const MAIN_SCOPE: Scope = {
  description: "main",
  placeOf: (key) => ({
    entry: key.replace(/^@/, ""),
    owner: MAIN_SCOPE,
    ...(key.startsWith("@") && { isGlobal: true }),
  }),
};

/** The key that a port's text refers to. Nothing, if the text is a literal. */
export function keyOfPort(version: Version, port: string, text: string): string | undefined {
  return text === "=" || (version === 4 && text === "{=}") ? port : pointerIn(version, text);
}

export function pointerIn(version: Version, text: string): string | undefined {
  return (version === 4 ? /^ *\{(.+)\} *$/s : /^\$?\{(.+)\}$/s).exec(text)?.[1];
}

/** Version 4 passes over an attribute that is not. */
export function isPortName(name: string): boolean {
  return /^[a-z][^.:]*$/i.test(name);
}

export function isOn(flag: string | undefined): boolean {
  return /^(true|1)$/i.test(flag ?? "");
}

/** `use` names that use of the subtree, and no other. */
export function scopeInside(use: string, { attributes, defaults, tag, version }: XmlDetails, outer: Scope): Scope {
  const isPlain3 = version === 3 && tag !== "SubTreePlus";
  if (isPlain3 && isOn(attributes["__shared_blackboard"])) return outer;
  const sharesAll = !isPlain3 && isOn(attributes[version === 3 ? "__autoremap" : "_autoremap"]);

  function placeOf(key: string): Place {
    const own = { entry: `${use}/${key}`, owner: scope };
    let text = Object.hasOwn(attributes, key) && (version === 3 || isPortName(key)) ? attributes[key] : undefined;
    if (isPlain3) return text === undefined ? own : outer.placeOf(text);
    if (version === 4 && key.startsWith("@")) return MAIN_SCOPE.placeOf(key);
    if (text === undefined && sharesAll) return version === 4 && key.startsWith("_") ? own : outer.placeOf(key);
    if (version === 4 && text === "{=}") return outer.placeOf(key);
    if (version === 4 && Object.hasOwn(defaults, key)) text ??= defaults[key];
    const pointer = text && pointerIn(version, text);
    return pointer ? outer.placeOf(pointer) : { ...own, constant: text };
  }
  const ports = JSON.stringify(
    [attributes, defaults].map((some) => Object.entries(some).toSorted(([a], [b]) => (a < b ? -1 : 1))),
  );
  const scope: Scope = { description: `${use} ${version} ${tag} ${ports} in ${outer.description}`, placeOf };
  return scope;
}
