import type { Agent } from "../tree/agent.ts";
import { defineNode, type Facts, type NodeDefinition, stateless } from "../tree/definition.ts";
import type { DeclaredOptions, ValuesOf } from "../tree/option.ts";

interface InstantLeaf<Host, Declarations extends DeclaredOptions> {
  readonly name: string;
  readonly description: string;
  readonly options?: Declarations;
  readonly facts?: (options: ValuesOf<Declarations>) => Facts;
  /** Whether it succeeds. */
  readonly run: (agent: Host, options: ValuesOf<Declarations>) => boolean;
}

/** Declares leaves of one kind that are never running. */
export function instantLeaf<Host extends Agent>(kind: "condition" | "action") {
  return <Declarations extends DeclaredOptions>({
    run,
    ...leaf
  }: InstantLeaf<Host, Declarations>): NodeDefinition<Host> =>
    defineNode<Host, Declarations>(kind, {
      ...leaf,
      facts: (options) => ({ results: ["success", "failure"], ...leaf.facts?.(options) }),
      create: (agent, options) => stateless(() => (run(agent, options) ? "success" : "failure")),
    });
}
