import type { Agent } from "../../tree/agent.ts";
import { defineNode, type Facts, type NodeDefinition, stateless } from "../../tree/definition.ts";
import type { DeclaredOptions, ValuesOf } from "../../tree/option.ts";
import type { Status } from "../../tree/status.ts";

interface InstantLeaf<Host, Declarations extends DeclaredOptions> {
  readonly name: string;
  readonly description: string;
  readonly options?: Declarations;
  readonly facts?: (options: ValuesOf<Declarations>) => Facts;
  /** Makes its tick. A wrapper shared by all leaves would cost a second call that cannot be inlined. */
  readonly tick: (agent: Host, options: ValuesOf<Declarations>) => () => Status;
}

/** Declares leaves of one kind that are never running. */
export function instantLeaf<Host extends Agent>(kind: "condition" | "action") {
  return <Declarations extends DeclaredOptions>({
    tick,
    ...leaf
  }: InstantLeaf<Host, Declarations>): NodeDefinition<Host> =>
    defineNode<Host, Declarations>(kind, {
      ...leaf,
      facts: (options) => ({ results: ["success", "failure"], ...leaf.facts?.(options) }),
      create: (agent, options) => stateless(tick(agent, options)),
    });
}
