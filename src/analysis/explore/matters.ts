import { coreVocabulary } from "../../tree/core.ts";
import { descendants, plainNode, type TreeNode } from "../../tree/document.ts";
import { type ExpandedNode, withoutSubtrees } from "../../tree/expand.ts";
import { factsAbout, Flow } from "../flow.ts";
import type { Explorable } from "./model.ts";
import { Explorer } from "./search.ts";

const STATES_A_TRY = 20_000;
const MAX_TRIES = 200;

/**
 * Whether any of the chosen nodes makes a difference to a bot's actions. One does not if the tree is proved to act
 * alike with something plainer in its place, or if all that it does is give orders that later ones replace.
 * What cannot be decided is taken to matter.
 */
export function anyMatters(
  { root, vocabulary }: Explorable,
  isChosen: (node: ExpandedNode) => boolean,
  tickSeconds: number,
): boolean {
  const { overwritten, ticked } = new Flow(root, vocabulary);
  const isLive = (node: ExpandedNode): boolean =>
    ticked.has(node) && (node.children.length > 0 ? node.children.some(isLive) : !overwritten.has(node));
  // A bot's own leaf may have taken one of these names.
  const constants = ["Success", "Failure"].filter((type) => vocabulary.get(type) === coreVocabulary.get(type));
  const replaced = new Map<ExpandedNode, TreeNode>();
  let tries = 0;

  function current(): Explorable {
    let count = 0;
    function copy(written: TreeNode): ExpandedNode {
      const node = withoutSubtrees(written as ExpandedNode);
      if (replaced.has(node)) return copy(replaced.get(node)!);
      return { ...node, id: "", index: count++, children: node.children.map(copy) };
    }
    // Nothing reads the root's result.
    return { root: copy(plainNode("forever", root)), vocabulary };
  }

  /** A replacement that is proved stays, so that of two nodes that repeat each other, one is left to count. */
  function canBeReplaced(node: ExpandedNode): boolean {
    const { onward, order } = factsAbout(node, vocabulary);
    const reactive = plainNode(onward === "success" ? "sequence" : "selector", ...node.children);
    const before = current();
    const plainer = [
      ...constants.map((type) => plainNode(type)),
      ...node.children,
      ...(onward && order !== "reactive" ? [reactive] : []),
    ];
    return plainer.some((other) => {
      if (++tries > MAX_TRIES) return false;
      replaced.set(node, other);
      const { found, incomplete } = new Explorer([before, current()], {
        tickSeconds,
        limit: STATES_A_TRY,
        isClosed: true,
      }).search();
      return !found && !incomplete;
    });
  }

  // An action is the quickest to be shown to matter.
  const isAction = ({ type }: ExpandedNode): number => Number(vocabulary.get(type).kind === "action");
  return descendants(root)
    .filter((node) => !node.subtree && isChosen(node) && isLive(node))
    .toSorted((a, b) => isAction(b) - isAction(a))
    .some((node) => !canBeReplaced(node));
}
