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

/** Reaches the node exactly as it was written. */
export interface TextOption extends Declared<string> {
  readonly type: "text";
  readonly choices?: readonly string[];
}

/** Reaches the node as its `nameKey`, or a key as its `idKey`, so that any spelling of it matches. */
export interface NameOption extends Declared<string> {
  readonly type: "name";
  readonly of: "key to read" | "key to write" | "host object";
  /** What an editor fills in at first. */
  readonly example?: string;
}

export interface ValueOption extends Declared<Value> {
  readonly type: "value";
}

export interface WeightsOption extends Declared<readonly number[]> {
  readonly type: "weights";
}

export type Option = NumberOption | FlagOption | TextOption | NameOption | ValueOption | WeightsOption;
export type DeclaredOptions = Readonly<Record<string, Option>>;

interface ValueTypes {
  number: number;
  flag: boolean;
  text: string;
  name: string;
  value: Value;
  weights: readonly number[];
}

type ValueOf<One extends Option> = One extends { readonly choices: readonly (infer Choice)[] }
  ? Choice
  : ValueTypes[One["type"]];

/** The values that a node with these declared options is given. */
export type ValuesOf<Declared extends DeclaredOptions> = { readonly [Name in keyof Declared]: ValueOf<Declared[Name]> };

type NamesWithDefaults<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends { readonly default: NonNullable<unknown> } ? Name : never;
}[keyof Declared];

/** The values that its builder takes. */
export type GivenOptions<Declared extends DeclaredOptions> = Partial<ValuesOf<Declared>> &
  Omit<ValuesOf<Declared>, NamesWithDefaults<Declared>>;

/** The last argument of each of the functions below is the default. An option with none is required. */
type WithDefault<One, Fallback extends unknown[]> = One & { readonly default: Fallback[0] };

export function number<Fallback extends [] | [number]>(
  description: string,
  min: number,
  max: number,
  ...[fallback]: Fallback
): WithDefault<NumberOption, Fallback> {
  return { type: "number", description, min, max, default: fallback };
}

/** From 0 to 1. */
export function fraction<Fallback extends [] | [number]>(
  description: string,
  ...fallback: Fallback
): WithDefault<NumberOption, Fallback> {
  return number(description, 0, 1, ...fallback);
}

/** From 0 to an hour. */
export function seconds<Fallback extends [] | [number]>(
  description: string,
  ...fallback: Fallback
): WithDefault<NumberOption, Fallback> {
  return number(description, 0, 3600, ...fallback);
}

/** A whole number from 1. */
export function count<Fallback extends [] | [number]>(
  description: string,
  max: number,
  ...fallback: Fallback
): WithDefault<NumberOption, Fallback> {
  return { ...number(description, 1, max, ...fallback), whole: true };
}

/** `false` unless it is set. */
export function flag(description: string): WithDefault<FlagOption, [boolean]> {
  return { type: "flag", description, default: false };
}

export function text<Fallback extends [] | [string]>(
  description: string,
  ...[fallback]: Fallback
): WithDefault<TextOption, Fallback> {
  return { type: "text", description, default: fallback };
}

export function oneOf<const Choice extends string, Fallback extends [] | [NoInfer<Choice>]>(
  description: string,
  choices: readonly Choice[],
  ...[fallback]: Fallback
): WithDefault<TextOption & { readonly choices: readonly Choice[] }, Fallback> {
  return { type: "text", description, choices, default: fallback };
}

export function defaultOf(option: Option, childCount: number): OptionValue | undefined {
  return typeof option.default === "function" ? option.default(childCount) : option.default;
}

export function isDefault(option: Option, value: OptionValue, childCount: number): boolean {
  return String(value) === String(defaultOf(option, childCount));
}
