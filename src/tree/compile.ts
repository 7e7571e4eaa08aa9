import { CompiledNode } from "./compiled-node.ts";
import { type ExpandedNode, keyedNodes } from "./expand.ts";
import { jumpTable } from "./jump-table.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Compiled {
  readonly root: CompiledNode;
  readonly slotCount: number;
}

/** A condition never runs, so all of them share a slot that stays empty. */
const CONDITION_SLOT = 0;

/** An observer hears of every node. Without one, nodes that only pass results on are replaced by tables of jumps. */
export function compile(root: ExpandedNode, vocabulary: Vocabulary, isObserved: boolean): Compiled {
  const keys = new Map(keyedNodes(root).map((node, key) => [node, key]));
  let slotCount = CONDITION_SLOT + 1;

  function compileNode(node: ExpandedNode, uses: readonly ExpandedNode[] = []): CompiledNode {
    if (node.subtree) return compileNode(node.children[0]!, [node, ...uses]);
    const declared = vocabulary.get(node.type);
    const { definition, options, children } =
      declared.onlyRoutes && !isObserved ? jumpTable(node, vocabulary) : { ...node, definition: declared };
    return new CompiledNode({
      definition,
      options,
      children: children.map((child) => compileNode(child)),
      key: keys.get(node)!,
      slot: definition.kind === "condition" ? CONDITION_SLOT : slotCount++,
      observed: isObserved ? [node, ...uses] : undefined,
    });
  }
  return { root: compileNode(root), slotCount };
}
