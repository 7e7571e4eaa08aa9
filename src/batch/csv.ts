import { stringify } from "csv-stringify/sync";
import { COLUMNS, type Row } from "../game/row.ts";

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

export const EPISODES_HEADER = csvLines([COLUMNS]);

export function episodeLine(row: Row): string {
  return csvLines([COLUMNS.map((column) => row[column])]);
}
