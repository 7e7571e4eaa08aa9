// "btlab/tree": the engine, for any TypeScript game. It runs in browsers too.
export type { Agent, AgentOptions, Observer, SavedAgent } from "../tree/agent.ts";
export type { Blackboard, Value } from "../tree/blackboard.ts";
export { buildTree } from "../tree/build-tree.ts";
export { type BuiltNode, type Child, subtree } from "../tree/builder.ts";
export type { LiveNode } from "../tree/compiled-node.ts";
export * from "../tree/composites.ts";
export { action, type ActionResult, composite, condition, decorator, type NodeType } from "../tree/declare.ts";
export * from "../tree/decorators.ts";
export type { Facts } from "../tree/definition.ts";
export type { ExpandedNode } from "../tree/expand.ts";
export * from "../tree/leaves.ts";
export { count, flag, fraction, number, oneOf, seconds, text } from "../tree/option.ts";
export type { Status } from "../tree/status.ts";
export type { Tree } from "../tree/tree.ts";
