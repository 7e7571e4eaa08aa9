// The four ways to declare a node. Each returns the node's builder, which carries its definition.
import { builder, type CompositeBuilder, type DecoratorBuilder, type LeafBuilder } from "./builder.ts";
import type { LiveNode } from "./compiled-node.ts";
import type { Declaration, NodeDefinition, NodeKind } from "./definition.ts";
import type { DeclaredOptions, GivenOptions } from "./option.ts";
import type { Status } from "./status.ts";

/** What `condition`, `action`, `decorator` and `composite` return. */
export interface NodeType {
  readonly definition: NodeDefinition;
  /** @internal Counts declarations, since a module lists its exports by name and not in their order. */
  readonly serial: number;
}

/** `true` or nothing is success, and `false` is failure. */
export type ActionResult = Status | boolean | void;

let declaredCount = 0;

type NoOptions = Record<never, never>;

/** A leaf that answers at once, and changes nothing. */
export function condition<Context, Declared extends DeclaredOptions = NoOptions>(
  ...given:
    | [name: string, holds: (context: Context) => boolean]
    | [Omit<Declaration<Context, Declared, never, boolean, Context>, "start" | "keepsProgress" | "halt">]
): NodeType & LeafBuilder<GivenOptions<Declared>, Context> {
  return declare("condition", ...given);
}

/** A leaf that does something. It may return "running" to go on in the next tick, or a promise to be running until that settles. */
export function action<Context, Declared extends DeclaredOptions = NoOptions, Progress = undefined>(
  ...given:
    | [name: string, act: (context: Context, signal: AbortSignal) => ActionResult | PromiseLike<ActionResult>]
    | [Declaration<Context, Declared, Progress, ActionResult | PromiseLike<ActionResult>, Context>]
): NodeType & LeafBuilder<GivenOptions<Declared>, Context> {
  return declare("action", ...given);
}

export function decorator<Declared extends DeclaredOptions = NoOptions, Progress = undefined, Context = unknown>(
  declaration: Declaration<LiveNode, Declared, Progress, Status, Context>,
): NodeType & DecoratorBuilder<GivenOptions<Declared>, Context> {
  return declare("decorator", declaration);
}

export function composite<Declared extends DeclaredOptions = NoOptions, Progress = undefined, Context = unknown>(
  declaration: Declaration<readonly LiveNode[], Declared, Progress, Status, Context>,
): NodeType & CompositeBuilder<GivenOptions<Declared>, Context> {
  return declare("composite", declaration);
}

/** A function's `length` leaves out a rest parameter, as a wrapper has, and one with a default. */
function hasParameter(code: unknown, place: number): code is (...parts: unknown[]) => unknown {
  return typeof code === "function" && (code.length > place || /^[\w\s]*\([^)]*(\.\.\.|=)/.test(String(code)));
}

/** The short form of an action has its signal second, and the long form has it last. */
function withSignal(act: (...parts: unknown[]) => unknown): unknown {
  return ((context, _options, _agent, _progress, signal) => act(context, signal)) satisfies NodeDefinition["tick"];
}

function declare<Builder>(kind: NodeKind, ...[first, tick]: unknown[]): NodeType & Builder {
  const declaration =
    typeof first === "string"
      ? { name: first, tick: kind === "action" && hasParameter(tick, 1) ? withSignal(tick) : tick }
      : first;
  // A signal costs more than a whole tick does, so only an action that has a parameter for it gets one.
  const takesSignal = kind === "action" && hasParameter((declaration as Partial<NodeDefinition>)?.tick, 4);
  const definition = { kind, description: "", options: {}, takesSignal, ...(declaration as object) } as NodeDefinition;
  if (!/^\p{L}[^/]*$/u.test(definition.name ?? ""))
    throw new TypeError(`The ${kind} ${definition.name} needs a name that starts with a letter, and has no slash.`);
  if (typeof definition.tick !== "function")
    throw new TypeError(`The ${kind} ${definition.name} needs a tick function.`);
  const reserved = ["name", "child", "children"].find((name) => name in definition.options);
  if (reserved) throw new TypeError(`${definition.name} cannot have an option called "${reserved}". Rename it.`);
  return Object.assign(builder<Builder & object>(definition.name, definition), { definition, serial: declaredCount++ });
}
