import type { Commands, Senses } from "../../games/shooter/guest/senses.ts";

type Value = boolean | number | string;
type Result = "success" | "failure" | "running";

/** Stands for one of the bot's params. */
export type Param = `$${string}`;

export interface CustomLeaf {
  readonly kind: "condition" | "action";
  readonly run: (me: Senses, orders: Commands) => unknown;
  readonly halt?: () => void;
}

export interface Node {
  readonly type: string;
  readonly options: object;
  readonly children: readonly Child[];
  readonly subtree?: Child;
  readonly leaf?: CustomLeaf;
  /** Where it was made, for messages. */
  readonly stack?: string;
}

/** A leaf that needs no options may be left uncalled. */
export type Child = Node | (() => Node);

export interface BotDefinition {
  readonly name?: string;
  readonly description?: string;
  readonly params?: Readonly<Record<string, Value | readonly number[]>>;
  readonly tree: Child;
}

type Labelled<Options> = { readonly [Name in keyof Options]: Options[Name] | Param } & { readonly name?: string };

/** Options come first, and may be left out if none is required. */
export type Builder<Options, Children extends readonly Child[]> = ((
  options: Labelled<Options>,
  ...children: Children
) => Node) &
  (object extends Options ? (...children: Children) => Node : unknown);

export function builder<Options, Children extends readonly Child[]>(type: string): Builder<Options, Children> {
  function build(...parts: unknown[]): Node {
    const [first] = parts;
    const hasOptions = typeof first === "object" && first !== null && !Array.isArray(first) && !("children" in first);
    return {
      ...named(type),
      options: hasOptions ? first : {},
      children: parts.slice(hasOptions ? 1 : 0).flat() as Child[],
    };
  }
  return build as Builder<Options, Children>;
}

function named(type: string): Node {
  return { type, options: {}, children: [], stack: new Error().stack };
}

/** A named part of a tree, which may be used in several places. */
export function subtree(name: string, root: Child): Node {
  return { ...named(name), subtree: root };
}

/** A condition of your own. */
export function condition(name: string, holds: (me: Senses) => boolean): Node {
  return { ...named(name), leaf: { kind: "condition", run: holds } };
}

/** An action of your own. `false` is failure; `true` or nothing is success. `halt` is called if it is abandoned while running. */
export function action(
  name: string,
  act: (me: Senses, orders: Commands) => Result | boolean | void,
  halt?: () => void,
): Node {
  return { ...named(name), leaf: { kind: "action", run: act, halt } };
}

/** A tree with a name, a description or params. A bare tree may be exported too. */
export function bot(definition: BotDefinition): BotDefinition {
  return definition;
}
