import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, plural, quote } from "../../base/wording.ts";
import { isFolder } from "../../files/read-file.ts";
import type { Game } from "../../game/contract.ts";
import { levelHashesAgree } from "../../game/level.ts";
import { rolesOf } from "../../game/role.ts";
import { type Row, type RowFormat, scoreColumnsOf, seedLabel } from "../../game/row.ts";
import { readRows } from "../../run/read-rows.ts";
import { compareAll, type Comparison } from "./comparisons.ts";
import { metricsOf, Pairing } from "./pairing.ts";
import { type Group, type Run, StoredRun } from "./stored-run.ts";

const MAX_LISTED_SEEDS = 20;

export interface RunComparison {
  readonly comparisons: readonly Comparison[];
  readonly pairs: number;
  /** How many pairs played out differently in any way, and a line for each kind of change, with its seeds. */
  readonly changed: number;
  readonly changes: readonly string[];
  readonly unpaired: number;
  /** What could not be compared at all: a bot on a level that only the first run has, or a bot that only the second has. */
  readonly uncompared: readonly string[];
  /** What makes the two runs unlike, apart from their results. */
  readonly notes: readonly string[];
}

/** Pairs rows by bot, level and seed; or by level and seed, if each run has just one bot. */
export async function compareRuns(before: Run, after: Run): Promise<RunComparison> {
  const [waiting, strays] = [new StoredRun(before.format), new StoredRun(after.format)];
  for await (const row of before.rows) waiting.add(row, before.file);
  const renamed = await renamedBot(waiting, after);
  const shared = Object.entries(after.format.measures).filter(([name]) => name in before.format.measures);
  const format = { ...after.format, measures: Object.fromEntries(shared) };
  const pairs = new Pairs(format);
  for await (const row of after.rows) {
    const partner = waiting.take(renamed ?? row.bot, row, after.file);
    if (partner) pairs.add(partner, row);
    else strays.add(row, after.file);
  }
  if (pairs.count === 0)
    throw new InputError(`no row has the same bot, level and seed as one in ${before.file}.`, after.file);

  const [left, added] = [waiting.groups.filter(({ untaken }) => untaken > 0), strays.groups];
  const metrics = metricsOf(format).filter((metric) => metric !== "reward" || !pairs.areReweighted);
  return {
    comparisons: compareAll([...pairs.byBot.values()], metrics),
    pairs: pairs.count,
    changed: pairs.changed,
    changes: pairs.describeChanges(),
    unpaired: countUntaken(left) + countUntaken(added),
    uncompared: [
      ...left.filter(({ bySeed, untaken }) => untaken === bySeed.size),
      ...added.filter(({ bot }) => !pairs.byBot.has(bot)),
    ].map(describeGroup),
    notes: [...pairs.notes, ...unpairedNote(before.file, left), ...unpairedNote(after.file, added)],
  };
}

/** The first run's bot, if each run has only one and their names differ. */
async function renamedBot(before: StoredRun, after: Run): Promise<string | undefined> {
  const [name, ...others] = new Set(before.groups.map(({ bot }) => bot));
  if (others.length > 0) return undefined;
  let first: string | undefined;
  for await (const { bot } of after.rows) if (bot === name || bot !== (first ??= bot)) return undefined;
  return name;
}

/** What is known of the pairs so far, in a size that does not grow with their number. */
class Pairs {
  count = 0;
  changed = 0;
  areReweighted = false;
  readonly byBot = new Map<string, Pairing>();
  readonly notes = new Set<string>();
  readonly #changes = new Map<string, { count: number; seeds: string[] }>();

  readonly #format: RowFormat;
  readonly #playColumns: readonly string[];

  constructor(format: RowFormat) {
    this.#format = format;
    this.#playColumns = ["outcome", ...scoreColumnsOf(format), "detail"];
  }

  add(before: Row, after: Row): void {
    const { bot, level } = after;
    this.count++;
    if (!this.byBot.has(bot))
      this.byBot.set(bot, new Pairing(this.#format, bot, before.bot === bot ? "before" : before.bot));
    this.byBot.get(bot)!.add(before, after);
    const columns = this.#playColumns.filter((column) => after[column] !== before[column]);
    if (columns.length > 0) this.#addChange(before, after, columns);

    if (after.rules_version !== before.rules_version)
      this.notes.add(`The rules differ: version ${before.rules_version} before, and ${after.rules_version} after.`);
    if (!levelHashesAgree(after.level_hash, before.level_hash))
      this.notes.add(`The level ${quote(level)} differs between the files.`);
    // In files from 0.1.0, which have shorter level hashes, a TypeScript bot's hash also covers the name of its file.
    const isTelling = columns.length > 0 || after.level_hash.length === before.level_hash.length;
    if (after.bot_hash !== before.bot_hash && bot === before.bot && isTelling)
      this.notes.add(`The tree of ${quote(bot)} differs between the files.`);
  }

  describeChanges(): string[] {
    return [...this.#changes.keys()].toSorted().map((kind) => {
      const { count, seeds } = this.#changes.get(kind)!;
      return `${kind}: ${count === 1 ? "seed" : "seeds"} ${seeds.join(", ")}${count > seeds.length ? ` and ${count - seeds.length} more` : ""}`;
    });
  }

  #addChange(before: Row, after: Row, columns: readonly string[]): void {
    const how = columns.length === 1 ? `changed in ${columns[0]} only` : "changed in other columns";
    const kind = `${after.bot} on ${after.level}, ${endingOf(after) === endingOf(before) ? how : `now ${endingOf(after)}`}`;
    const change = this.#changes.get(kind) ?? { count: 0, seeds: [] };
    if (change.count++ < MAX_LISTED_SEEDS) change.seeds.push(seedLabel(after));
    this.#changes.set(kind, change);
    this.changed++;
    // With the same play and weights there is the same reward, however a spreadsheet has rounded it.
    if (columns.join() !== "reward" || Math.abs(after.reward - before.reward) <= 0.5) return;
    this.areReweighted = true;
    this.notes.add("Episodes that played alike have different rewards, so the weights differ. Reward is not compared.");
  }
}

function endingOf({ outcome, win }: Row): string {
  if (win) return "won";
  return outcome === "draw" ? "drawn" : "lost";
}

function countUntaken(groups: readonly Group[]): number {
  return groups.reduce((sum, { untaken }) => sum + untaken, 0);
}

function describeGroup({ bot, level }: Group): string {
  return `${bot} on ${level}`;
}

function unpairedNote(file: string, groups: readonly Group[]): string[] {
  if (groups.length === 0) return [];
  return [
    `${plural(countUntaken(groups), "row")} of ${file} had no partner (${listSome(groups.map(describeGroup), 4)}).`,
  ];
}

/** A results file, or an experiment's folder. */
export async function openRun(path: string, game: Game): Promise<Run> {
  const file = isFolder(path) ? join(path, "episodes.csv") : path;
  return { file, ...(await readRows(file, rolesOf(game))) };
}
