// Which entry of which blackboard a port leads to, as versions 3 and 4 of BehaviorTree.CPP each work it out.
import type { XmlDetails } from "../../tree/document.ts";

export type XmlVersion = "3" | "4";

export interface BlackboardEntry {
  /** As in `{goal}` for the main tree's, or `{Go#2/goal}` for one that only the second use of `Go` has. */
  readonly name: string;
  /** What a subtree's port put in it when the tree was made. */
  readonly constant?: string;
}

export interface XmlBlackboard {
  /** Equal for two blackboards only if every key leads to the same entry in both. */
  readonly description: string;
  entry(key: string): BlackboardEntry;
}

/** `{@key}` is apart from `{key}`, since a program may give the main tree's blackboard a parent. */
export const MAIN_BLACKBOARD: XmlBlackboard = { description: "main", entry: (key) => ({ name: `{${key}}` }) };

/** The key that a port's text refers to. Nothing, if the text is a literal. */
export function keyOfPort(version: XmlVersion, port: string, text: string): string | undefined {
  return text === "=" || (version === "4" && text === "{=}") ? port : pointerIn(version, text);
}

export function pointerIn(version: XmlVersion, text: string): string | undefined {
  return (version === "4" ? /^ *\{(.+)\} *$/s : /^\$?\{(.+)\}$/s).exec(text)?.[1];
}

/** The blackboard of one use of a subtree. `use` names that use, and no other. */
export function blackboardInside(
  version: XmlVersion,
  use: string,
  details: XmlDetails,
  outer: XmlBlackboard,
): XmlBlackboard {
  const { attributes, defaults } = details;
  const isOn = (flag: string): boolean => /^(true|1)$/i.test(attributes[flag] ?? "");
  if (version === "3" && isOn("__shared_blackboard")) return outer;

  function entry(key: string): BlackboardEntry {
    const own = { name: `{${use}/${key}}` };
    const written = Object.hasOwn(attributes, key) ? attributes[key]! : undefined;
    if (version === "3") return written === undefined ? own : outer.entry(written);
    if (key.startsWith("@")) return MAIN_BLACKBOARD.entry(key);
    const given = written !== undefined && isPortName(key) ? written.replace(/^\{=\}$/, () => `{${key}}`) : undefined;
    if (given === undefined && isOn("_autoremap")) return key.startsWith("_") ? own : outer.entry(key);
    const text = given ?? (Object.hasOwn(defaults, key) ? defaults[key] : undefined);
    const pointer = text && pointerIn(version, text);
    return pointer ? outer.entry(pointer) : { ...own, constant: text };
  }
  const ports = JSON.stringify(
    [attributes, defaults].map((some) => Object.entries(some).toSorted(([a], [b]) => (a < b ? -1 : 1))),
  );
  return { description: `${use} ${ports} in ${outer.description}`, entry };
}

function isPortName(name: string): boolean {
  return /^[a-z][^.:]*$/i.test(name);
}
