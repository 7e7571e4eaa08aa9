import { SCRIPT_ATTRIBUTES } from "../cpp/definition.ts";
import { nameOf, type TreeNode } from "../tree/document.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

/** A sentence on why btlab's own engine cannot tick the node, if it cannot. */
export function obstacleOf(node: TreeNode, vocabulary: Vocabulary): string | undefined {
  const script = node.xml && SCRIPT_ATTRIBUTES.find((name) => name in node.xml!.attributes);
  const reason = script ? `its ${script} is a script.` : !node.subtree && vocabulary.get(node.type).obstacle;
  return reason ? `btlab's engine cannot tick ${nameOf(node)}: ${reason}` : undefined;
}
