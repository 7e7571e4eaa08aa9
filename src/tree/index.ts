// "btlab/tree": the engine, for any TypeScript game. It runs in browsers too.
export type { Agent, AgentOptions, Observer, SavedAgent } from "./agent.ts";
export type { Blackboard, Value } from "./blackboard.ts";
export { buildTree } from "./build-tree.ts";
export { type BuiltNode, type Child, subtree } from "./builder.ts";
export type { LiveNode } from "./compiled-node.ts";
export * from "./composites.ts";
export { action, type ActionResult, composite, condition, decorator, type NodeType } from "./declare.ts";
export * from "./decorators.ts";
export type { Facts } from "./definition.ts";
export type { ExpandedNode } from "./expand.ts";
export * from "./leaves.ts";
export { count, flag, fraction, number, oneOf, seconds, text } from "./option.ts";
export type { Status } from "./status.ts";
export type { Tree } from "./tree.ts";
