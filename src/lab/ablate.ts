import { nodeAt, withoutNode } from "../analysis/edit.ts";
import { factsAbout } from "../analysis/flow.ts";
import type { SeedRange } from "../base/seeds.ts";
import { shorten } from "../base/wording.ts";
import { type Bot, expandBot, vocabularyOf } from "../game/bot.ts";
import type { Matchup } from "../game/matchup.ts";
import type { NodeCount } from "../game/play.ts";
import type { Row } from "../game/row.ts";
import { describeNode } from "../language/draw-tree.ts";
import { everyEpisode, type Runner } from "../run/runner.ts";
import { descendants } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { splitId } from "../tree/node-id.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { compareAll, type Comparison } from "./compare/comparisons.ts";
import { againstFirst, PairedRows } from "./compare/paired-rows.ts";
import { addNodeCounts, ticksOf } from "./node-counts.ts";
import { type Standing, Summary } from "./summary.ts";

export interface Ablation {
  /** A line for the whole bot, and for each lessened one, if its own code failed. */
  readonly errors: readonly string[];
  readonly whole: readonly Standing[];
  /** Wins and reward, for each branch that was taken out. The pairing's bot is the branch's description. */
  readonly comparisons: readonly Comparison[];
  /** Only the top of each part that was never ticked. */
  readonly neverTicked: readonly string[];
}

export async function ablate(
  bot: Bot,
  matchups: readonly Matchup[],
  seeds: SeedRange,
  runner: Runner,
): Promise<Ablation> {
  const rows: Row[] = [];
  const summary = new Summary(bot.role);
  const counts: NodeCount[] = [];
  for await (const result of runner.play(everyEpisode([bot], matchups, seeds, { observe: { nodeCounts: true } }))) {
    rows.push(result.row);
    summary.add(result.row);
    addNodeCounts(counts, result);
  }

  const all = descendants(expandBot(bot));
  const ticked = new Set(all.filter(({ index }) => ticksOf(counts[index]!) > 0).map(({ id }) => id));
  const parents = [...new Map(all.map((node) => [node.id, node])).values()].filter(({ id }) => ticked.has(id));
  const branches = parents
    .flatMap((parent) => branchesOf(parent, vocabularyOf(bot)))
    .filter(({ id }) => ticked.has(id));
  const variants = branches.map((branch) => ({
    ...withoutNode(bot, branch.id, vocabularyOf(bot)),
    name: describe(bot, branch),
  }));
  const names = [bot, ...variants].map(({ name }) => name);
  const paired = new PairedRows(bot.role, names, againstFirst(names.length), rows.length);
  for (const row of rows.splice(0)) paired.add(row);
  const lessened = new Summary(bot.role);
  for await (const { row } of runner.play(everyEpisode(variants, matchups, seeds))) {
    paired.add(row);
    lessened.add({ ...row, bot: `${bot.name} without ${row.bot}` } as Row);
  }

  return {
    errors: [...summary.errors, ...lessened.errors],
    whole: summary.standings,
    comparisons: compareAll(paired.pairings, ["win", "reward"]),
    neverTicked: parents
      .flatMap(({ children }) => children.filter(({ id }) => !ticked.has(id)))
      .map((node) => describe(bot, node)),
  };
}

/** A lone leaf in a sequence is a guard or a step of a branch, not a branch. */
function branchesOf(node: ExpandedNode, vocabulary: Vocabulary): readonly ExpandedNode[] {
  if (node.children.length < 2) return [];
  const isStep = (child: ExpandedNode): boolean =>
    descendants(child).every((part) => !part.subtree && part.children.length < 2);
  return factsAbout(node, vocabulary).onward === "success"
    ? node.children.filter((child) => !isStep(child))
    : node.children;
}

function describe(bot: Bot, node: ExpandedNode): string {
  const parts = node.subtree ? [] : node.children.map(({ type }) => type);
  const text = describeNode(node, vocabularyOf(bot)) + (parts.length > 0 ? ` [${parts.join(", ")}]` : "");
  return `${shorten(text, 52)} (${placeOf(bot, node.id)})`;
}

/** A bare leaf in a TypeScript bot has no line of its own, so it goes by its parent's. */
function placeOf(bot: Bot, id: string): string {
  const { at } = nodeAt(bot, id);
  if (at) return `${at.line}:${at.column}`;
  const [parent, index] = splitId(id);
  return parent === undefined ? id || "the root" : `child ${index + 1} of ${placeOf(bot, parent)}`;
}
