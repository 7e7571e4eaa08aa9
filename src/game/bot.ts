import { lintTree } from "../analysis/lint.ts";
import type { Diagnostic } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import type { Dialect } from "../cpp/dialects.ts";
import type { TreeFile } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { plainNode, type TreeNode } from "../tree/document.ts";
import { expand, type ExpandedNode } from "../tree/expand.ts";
import { meaning } from "../tree/meaning.ts";
import { standIn } from "../tree/stand-in.ts";
import { Tree } from "../tree/tree.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { Game, Level } from "./contract.ts";
import { type Role, roleOf } from "./role.ts";
import type { LeafRunner } from "./script-runner.ts";

/** A validated tree for one role of a game. But for those two, it is plain data. */
export interface Bot extends TreeFile {
  readonly game: Game;
  readonly role: Role;
  readonly script?: Script;
  /** Someone's own composites and decorators, which stand in for btlab's. Its `leaves` are those places in the tree. */
  readonly nodes?: Script;
  /** Its tree is ticked only once in this many of the game's ticks. 1 by default. */
  readonly tickEvery?: number;
  /** Set on a tree with nodes that the game lacks. It can be checked, drawn, tested and compared, but not played. */
  readonly foreign?: Foreign;
}

export interface Foreign {
  readonly vocabulary: Vocabulary;
  readonly whyUnplayable: readonly Diagnostic[];
  /** Set on XML that is ticked as BehaviorTree.CPP ticks it. Any other tree is ticked by btlab's engine. */
  readonly dialect?: Dialect;
  /** The same file in each other dialect that fits it. */
  readonly others?: readonly Bot[];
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
  /** How often an episode may go between it and the game, if not the usual number. */
  readonly maxCrossings?: number;
  /** Set, in place of the code, on a bot that a trusted program made with the builders. It runs in that program. */
  readonly runHere?: LeafRunner;
}

/** The nodes that a bot's tree may use. Its own leaves are only declared: playing them takes a `LeafRunner`. */
export function vocabularyOf({ role, script, foreign }: Pick<Bot, "role" | "script" | "foreign">): Vocabulary {
  if (foreign) return foreign.vocabulary;
  const { vocabulary } = role;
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

export function botOf(role: Role, tree: TreeNode, name = tree.type): Bot {
  return { game: role.game, role, name, tree, params: {}, subtrees: {} };
}

/** It does nothing. Every role has it as a built-in tree. */
export const idleBot = memoize((role: Role) => botOf(role, plainNode("Failure"), "idle"));

/** A bot as it is sent to a thread or a page, which has a copy of its game. */
export type BotData = Omit<Bot, "game" | "role"> & { readonly role: string };

export function botToData({ game: _, role, ...bot }: Bot): BotData {
  return { ...bot, role: role.name };
}

export function botFromData(game: Game, data: BotData): Bot {
  return { ...data, game, role: roleOf(game, data.role) };
}

/** Adds to the source the warnings about a bot that may play these levels. */
export function lintBot(
  source: Source,
  bot: Bot,
  matchups: readonly { level: Level; seats: readonly string[] }[] = [],
): void {
  const linted = lintTree(source, bot, vocabularyOf(bot));
  const levels = [...new Set(matchups.map(({ level }) => level))];
  if (!bot.foreign) bot.role.lint?.(source, linted, levels, matchups[0]?.seats[0] ?? "");
}

export const expandBot = memoize((bot: Bot): ExpandedNode => expand(bot, vocabularyOf(bot)));

export const treeOf = memoize((bot: Bot) => new Tree(expandBot(bot), vocabularyOf(bot)));

/** Equal for bots that differ only in names, comments, layout, or how the tree is cut into subtrees. */
export const botHash = memoize((bot: Bot): string => {
  const tree = meaning(expandBot(bot), vocabularyOf(bot));
  const whole = bot.script ? [tree, bot.script.portable] : tree;
  const timed = bot.tickEvery ? [whole, bot.tickEvery] : whole;
  return digest(bot.nodes ? [timed, bot.nodes.portable] : timed);
});
