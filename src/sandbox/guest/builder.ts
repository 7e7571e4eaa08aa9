// What a bot's code gets from "btlab" in any game, besides a builder for each node.
import { type BuiltNode, type Child, namedNode } from "../../tree/builder.ts";
import type { Options } from "../../tree/option.ts";

export { builder, subtree } from "../../tree/builder.ts";

export interface CustomLeaf {
  readonly kind: "condition" | "action";
  readonly run: (me: never, orders: never) => unknown;
  readonly halt?: () => void;
}

export interface BotNode extends BuiltNode<never> {
  readonly leaf?: CustomLeaf;
}

export interface BotDefinition {
  readonly name?: string;
  readonly description?: string;
  readonly params?: Options;
  readonly tree: Child<never>;
}

export function condition(name: string, holds: CustomLeaf["run"]): BuiltNode {
  return Object.assign(namedNode(name), { leaf: { kind: "condition", run: holds } });
}

export function action(name: string, act: CustomLeaf["run"], halt?: () => void): BuiltNode {
  return Object.assign(namedNode(name), { leaf: { kind: "action", run: act, halt } });
}

/** A tree with a name, a description or params. A bare tree may be exported too. */
export function bot(definition: BotDefinition): BotDefinition {
  return definition;
}
