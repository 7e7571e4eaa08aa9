// What a learner sees and chooses between, in a role that says so and in one that does not.
import { memoize } from "../base/memoize.ts";
import { definitionsOf } from "../tree/core.ts";
import { needsNoOptions, type NodeKind } from "../tree/definition.ts";
import { plainNode, type TreeNode } from "../tree/document.ts";
import { type Bot, botOf } from "./bot.ts";
import type { Level } from "./contract.ts";
import type { Role } from "./role.ts";

/** Its functions are given what the role's leaves are. */
export interface Learner<Context = never> {
  /** The observation's first entries. By default, every condition that needs no option. */
  readonly conditions?: readonly string[];
  /** The next entries, each from 0 to 1. By default, the game's measures as they stand. */
  readonly figures?: Readonly<Record<string, (context: Context) => number>>;
  /** The entries that a rich observation adds, each from -1 to 1. `entries` starts as zeros. */
  readonly rich?: { readonly names: readonly string[]; write(context: Context, entries: Float32Array): void };
  /** Lists of trees by name. An action is one choice from each list. By default, one list of every action that needs no option. */
  readonly choices?: Choices | ((level: never, seat: string) => Choices);
  /** All that these levels need, if that is more than the choices and conditions above. */
  allFor?(levels: readonly never[], seat: string): { readonly choices: Choices; readonly conditions: Choices[number] };
}

export type Choices = readonly Readonly<Record<string, TreeNode>>[];

// Environments share these trees, since a copy for each would crowd the processor's cache.
const conditionsOf = memoize((role: Role): Bot[] =>
  (role.learner?.conditions ?? leavesOf(role, "condition")).map((name) => botOf(role, plainNode(name))),
);

const botsFor = memoize((role: Role) =>
  memoize((list: Readonly<Record<string, TreeNode>>) =>
    Object.entries(list).map(([name, tree]) => botOf(role, tree, name)),
  ),
);

/** What a learner chooses between, and the conditions that it observes. */
export function repertoireOf(
  role: Role,
  levels: readonly Level[],
  seat: string,
  isAll: boolean,
): { choices: Bot[][]; conditions: readonly Bot[] } {
  const all = isAll ? role.learner?.allFor?.(levels as never[], seat) : undefined;
  if (!all) return { choices: choicesOf(role, levels[0]!, seat), conditions: conditionsOf(role) };
  return {
    choices: all.choices.map(botsFor(role)),
    conditions: [...conditionsOf(role), ...botsFor(role)(all.conditions)],
  };
}

function choicesOf(role: Role, level: Level, seat: string): Bot[][] {
  const { choices } = role.learner ?? {};
  if (choices) return (typeof choices === "function" ? choices(level as never, seat) : choices).map(botsFor(role));
  return [leavesOf(role, "action").map((name) => botOf(role, plainNode(name)))];
}

/** Those that need no option. */
function leavesOf({ nodes }: Role, kind: NodeKind): string[] {
  return definitionsOf(nodes)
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
