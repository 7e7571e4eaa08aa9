import type { NodeDefinition } from "./definition.ts";

/** Stands for one of the tree's params. */
export type Param = `$${string}`;

/** A node that was made in code. It needs agents whose context is a `Context`. */
export interface BuiltNode<Context = unknown> {
  readonly type: string;
  readonly options: object;
  readonly children: readonly Child<Context>[];
  readonly definition?: NodeDefinition;
  readonly subtree?: Child<Context>;
  /** Where it was made, for messages. */
  readonly stack?: string;
  /** Never set. It makes a leaf for another context a type error. */
  readonly needs?: (context: Context) => void;
}

/** A leaf that needs no options may be left uncalled. */
export type Child<Context = unknown> = BuiltNode<Context> | (() => BuiltNode<Context>);

/** Any option may be a param, and `name` is a label. */
type Given<Options> = { readonly [Name in keyof Options]: Options[Name] | Param } & { readonly name?: string };

/** Options come first, and may be left out if none is required. */
type WithOptions<Options, With, Without> = With & (object extends Options ? Without : unknown);

export type LeafBuilder<Options, Context = unknown> = WithOptions<
  Options,
  (options: Given<Options>) => BuiltNode<Context>,
  () => BuiltNode<Context>
>;

export type DecoratorBuilder<Options, Needed = unknown> = WithOptions<
  Options,
  <Context = unknown>(options: Given<Options>, child: Child<Context>) => BuiltNode<Context & Needed>,
  <Context = unknown>(child: Child<Context>) => BuiltNode<Context & Needed>
>;

/** A context that has what each of these children needs. */
type NeededBy<Children extends readonly Child<never>[]> = {
  [Index in keyof Children]: (context: Children[Index] extends Child<infer Context> ? Context : never) => void;
}[number] extends (context: infer All) => void
  ? All
  : never;

export type CompositeBuilder<Options, Needed = unknown> = WithOptions<
  Options,
  <Children extends Child<never>[]>(
    options: Given<Options>,
    ...children: Children
  ) => BuiltNode<NeededBy<Children> & Needed>,
  <Children extends Child<never>[]>(...children: Children) => BuiltNode<NeededBy<Children> & Needed>
>;

export function builder<Builder>(type: string, definition?: NodeDefinition): Builder {
  return ((...parts: unknown[]): BuiltNode => {
    const [first] = parts;
    const hasOptions = typeof first === "object" && first !== null && !Array.isArray(first) && !("children" in first);
    const children = parts.slice(hasOptions ? 1 : 0).flat() as Child[];
    return { ...namedNode(type), definition, options: hasOptions ? first : {}, children };
  }) as Builder;
}

export function namedNode(type: string): BuiltNode {
  return { type, options: {}, children: [], stack: new Error().stack };
}

/** A named part of a tree, which may be used in several places. */
export function subtree<Context = unknown>(name: string, root: Child<Context>): BuiltNode<Context> {
  return { ...namedNode(name), subtree: root };
}

/** Throws a `TypeError` for anything that is not a node. */
export function nodeOf<Context>(child: Child<Context>): BuiltNode<Context> {
  const node = typeof child === "function" ? child() : child;
  if (Array.isArray(node?.children)) return node;
  throw new TypeError(`expected a node, not ${typeof node}. Make the tree with btlab's builders.`);
}
