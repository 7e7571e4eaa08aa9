import { memoize } from "../base/memoize.ts";
import type { Agent } from "./agent.ts";
import type { Behaviour } from "./definition.ts";
import { type ExpandedNode, withoutSubtrees } from "./expand.ts";
import type { Status } from "./status.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Hears of each node after its children. A tree compiled without one pays nothing for it. */
export interface Observer {
  ticked(node: ExpandedNode, status: Status): void;
  halted?(node: ExpandedNode): void;
}

/** Brings a tree to life for one agent. */
export function compile<Host extends Agent>(
  node: ExpandedNode,
  vocabulary: Vocabulary<Host>,
  agent: Host,
  observer?: Observer,
): Behaviour {
  const children = (observer ? node.children : spliced(node)).map((child) =>
    compile(child, vocabulary, agent, observer),
  );
  const behaviour = node.subtree ? children[0]! : vocabulary.get(node.type).create(agent, node.options, children);
  return observer ? observed(behaviour, node, observer) : behaviour;
}

/** Reactive composites are associative, so one inside its own type can hand over its children, and save a call. */
const spliced: (node: ExpandedNode) => readonly ExpandedNode[] = memoize((node) => {
  if (node.type !== "sequence" && node.type !== "selector") return node.children;
  return node.children.flatMap((child) => {
    const body = withoutSubtrees(child);
    return body.type === node.type ? spliced(body) : body;
  });
});

function observed(behaviour: Behaviour, node: ExpandedNode, observer: Observer): Behaviour {
  return {
    tick() {
      const status = behaviour.tick();
      observer.ticked(node, status);
      return status;
    },
    halt() {
      behaviour.halt();
      observer.halted?.(node);
    },
  };
}
