// Nodes that a user has written in TypeScript, to stand for those in their own C++.
import type { NodeKind } from "../tree/definition.ts";
import type { AGAIN, CppDefinition, Result, XmlNode } from "./definition.ts";
import type { Dialect } from "./dialects.ts";

export interface XmlNodeDefinition<Memory = Record<string, unknown>> {
  readonly kind: "control" | "decorator" | "condition" | "action";
  /** Plain data. Each use of the node starts with a copy, and keeps it for as long as the tree lives. */
  readonly memory?: Memory;
  tick(node: XmlNode<Memory>): Result | typeof AGAIN;
  /** By default it resets its children. Either way, the node is then idle. */
  halt?(node: XmlNode<Memory>): void;
}

export function isNodeDefinition(value: unknown): value is XmlNodeDefinition<unknown> {
  const { kind = "", tick } = (value ?? {}) as Partial<XmlNodeDefinition>;
  return ["control", "decorator", "condition", "action"].includes(kind) && typeof tick === "function";
}

export function ownDefinition({ halt, kind, memory, tick }: XmlNodeDefinition<unknown>): CppDefinition {
  const ours: NodeKind = kind === "control" ? "composite" : kind;
  return { kind: ours, memory, tick, halt, takesOtherPorts: true, usesAllPorts: true };
}

export function withUsersNodes(dialect: Dialect, nodes: ReadonlyMap<string, CppDefinition>): Dialect {
  return nodes.size === 0 ? dialect : { ...dialect, nodes: new Map([...dialect.nodes, ...nodes]) };
}
