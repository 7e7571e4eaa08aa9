import type { TreeNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { isDefault } from "../tree/option.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { factsAbout, Flow } from "./flow.ts";

/**
 * The same behaviour in its plainest form: no subtrees, labels, dead branches, needless nesting or options at their defaults.
 * With `shapeOnly`, every composite is simplified as a sequence can be, which may change the behaviour.
 */
export function simplify(root: ExpandedNode, vocabulary: Vocabulary, { shapeOnly = false } = {}): TreeNode {
  const { ticked } = new Flow(root, vocabulary);

  function simplified(node: ExpandedNode): TreeNode {
    if (node.subtree) return simplified(node.children[0]!);
    const { type } = node;
    const { kind, options: declared } = vocabulary.get(type);
    const isList = shapeOnly
      ? kind === "composite"
      : ["reactive", "memory"].includes(factsAbout(node, vocabulary).order!);
    const children = node.children.filter((child) => !isList || !ticked.has(node) || ticked.has(child)).map(simplified);
    const [first] = children;
    if (type === "not" && first!.type === "not") return first!.children[0]!;
    if ((type === "succeed" && first!.type === "succeed") || (isList && children.length === 1)) return first!;
    const options = Object.entries(node.options).filter(
      ([name, value]) => !isDefault(declared[name]!, value, node.children.length),
    );
    return {
      type,
      options: Object.fromEntries(options),
      children: children.flatMap((child) => (isList && child.type === type ? child.children : child)),
    };
  }

  return simplified(root);
}
