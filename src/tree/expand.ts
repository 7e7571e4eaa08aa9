import { idKey, nameKey } from "../base/name-key.ts";
import { descendants, paramName, type TreeDocument, type TreeNode } from "./document.ts";
import { defaultOf, type Options } from "./option.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A node with params and defaults filled in. A use of a subtree has that subtree as its one child. */
export interface ExpandedNode extends TreeNode {
  /** Where it is written, as `/2/0` in the main tree or `Heal/0` in a subtree. Every use of a subtree shares them. */
  readonly id: string;
  /** Its place in the expanded tree, parents first. */
  readonly index: number;
  readonly children: readonly ExpandedNode[];
}

export function expand(document: TreeDocument, vocabulary: Vocabulary): ExpandedNode {
  let nextIndex = 0;

  function expandNode(node: TreeNode, id: string): ExpandedNode {
    const index = nextIndex++;
    if (node.subtree) return { ...node, id, index, children: [expandNode(document.subtrees[node.type]!, node.type)] };
    const children = node.children.map((child, place) => expandNode(child, `${id}/${place}`));
    return { ...node, id, index, options: fillOptions(node), children };
  }

  function fillOptions(node: TreeNode): Options {
    const { options, takesAnyOptions } = vocabulary.get(node.type);
    const entries = Object.keys(takesAnyOptions ? node.options : options).map((name) => {
      const option = options[name];
      const written = node.options[name] ?? (option && defaultOf(option, node.children.length))!;
      const param = paramName(written);
      const value = param !== undefined && Object.hasOwn(document.params, param) ? document.params[param]! : written;
      if (option?.type !== "name") return [name, value] as const;
      return [name, (option.of === "host object" ? nameKey : idKey)(value as string)] as const;
    });
    return Object.fromEntries(entries);
  }

  return expandNode(document.tree, "");
}

/** The node itself or, for a use of a subtree, the node that it stands for. */
export function withoutSubtrees(node: ExpandedNode): ExpandedNode {
  return node.subtree ? withoutSubtrees(node.children[0]!) : node;
}

/** The nodes that hold progress, parents first. A save knows each by its place in this list. */
export function keyedNodes(root: ExpandedNode): ExpandedNode[] {
  return descendants(root).filter(({ subtree }) => !subtree);
}
