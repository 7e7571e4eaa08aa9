import type { Value } from "./blackboard.ts";

export type OptionValue = Value | readonly number[];
export type Options = Readonly<Record<string, OptionValue>>;

interface Declared<Type> {
  readonly description: string;
  /** An option with no default is required. A function is given the node's number of children. */
  readonly default?: Type | ((childCount: number) => Type);
}

export interface NumberOption extends Declared<number> {
  readonly type: "number";
  readonly min: number;
  readonly max: number | "children";
  readonly whole?: boolean;
}

export interface FlagOption extends Declared<boolean> {
  readonly type: "flag";
}

export interface NameOption extends Declared<string> {
  readonly type: "name";
  readonly of: "key to read" | "key to write" | "host object";
}

export interface ValueOption extends Declared<Value> {
  readonly type: "value";
}

export interface WeightsOption extends Declared<readonly number[]> {
  readonly type: "weights";
}

export type Option = NumberOption | FlagOption | NameOption | ValueOption | WeightsOption;
export type DeclaredOptions = Readonly<Record<string, Option>>;

interface ValueTypes {
  number: number;
  flag: boolean;
  name: string;
  value: Value;
  weights: readonly number[];
}

/** The values that a node with these declared options is built from. */
export type ValuesOf<Declarations extends DeclaredOptions> = {
  readonly [Name in keyof Declarations]: ValueTypes[Declarations[Name]["type"]];
};

export function number(description: string, min: number, max: number, fallback?: number): NumberOption {
  return { type: "number", description, min, max, default: fallback };
}

export function fraction(description: string, fallback?: number): NumberOption {
  return number(description, 0, 1, fallback);
}

export function seconds(description: string, fallback?: number): NumberOption {
  return number(description, 0, 3600, fallback);
}

export function count(description: string, max: number, fallback?: number): NumberOption {
  return { ...number(description, 1, max, fallback), whole: true };
}

export function defaultOf(option: Option, childCount: number): OptionValue | undefined {
  return typeof option.default === "function" ? option.default(childCount) : option.default;
}

export function isDefault(option: Option, value: OptionValue, childCount: number): boolean {
  return String(value) === String(defaultOf(option, childCount));
}
