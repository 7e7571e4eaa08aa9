import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, quote } from "../base/wording.ts";
import { parseNumber, parseText } from "../files/cells.ts";
import { readTable, type TableRow } from "../files/read-table.ts";
import type { Measure } from "../game/contract.ts";
import { columnsOf, fractionalColumnsOf, outcomesOf, type Row, type RowFormat } from "../game/row.ts";

const MAX_RESULTS_BYTES = 256 * 1024 * 1024;
const TEXT_COLUMNS = ["bot", "level", "seat", "outcome", "detail", "bot_hash", "level_hash"];

export interface StoredRows {
  /** The measures that the file has. */
  readonly format: RowFormat;
  readonly rows: AsyncIterable<Row>;
}

/** The episodes in one of our CSV files, even after a spreadsheet has saved it again. They are read as they are needed. */
export async function readRows(file: string, roles: readonly RowFormat[]): Promise<StoredRows> {
  const table = await readTable(file, MAX_RESULTS_BYTES, (cells) =>
    ["bot", "level", "seed"].every((column) => matchName(column, cells)),
  );
  if (!table) throw new InputError("is not a btlab results file: no line has the columns bot, level and seed.", file);
  const { header, rows } = table;
  const format = formatIn(header.cells, roles);
  const columns = columnsOf(format);
  const names = header.cells.map((cell) => matchName(cell, columns));
  const unclear = columns.filter((column) => names.filter((name) => name === column).length !== 1);
  if (unclear.length > 0)
    throw new InputError(`needs exactly one column called ${listed(unclear)}.`, file, { line: header.line, column: 1 });
  const places = columns.map((column) => [column, names.indexOf(column)] as const);

  function toRow({ cells, line }: TableRow): Row {
    function refuse(index: number, message: string): never {
      throw new InputError(message, file, { line, column: index + 1 });
    }
    if (cells.slice(names.length).some((cell) => cell.trim() !== ""))
      refuse(names.length, "this row has more cells than the header.");
    const row: Record<string, string | number> = {};
    for (const [column, index] of places) {
      const cell = cells[index] ?? refuse(index, `this row ends before its ${column}.`);
      row[column] =
        readCell(column, cell, format) ??
        refuse(index, `${column} cannot be ${quote(cell)}. ${fixFor(column, format)}`);
    }
    return row as unknown as Row;
  }

  async function* episodes(): AsyncGenerator<Row> {
    let isEmpty = true;
    for await (const row of rows) {
      // Files that were joined together have the header again.
      if (header.cells.every((name, index) => row.cells[index]?.trim() === name.trim())) continue;
      isEmpty = false;
      yield toRow(row);
    }
    if (isEmpty) throw new InputError("has a header but no episodes.", file);
  }
  return { format, rows: { [Symbol.asyncIterator]: episodes } };
}

/**
 * The rows are of the role that has the most of these columns, since a file may lack a measure that is newer than it.
 * In another game's file, the measures are known by their place.
 */
function formatIn(header: readonly string[], roles: readonly RowFormat[]): RowFormat {
  const placeOf = (column: string): number => header.findIndex((cell) => matchName(cell, [column]));
  const measuresOf = ({ measures }: RowFormat): [string, Measure][] =>
    Object.entries(measures).filter(([name]) => placeOf(name) >= 0);
  const most = Math.max(...roles.map((role) => measuresOf(role).length));
  const [role, ...alike] = roles.filter((one) => measuresOf(one).length === most) as [RowFormat, ...RowFormat[]];
  const between = header
    .slice(placeOf("win") + 1, placeOf("ticks"))
    .filter((cell) => !matchName(cell, columnsOf({ ...role, measures: {}, hasSeatColumn: false })));
  const hasSeatColumn = placeOf("seat") >= 0 && placeOf("seat") < placeOf("win");
  const lossWord = alike.every((one) => one.lossWord === role.lossWord) ? role.lossWord : undefined;
  if (most > between.length / 2) return { lossWord, hasSeatColumn, measures: Object.fromEntries(measuresOf(role)) };
  const measures = Object.fromEntries(between.map((name) => [name.trim(), { description: "", fractional: true }]));
  return { lossWord: undefined, hasSeatColumn, measures };
}

function readCell(column: string, cell: string, format: RowFormat): string | number | undefined {
  if (column === "outcome")
    return matchName(cell, outcomesOf(format)) ?? (format.lossWord ? undefined : parseText(cell) || undefined);
  if (TEXT_COLUMNS.includes(column)) return column.endsWith("hash") ? cell.trim().toLowerCase() : parseText(cell);
  const value = parseNumber(cell);
  if (fractionalColumnsOf(format).includes(column)) return Number.isNaN(value) ? undefined : value;
  // "1.000" is one or a thousand, and "1.2E+09" has lost a seed's digits.
  const ambiguous = /^[1-9]\d{0,2}[.,]\d{3}$|e/i.test(cell.trim());
  return Number.isInteger(value) &&
    (value >= 0 || column in format.measures) &&
    !ambiguous &&
    (column !== "win" || value <= 1)
    ? value
    : undefined;
}

function fixFor(column: string, format: RowFormat): string {
  if (column === "outcome") return `It is ${listed(outcomesOf(format), "or")}.`;
  return column === "win"
    ? "It is 1 or 0."
    : "Save it as a plain number, with no thousands separator, unit or exponent.";
}
