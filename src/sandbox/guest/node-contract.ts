import type { Status } from "../../tree/status.ts";

// What a module of someone's own composites and decorators looks like. It exports a function for each, under btlab's name for it.

export interface OwnNode {
  tick(): Status | Promise<Status>;
  /** It may be called when the node is not running. */
  halt?(): unknown;
}

export interface NodeHost {
  readonly seconds: number;
  random(): number;
}

export type NodeMaker = (children: unknown, options: object, host: NodeHost) => OwnNode;

/** What an adapter for a whole engine may export too. Between `leaf` and `root`, nodes are the engine's own values. */
export interface Adapter {
  leaf?(node: Required<OwnNode>): unknown;
  root?(tree: unknown, host: NodeHost): OwnNode;
  /** False leaves out the cases that have a node with these options. */
  supports?(name: string, options: object, childCount: number): boolean;
}

export type OwnNodes = Adapter & Readonly<Record<string, unknown>>;

export function wrongResult(name: string, result: unknown): TypeError {
  const shown = result instanceof Promise ? "a promise" : (JSON.stringify(result) ?? "nothing");
  return new TypeError(`${name}'s tick must return "success", "failure" or "running", and it returned ${shown}`);
}

/** Builds one node. Its parent can halt it, whether or not it has a `halt`. */
export function makeNode(module: OwnNodes, name: string, children: unknown, options: object, host: NodeHost): OwnNode {
  const node = (module[name] as NodeMaker)(children, { ...options }, host);
  if (module.root) return node;
  if (typeof node?.tick !== "function") throw new TypeError(`${name} must return an object with a tick function`);
  return node.halt ? node : { tick: () => node.tick(), halt() {} };
}
