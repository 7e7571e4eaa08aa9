import { nodeAt } from "../../analysis/edit.ts";
import { type Bot, vocabularyOf } from "../../game/bot.ts";
import { unusedSubtrees } from "../../language/read-tree-file.ts";
import type { TreeNode } from "../../tree/document.ts";
import { splitId } from "../../tree/node-id.ts";
import type { Change } from "./use-tree-edits.ts";

export interface Command {
  readonly label: string;
  /** As `useShortcuts` names them. */
  readonly keys: readonly string[];
  /** False where it would do nothing. */
  readonly change: Change | false;
}

/** What can be done to the node with this id. */
export function commandsFor(bot: Bot, id: string): Command[] {
  const [parentId, index] = splitId(id);
  const parent = parentId === undefined ? undefined : nodeAt(bot, parentId);
  const siblings = parent?.children ?? [];
  const { children } = nodeAt(bot, id);
  const isComposite = (node: TreeNode | undefined): boolean =>
    node !== undefined && !node.subtree && vocabularyOf(bot).get(node.type).kind === "composite";
  /** Deleting an only child takes its parent too, and a root cannot go. */
  const canRemove = (some: string): boolean => {
    const [above] = splitId(some);
    return above !== undefined && (nodeAt(bot, above).children.length > 1 || canRemove(above));
  };
  const remove: Command["change"] = unusedSubtrees(bot).includes(id)
    ? (editor) => editor.removeSubtree(id)
    : canRemove(id) && ((editor) => editor.remove(id));
  return [
    { label: "Up", keys: ["Alt+ArrowUp"], change: index > 0 && ((editor) => editor.shift(id, -1)) },
    {
      label: "Down",
      keys: ["Alt+ArrowDown"],
      change: parent !== undefined && index < siblings.length - 1 && ((editor) => editor.shift(id, 1)),
    },
    {
      label: "Out",
      keys: ["Alt+ArrowLeft"],
      change: siblings.length > 1 && parentId!.includes("/") && ((editor) => editor.move(id, parentId!, "after")),
    },
    {
      label: "In",
      keys: ["Alt+ArrowRight"],
      change: isComposite(siblings[index - 1]) && ((editor) => editor.move(id, `${parentId}/${index - 1}`)),
    },
    {
      label: "Unwrap",
      keys: ["u"],
      change:
        (children.length === 1 || (children.length > 1 && isComposite(parent))) && ((editor) => editor.unwrap(id)),
    },
    { label: "Delete", keys: ["Delete", "Backspace"], change: remove },
  ];
}
