import { Document, isCollection, visit } from "yaml";
import type { Bot } from "../game/bot.ts";
import { coreVocabulary } from "../tree/core.ts";
import type { TreeNode } from "../tree/document.ts";

/** A list or map is written on one line if it holds this many characters or fewer. */
const MAX_FLOW_LENGTH = 90;

/** The bot as a tidy file that reads back to the same tree. */
export function printBot(bot: Bot): string {
  const document = new Document(botToData(bot), { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_key, { value }, ancestors) {
      const isSection = ancestors.length <= 2 || ancestors.at(-1) === document.get("subtrees");
      if (isSection || !isCollection(value) || JSON.stringify(value).length > MAX_FLOW_LENGTH) return undefined;
      value.flow = true;
      return visit.SKIP;
    },
  });
  return document.toString({ lineWidth: 120 });
}

/** One file that loads as this bot. A script's params are those that it was written with. */
export function botFile(bot: Bot): { extension: string; text: string } {
  return bot.script ? { extension: ".js", text: bot.script.portable } : { extension: ".yaml", text: printBot(bot) };
}

export function botToData({ name, description, params, tree, subtrees }: Bot): Record<string, unknown> {
  const subtreeEntries = Object.entries(subtrees).map(([subtree, node]) => [subtree, nodeToData(node)] as const);
  return {
    name,
    ...(description && { description }),
    ...(Object.keys(params).length > 0 && { params }),
    tree: nodeToData(tree),
    ...(subtreeEntries.length > 0 && { subtrees: Object.fromEntries(subtreeEntries) }),
  };
}

/** The shortest way to write a node. */
export function nodeToData({ type, options, children, label }: TreeNode): unknown {
  const fields = { ...(label !== undefined && { name: label }), ...options };
  const hasFields = Object.keys(fields).length > 0;
  if (children.length === 0) return hasFields ? { [type]: fields } : type;
  const parts = children.map(nodeToData);
  const lone = coreVocabulary.get(type).kind === "decorator";
  if (hasFields) return { [type]: { ...fields, ...(lone ? { child: parts[0] } : { children: parts }) } };
  return { [type]: lone ? parts[0] : parts };
}
