import type { Position } from "../base/diagnostic.ts";
import type { Options } from "./option.ts";

/** A node as its author wrote it, but for the spelling of names. */
export interface TreeNode {
  /** A definition's name, or a subtree's if `subtree` is set. */
  readonly type: string;
  readonly subtree?: true;
  /** Without defaults. The text `$name` stands for a param. */
  readonly options: Options;
  readonly children: readonly TreeNode[];
  readonly label?: string;
  readonly at?: Position;
  /** @internal Where a builder made it. */
  readonly stack?: string;
  /** What an XML file calls it. */
  readonly writtenAs?: string;
  /** For a use of a subtree in XML: how its keys are remapped. */
  readonly ports?: Readonly<Record<string, string>>;
  readonly xml?: XmlDetails;
}

/** What an XML file says of a node, before any of it is interpreted. */
export interface XmlDetails {
  /** Of BehaviorTree.CPP. */
  readonly version: 3 | 4;
  readonly tag: string;
  /** All but its ID, its label and its description. */
  readonly attributes: Readonly<Record<string, string>>;
  /** From its model: the ports' defaults and directions. */
  readonly defaults: Readonly<Record<string, string>>;
  readonly directions: Readonly<Record<string, "in" | "out" | "both">>;
}

/** A validated tree with the params and subtrees that it refers to. */
export interface TreeDocument {
  readonly tree: TreeNode;
  readonly params: Options;
  readonly subtrees: Readonly<Record<string, TreeNode>>;
}

export function nameOf({ type, writtenAs }: TreeNode): string {
  return writtenAs ?? type;
}

/** A node with no options. */
export function plainNode(type: string, ...children: TreeNode[]): TreeNode {
  return { type, options: {}, children };
}

export function subtreeUse(name: string): TreeNode {
  return { ...plainNode(name), subtree: true };
}

/** The param that an option's value stands for, if it stands for one. */
export function paramName(value: unknown): string | undefined {
  return typeof value === "string" && value.startsWith("$") ? value.slice(1) : undefined;
}

/** The node and all below it, parents first. */
export function descendants<Node extends { readonly children: readonly Node[] }>(root: Node): Node[] {
  const nodes: Node[] = [];
  function visit(node: Node): void {
    nodes.push(node);
    node.children.forEach(visit);
  }
  visit(root);
  return nodes;
}
