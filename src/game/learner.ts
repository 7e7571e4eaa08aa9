// What a learner sees and chooses between, in a role that says so and in one that does not.
import { memoize } from "../base/memoize.ts";
import { describeNode } from "../language/draw-tree.ts";
import { definitionsOf } from "../tree/core.ts";
import { needsNoOptions, type NodeKind } from "../tree/definition.ts";
import { plainNode, type TreeNode } from "../tree/document.ts";
import { type Bot, botOf, botRoleOf, vocabularyOf } from "./bot.ts";
import type { Game, Level } from "./contract.ts";

/** Its functions are given what the role's leaves are. */
export interface Learner<Context = never> {
  /** The observation's first entries. By default, every condition that needs no option. */
  readonly conditions?: readonly string[];
  /** The next entries, each from 0 to 1. By default, the game's measures as they stand. */
  readonly figures?: Readonly<Record<string, (context: Context) => number>>;
  /** The entries that a rich observation adds, each from -1 to 1. `entries` starts as zeros. */
  readonly rich?: { readonly names: readonly string[]; write(context: Context, entries: Float32Array): void };
  /** Lists of trees by name. An action is one choice from each list. By default, one list of every action that needs no option. */
  readonly choices?: readonly Readonly<Record<string, TreeNode>>[];
}

// Environments share these trees, since a copy for each would crowd the processor's cache.
export const conditionsOf = memoize((game: Game): Bot[] =>
  (botRoleOf(game).learner?.conditions ?? leavesOf(game, "condition")).map((name) => botOf(game, plainNode(name))),
);
const botsFor = memoize((game: Game) =>
  memoize((list: Readonly<Record<string, TreeNode>>) =>
    Object.entries(list).map(([name, tree]) => botOf(game, tree, name)),
  ),
);

/** An enemy's are its attacks and moves, at the limits of its place in the first level. */
export function choicesOf(game: Game, levels: readonly Level[]): Bot[][] {
  const { choices } = botRoleOf(game).learner ?? {};
  if (choices) return choices.map(botsFor(game));
  const hinted = game.playerSide && game.evolution?.leavesFor?.(levels).actions.flatMap(({ trees }) => trees);
  const nameOf = (tree: TreeNode): string =>
    [describeNode(tree, vocabularyOf({ game })), ...tree.children.map(nameOf)].join(" ");
  return [
    (hinted ?? leavesOf(game, "action").map((name) => plainNode(name))).map((tree) => botOf(game, tree, nameOf(tree))),
  ];
}

function leavesOf(game: Game, kind: NodeKind): string[] {
  return definitionsOf(botRoleOf(game).nodes)
    .filter((one) => one.kind === kind && needsNoOptions(one))
    .map(({ name }) => name);
}

/** Some of a bot's subtrees, or all of them, each as a bot of its own. */
export function subtreesOf(bot: Bot, names: readonly string[] = Object.keys(bot.subtrees)): Bot[] {
  return names.map((name) => {
    if (!Object.hasOwn(bot.subtrees, name)) throw new RangeError(`${bot.name} has no subtree called ${name}.`);
    return { ...bot, name, tree: bot.subtrees[name]! };
  });
}
