import { InputError } from "../../formats/diagnostic.ts";
import { listed, plural, quote } from "../../formats/wording.ts";
import { levelHashesAgree } from "../../game/level.ts";
import { MEASURES, type Row } from "../../game/row.ts";
import { compareAll, type Comparison, METRICS, Pairing } from "./pairing.ts";

export interface Run {
  readonly file: string;
  readonly rows: readonly Row[];
}

/** A pair that played out differently in any way. */
export interface Change {
  readonly before: Row;
  readonly after: Row;
  readonly columns: readonly string[];
}

export interface RunComparison {
  readonly comparisons: readonly Comparison[];
  readonly pairs: number;
  readonly changed: readonly Change[];
  readonly unpaired: number;
  /** What makes the two runs unlike, apart from their results. */
  readonly notes: readonly string[];
}

const PLAY_COLUMNS = ["outcome", ...MEASURES, "detail"] as const;

/** Pairs rows by bot, level and seed; or by level and seed, if each run has just one bot. */
export function compareRuns(before: Run, after: Run): RunComparison {
  const lone = [before, after].every(({ rows }) => rows.every(({ bot }) => bot === rows[0]!.bot));
  const waiting = byKey(before, lone);
  const pairings = new Map<string, Pairing>();
  const changed: Change[] = [];
  const strays: Row[] = [];
  const notes = new Set<string>();

  for (const [key, row] of byKey(after, lone)) {
    const partner = waiting.get(key);
    if (!partner) {
      strays.push(row);
      continue;
    }
    waiting.delete(key);
    if (!pairings.has(row.bot))
      pairings.set(row.bot, new Pairing(row.bot, partner.bot === row.bot ? "before" : partner.bot));
    pairings.get(row.bot)!.add(row.level, partner, row);
    const columns = PLAY_COLUMNS.filter((column) => row[column] !== partner[column]);
    if (columns.length > 0) changed.push({ before: partner, after: row, columns });
    if (row.rules_version !== partner.rules_version)
      notes.add(`The rules differ: version ${partner.rules_version} before, and ${row.rules_version} after.`);
    if (!levelHashesAgree(row.level_hash, partner.level_hash))
      notes.add(`The level ${quote(row.level)} differs between the files.`);
    if (
      row.bot_hash !== partner.bot_hash &&
      row.bot === partner.bot &&
      (columns.length > 0 || row.level_hash.length === partner.level_hash.length)
    )
      notes.add(`The tree of ${quote(row.bot)} differs between the files.`);
  }
  if (pairings.size === 0)
    throw new InputError(`no row has the same bot, level and seed as one in ${before.file}.`, after.file);

  // With the same play and weights there is the same reward, however a spreadsheet has rounded it.
  const reweighted = changed.some(
    (change) => change.columns.join() === "reward" && Math.abs(change.after.reward - change.before.reward) > 0.5,
  );
  if (reweighted)
    notes.add("Episodes that played alike have different rewards, so the weights differ. Reward is not compared.");
  return {
    comparisons: compareAll(
      [...pairings.values()],
      METRICS.filter((metric) => metric !== "reward" || !reweighted),
    ),
    pairs: after.rows.length - strays.length,
    changed,
    unpaired: waiting.size + strays.length,
    notes: [...notes, ...unpairedNote(before.file, [...waiting.values()]), ...unpairedNote(after.file, strays)],
  };
}

function byKey({ file, rows }: Run, lone: boolean): Map<string, Row> {
  const keyed = new Map<string, Row>();
  for (const row of rows) {
    const key = JSON.stringify([lone || row.bot, row.level, row.seed]);
    if (keyed.has(key))
      throw new InputError(
        `has two rows for ${quote(row.bot)} on ${quote(row.level)} with seed ${row.seed}. Keep one.`,
        file,
      );
    keyed.set(key, row);
  }
  return keyed;
}

function unpairedNote(file: string, rows: readonly Row[]): string[] {
  const groups = [...new Set(rows.map(({ bot, level }) => `${bot} on ${level}`))];
  const which = listed(groups.length > 4 ? [...groups.slice(0, 3), "others"] : groups);
  return rows.length === 0 ? [] : [`${plural(rows.length, "row")} of ${file} had no partner (${which}).`];
}
