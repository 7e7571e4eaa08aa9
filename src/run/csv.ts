import { stringify } from "csv-stringify/sync";
import { WholeFile } from "../files/whole-file.ts";
import type { Game } from "../game/contract.ts";
import type { Result } from "../game/play.ts";
import { columnsOf, type Row } from "../game/row.ts";

const LINES_PER_WRITE = 500;

export type Cell = string | number | undefined;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function csvLines(records: readonly (readonly Cell[])[]): string {
  return stringify(records as Cell[][], {
    escape_formulas: true,
    // Where the separator is a semicolon or a tab, an unquoted one would start a cell of the user's choosing.
    quoted_match: /[;\t\r]/,
    cast: { number: (value) => (Number.isFinite(value) ? String(value) : "") },
  });
}

export function episodesCsv(rows: readonly Row[]): string {
  return csvLines([Object.keys(rows[0]!), ...rows.map((row) => Object.values(row))]);
}

/** Streams results into a file that appears only if they all arrive. Returns where it was saved. */
export async function writeEpisodes(
  game: Game,
  path: string,
  results: AsyncIterable<Result>,
  onResult: (result: Result) => void,
  options?: { overwrite?: boolean },
): Promise<string> {
  const file = new WholeFile(path);
  try {
    const lines: (readonly Cell[])[] = [columnsOf(game)];
    for await (const result of results) {
      if (lines.push(Object.values(result.row)) === LINES_PER_WRITE) file.write(csvLines(lines.splice(0)));
      onResult(result);
    }
    file.write(csvLines(lines));
    return file.finish(options);
  } finally {
    file.discard();
  }
}

/** Six significant digits are all that an estimate deserves, and keep files the same across Node versions. */
export function rounded(value: number): number {
  return Number(value.toPrecision(6));
}
