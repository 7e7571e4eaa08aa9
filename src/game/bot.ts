import { lintTree } from "../analysis/lint.ts";
import type { Diagnostic } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import { builtInVocabulary } from "../language/built-in.ts";
import type { TreeFile } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { definitionsOf } from "../tree/core.ts";
import type { TreeNode } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import { meaning } from "../tree/meaning.ts";
import { standIn } from "../tree/stand-in.ts";
import { Tree } from "../tree/tree.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Game, Level, Role } from "./contract.ts";
import type { LeafRunner } from "./own-leaves.ts";

/** A validated tree for a game's first role. But for its game, it is plain data. */
export interface Bot extends TreeFile {
  readonly game: Game;
  readonly script?: Script;
  /** Its tree is ticked only once in this many of the game's ticks. 1 by default. */
  readonly tickEvery?: number;
  /** Set on a tree with nodes that the game lacks. It can be checked, drawn, tested and compared, but not played. */
  readonly foreign?: { readonly vocabulary: Vocabulary; readonly whyUnplayable: readonly Diagnostic[] };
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
  /** Set, in place of the code, on a bot that a trusted program made with the builders. It runs in that program. */
  readonly runHere?: LeafRunner;
}

export const vocabularyOfRole = memoize(({ fields, nodes }: Role) =>
  builtInVocabulary.with(definitionsOf(nodes), fields),
);

export function botRoleOf({ roles }: Game): Role {
  return Object.values(roles)[0]!;
}

/** The nodes that a bot's tree may use. Its own leaves are only declared: playing them takes a `LeafRunner`. */
export function vocabularyOf({ game, script, foreign }: Pick<Bot, "game" | "script" | "foreign">): Vocabulary {
  if (foreign) return foreign.vocabulary;
  const vocabulary = vocabularyOfRole(botRoleOf(game));
  if (!script) return vocabulary;
  if (!withOwnLeaves.has(script)) {
    const own = script.leaves.map(({ name, kind, where }) =>
      standIn(name, { kind, description: `The bot's own ${kind}, from ${where}.`, custom: true }),
    );
    withOwnLeaves.set(script, vocabulary.with(own));
  }
  return withOwnLeaves.get(script)!;
}

const withOwnLeaves = new WeakMap<Script, Vocabulary>();

export function botOf(game: Game, tree: TreeNode, name = tree.type): Bot {
  return { game, name, tree, params: {}, subtrees: {} };
}

/** Adds to the source the warnings about a bot that may play these levels. */
export function lintBot(source: Source, bot: Bot, levels: readonly Level[] = []): void {
  const linted = lintTree(source, bot, vocabularyOf(bot));
  if (!bot.foreign) botRoleOf(bot.game).lint?.(source, linted, levels);
}

export const expandBot = memoize((bot: Bot): ExpandedNode => expand(bot, vocabularyOf(bot)));

export const treeOf = memoize((bot: Bot) => new Tree(expandBot(bot), vocabularyOf(bot)));

/** Equal for bots that differ only in names, comments, layout, or how the tree is cut into subtrees. */
export const botHash = memoize((bot: Bot): string => {
  const tree = meaning(expandBot(bot), vocabularyOf(bot));
  const whole = bot.script ? [tree, bot.script.portable] : tree;
  return digest(bot.tickEvery ? [whole, bot.tickEvery] : whole);
});
