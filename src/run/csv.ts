import { stringify } from "csv-stringify/sync";
import { WholeFile } from "../files/whole-file.ts";
import type { Result } from "../game/play.ts";
import { columnsOf, type Row, type RowFormat } from "../game/row.ts";

const LINES_PER_WRITE = 500;

export type Cell = string | number | undefined;

/** Columns to add at the end of a table whose rows each have a bot and a level. */
export interface ExtraColumns {
  readonly names: readonly string[];
  cellsOf(row: Pick<Row, "bot" | "level">): readonly Cell[];
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function csvLines(records: readonly (readonly Cell[])[], delimiter = ","): string {
  return stringify(records as Cell[][], {
    delimiter,
    escape_formulas: true,
    // Where the separator is a semicolon or a tab, an unquoted one would start a cell of the user's choosing.
    quoted_match: /[;\t\r]/,
    cast: { number: (value) => (Number.isFinite(value) ? String(value) : "") },
  });
}

export function episodesCsv(rows: readonly Row[]): string {
  const columns = Object.keys(rows[0]!);
  return csvLines([columns, ...rows.map((row) => columns.map((column) => row[column]))]);
}

/** Streams results into a file that appears only if they all arrive. Returns where it was saved. */
export async function writeEpisodes(
  format: RowFormat,
  path: string,
  results: AsyncIterable<Result>,
  onResult: (result: Result) => void,
  { extra, overwrite }: { overwrite?: boolean; extra?: ExtraColumns } = {},
): Promise<string> {
  const file = new WholeFile(path);
  try {
    const lines: (readonly Cell[])[] = [[...columnsOf(format), ...(extra?.names ?? [])]];
    for await (const result of results) {
      for (const row of result.rows ?? [result.row]) {
        const cells: Cell[] = Object.values(row);
        if (lines.push(extra ? [...cells, ...extra.cellsOf(row)] : cells) === LINES_PER_WRITE)
          file.write(csvLines(lines.splice(0)));
      }
      onResult(result);
    }
    file.write(csvLines(lines));
    return file.finish({ overwrite });
  } finally {
    file.discard();
  }
}

/** Six significant digits are all that an estimate deserves, and keep files the same across Node versions. */
export function rounded(value: number): number {
  return Number(value.toPrecision(6));
}
