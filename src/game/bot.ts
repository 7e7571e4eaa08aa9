import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import { playerVocabulary } from "../games/shooter/player/vocabulary.ts";
import type { TreeDocument } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import { meaning } from "../tree/meaning.ts";
import { standIn } from "../tree/stand-in.ts";
import { Tree } from "../tree/tree.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";

/** A validated bot, as plain data. */
export interface Bot extends TreeDocument {
  readonly name: string;
  readonly description?: string;
  readonly script?: Script;
}

/** The code of a bot that has leaves of its own. */
export interface Script {
  /** Its files and btlab's builders, bundled for the sandbox. */
  readonly code: string;
  /** For each line of the code, the bot's own `file:line`, or nothing. */
  readonly lines: readonly string[];
  /** Its files alone, without comments or layout, as one file that loads as the same bot. */
  readonly portable: string;
  readonly leaves: readonly { readonly name: string; readonly kind: "condition" | "action"; readonly where: string }[];
}

/** The nodes that a bot's tree may use. Its own leaves are only declared: playing them takes a runner. */
export function vocabularyOf({ script }: Pick<Bot, "script">): Vocabulary {
  return script ? withOwnLeaves(script) : playerVocabulary;
}

const withOwnLeaves = memoize(({ leaves }: Script) =>
  playerVocabulary.with(
    leaves.map(({ name, kind, where }) =>
      standIn(name, { kind, description: `The bot's own ${kind}, from ${where}.`, custom: true }),
    ),
  ),
);

export const expandBot = memoize((bot: Bot): ExpandedNode => expand(bot, vocabularyOf(bot)));

export const treeOf = memoize((bot: Bot) => new Tree(expandBot(bot), vocabularyOf(bot)));

/** Equal for bots that differ only in names, comments, layout, or how the tree is cut into subtrees. */
export const botHash = memoize((bot: Bot): string => {
  const tree = meaning(expandBot(bot), vocabularyOf(bot));
  return digest(bot.script ? [tree, bot.script.portable] : tree);
});
