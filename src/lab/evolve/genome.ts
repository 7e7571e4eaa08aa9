import { inlined } from "../../analysis/edit.ts";
import { Flow } from "../../analysis/flow.ts";
import { type Bot, expandBot } from "../../game/bot.ts";
import { playerVocabulary } from "../../games/shooter/player/vocabulary.ts";
import { descendants, type TreeNode } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { isDefault } from "../../tree/option.ts";

export type Path = readonly number[];

export function botOf(tree: TreeNode): Bot {
  return { name: "candidate", params: {}, subtrees: {}, tree };
}

export function sizeOf({ tree }: Bot): number {
  return descendants(tree).length;
}

export function isReactive({ type }: TreeNode): boolean {
  return type === "sequence" || type === "selector";
}

/** Every node with its path of child indexes, parents first. */
export function placesIn(tree: TreeNode, path: Path = []): { node: TreeNode; path: Path }[] {
  return [{ node: tree, path }, ...tree.children.flatMap((child, index) => placesIn(child, [...path, index]))];
}

/** The same behaviour in its plainest form: no subtrees, dead branches, needless nesting or options at their defaults. */
export function tidied(bot: Bot): Bot {
  const root = expandBot(bot);
  const { ticked } = new Flow(root, playerVocabulary);
  // Only these have no options that count their children.
  const live = (part: ExpandedNode): ExpandedNode => ({
    ...part,
    children: part.children.filter((child) => !isReactive(part) || !ticked.has(part) || ticked.has(child)).map(live),
  });
  return botOf(simplified(inlined(live(root))));
}

function simplified({ type, options, children }: TreeNode): TreeNode {
  const declared = playerVocabulary.get(type).options;
  const set = Object.entries(options).filter(([name, value]) => !isDefault(declared[name]!, value, children.length));
  const plain = { type, options: Object.fromEntries(set), children: children.map(simplified) };
  const [first] = plain.children;
  if (type === "not" && first!.type === "not") return first!.children[0]!;
  if (type === "succeed" && first!.type === "succeed") return first!;
  if (!isReactive(plain)) return plain;
  return plain.children.length === 1
    ? first!
    : { ...plain, children: plain.children.flatMap((child) => (child.type === type ? child.children : child)) };
}

export function isCondition(tree: TreeNode): boolean {
  return tree.type === "not" ? isCondition(tree.children[0]!) : playerVocabulary.get(tree.type).kind === "condition";
}

/** A condition as a last child guards nothing. */
export function countDanglingConditions({ tree }: Bot): number {
  return descendants(tree).filter(
    (part) => (isReactive(part) || part.type === "succeed") && isCondition(part.children.at(-1)!),
  ).length;
}
