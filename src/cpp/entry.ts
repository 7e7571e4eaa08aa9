// An entry of a blackboard, and the ways in which the library writes one. Each has its own rules about types.
import { textToNumber } from "./operators.ts";
import {
  cast,
  type Constant,
  describe,
  fits,
  isConstant,
  isText,
  parse,
  real,
  type Type,
  TYPE_WORDS,
  type Value,
  ValueError,
} from "./value.ts";

export type Version = 3 | 4;

export interface Entry {
  /**
   * Nothing, if there is no such entry. An `open` one has no type yet, and an `any` one was given none by SetBlackboard.
   * `theirs` stands for whatever type the user's own code gave it, and takes every value.
   */
  readonly declared?: Type | "open" | "any" | "theirs";
  /** Set if it cannot turn text into its type. */
  readonly cannotParse?: true;
  readonly value?: Value;
}

export function typeOf({ declared }: Entry): Type | undefined {
  return declared === "open" || declared === "any" || declared === "theirs" ? undefined : declared;
}

function refuse(value: Value | undefined, type: Type): never {
  throw new ValueError(`${describe(value)} cannot go in an entry that holds ${TYPE_WORDS[type]}`);
}

function parsedFor(entry: Entry, written: Constant): Constant | undefined {
  if (entry.cannotParse) throw new ValueError(`${describe(written)} cannot be converted to the entry's type`);
  const type = typeOf(entry);
  return type && parse(type, written.value as string);
}

/** As `Any::copyInto`: what is there already keeps its type. */
function copyInto(held: Value | undefined, value: Value): Value {
  if (!held || !isConstant(held) || !isConstant(value)) return value;
  if (isText(held) !== isText(value)) refuse(value, held.type);
  return { type: held.type, value: cast(value, held.type === "double" || isText(held) ? held.type : "long").value };
}

/** A script's assignment. */
export function assigned(entry: Entry, value: Value): Entry {
  const held = entry.value && isConstant(entry.value) ? entry.value : undefined;
  if (entry.declared === "theirs" || !isConstant(value) || (!held && entry.declared === "open"))
    return { ...entry, value };
  if (!isText(value) || (held && isText(held))) return { ...entry, value: copyInto(held, value) };
  return { ...entry, value: parsedFor(entry, value) ?? real(textToNumber(value)) };
}

/** `Blackboard::set` with a value of a known type, which is what the host and an output port call. */
export function withValue(version: Version, entry: Entry, value: Constant): Entry {
  const type = typeOf(entry);
  if (entry.declared === "theirs") return { ...entry, value };
  if (!entry.declared && isText(value)) return { declared: "open", value };
  if (!type && version === 4) return { declared: value.type, value };
  if (!type) return entry.declared ? { ...entry, value } : { declared: value.type, cannotParse: true, value };
  const isSafe = type === value.type || (version === 4 && !isText(value) && fits(type, value.value as number));
  const stored = isSafe ? value : isText(value) ? parsedFor(entry, value)! : refuse(value, type);
  return { ...entry, value: version === 4 ? copyInto(entry.value, stored) : stored };
}

/** Version 4's SetBlackboard. `isLocal` says that the entry is in the node's own blackboard, and not remapped. */
export function withAnyValue(entry: Entry, given: Value, isLocal: boolean): Entry {
  if (entry.declared === "theirs" || !isConstant(given))
    return { ...entry, declared: entry.declared ?? "theirs", value: given };
  if (!entry.declared) return { declared: given.type, cannotParse: true, value: given };
  const value = isText(given) && entry.declared !== "string" ? parsedFor(entry, given) : given;
  const type = typeOf(entry);
  if (type && type !== value?.type) refuse(value, type);
  return !type && isLocal ? { declared: "any", cannotParse: true, value } : { ...entry, value };
}
