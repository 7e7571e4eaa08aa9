import { BotError } from "../base/errors.ts";
import type { Agent } from "../tree/agent.ts";
import type { LiveNode } from "../tree/compiled-node.ts";
import { coreVocabulary } from "../tree/core.ts";
import { isLeaf, type NodeDefinition } from "../tree/definition.ts";
import { descendants } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Options } from "../tree/option.ts";
import { Tree } from "../tree/tree.ts";
import type { Script } from "./bot.ts";
import type { HostCall, LeafRunner } from "./script-runner.ts";

// A tree whose composites and decorators are someone's own code, mistakes and all.

/** All the built-in composites and decorators but `record`, which needs the blackboard. */
export const REPLACEABLE_NODES = coreVocabulary.definitions.filter((node) => !isLeaf(node) && node.name !== "record");

/** The places in a tree that have one of these types, in the order in which a script's `leaves` lists them. */
export function placesOf(root: ExpandedNode, types: readonly string[]): ExpandedNode[] {
  return descendants(root).filter(({ subtree, type }) => !subtree && types.includes(type));
}

export function withOwnNodes({ root, vocabulary }: Tree, script: Script, runner: LeafRunner): Tree {
  const types = [...new Set(script.leaves.map(({ name }) => name))];
  // A definition is not told which node it is ticked for, but every node has options of its own.
  const indexes = new Map(placesOf(root, types).map(({ options }, index) => [options, index]));
  const childrenAt: (readonly LiveNode[])[] = [];
  let isStarted = false;
  /** One that came from a child has passed through the parent's code, which must not hide it or add to it. */
  let fault: unknown;

  function enter<Result>(subject: unknown, options: Options, agent: Agent, act: (index: number) => Result): Result {
    const index = indexes.get(options)!;
    childrenAt[index] ??= [subject].flat() as LiveNode[];
    try {
      if (!isStarted) runner.start(hostFor(agent));
      isStarted = true;
      const result = act(index);
      if (fault === undefined) return result;
    } catch (error) {
      fault ??= error;
    }
    throw fault;
  }

  function hostFor(agent: Agent): HostCall {
    return (method, index, place) => {
      if (method === "random") return agent.random();
      if (method === "seconds") return agent.seconds;
      const child = childrenAt[index]?.[place];
      if (!child) throw new BotError("its code asked for a child that does not exist");
      return method === "tick" ? child.tick(agent) : (child.halt(agent) ?? 0);
    };
  }

  const own = types.map((type): NodeDefinition => {
    const { description, kind, name, options: declared } = vocabulary.get(type);
    return {
      name,
      kind,
      description,
      options: declared,
      haltsItsChildren: true,
      tick: (subject, options, agent) => enter(subject, options, agent, (index) => runner.tick(index, agent.ticks)),
      halt: (subject, options, agent) => enter(subject, options, agent, (index) => runner.halt(index)),
    };
  });
  return new Tree(root, vocabulary.with(own));
}
