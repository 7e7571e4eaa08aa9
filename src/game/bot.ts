import { digest } from "../tree/digest.ts";
import type { TreeDocument } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import { meaning } from "../tree/meaning.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { memoize } from "./memoize.ts";
import type { Player } from "./player/player.ts";
import { playerVocabulary } from "./player/vocabulary.ts";

/** A validated bot, as plain data. */
export interface Bot extends TreeDocument {
  readonly name: string;
  readonly description?: string;
  readonly script?: Script;
}

/** The code of a bot that defines leaves of its own. */
export interface Script {
  /** All of its files, bundled. */
  readonly code: string;
}

/** The nodes that a bot's tree may use. */
export function vocabularyOf(_bot: Bot): Vocabulary<Player> {
  return playerVocabulary;
}

export const expandBot = memoize((bot: Bot): ExpandedNode => expand(bot, vocabularyOf(bot)));

/** Equal for bots that differ only in names, comments, layout, or how the tree is cut into subtrees. */
export const botHash = memoize((bot: Bot): string => digest(meaning(expandBot(bot))));
