import type { Group } from "../batch/tally.ts";
import { printable } from "../formats/diagnostic.ts";
import { percent } from "../formats/wording.ts";

/** The first `textColumns` columns line up on the left, and the rest on the right. */
export function table(rows: readonly (readonly string[])[], textColumns: number): string {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return rows.map((row) => printable(row.map(pad).join("  ")).trimEnd()).join("\n");
}

export function summaryTable(groups: readonly Group[]): string {
  const header = ["bot", "level", "wins", "95% interval", "deaths", "timeouts", "items", "health", "time to win"];
  const rows = groups.map(({ bot, level, tally }) => [
    bot,
    level,
    percent(tally.winRate, 1),
    `${(tally.winInterval.low * 100).toFixed(1)} to ${(tally.winInterval.high * 100).toFixed(1)}`,
    String(tally.outcomes.death),
    String(tally.outcomes.timeout),
    `${tally.items.mean.toFixed(1)}/${Number(tally.itemsTotal.mean.toFixed(1))}`,
    tally.health.mean.toFixed(0),
    tally.winSeconds.count === 0 ? "-" : `${tally.winSeconds.mean.toFixed(1)} s`,
  ]);
  return table([header, ...rows], 2);
}
