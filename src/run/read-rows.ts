import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, quote } from "../base/wording.ts";
import { parseNumber, parseText } from "../files/cells.ts";
import { readTable, type TableRow } from "../files/read-table.ts";
import { COLUMNS, MEASURES, type Row } from "../game/row.ts";
import { OUTCOMES } from "../games/shooter/reward.ts";

const MAX_RESULTS_BYTES = 256 * 1024 * 1024;
const NUMBERS = new Set<string>([...MEASURES, "seed", "rules_version"]);
const FRACTIONAL = new Set(["seconds", "reward"]);

/** The episodes in one of our CSV files, even after a spreadsheet has saved it again. They are read as they are needed. */
export async function readRows(file: string): Promise<AsyncIterable<Row>> {
  const table = await readTable(file, MAX_RESULTS_BYTES, (cells) =>
    ["bot", "level", "seed"].every((column) => matchName(column, cells)),
  );
  if (!table) throw new InputError("is not a btlab results file: no line has the columns bot, level and seed.", file);
  const { header, rows } = table;
  const names = header.cells.map((cell) => matchName(cell, COLUMNS));
  const unclear = COLUMNS.filter((column) => names.filter((name) => name === column).length !== 1);
  if (unclear.length > 0)
    throw new InputError(`needs exactly one column called ${listed(unclear)}.`, file, { line: header.line, column: 1 });
  const places = COLUMNS.map((column) => [column, names.indexOf(column)] as const);

  function toRow({ cells, line }: TableRow): Row {
    function refuse(index: number, message: string): never {
      throw new InputError(message, file, { line, column: index + 1 });
    }
    if (cells.slice(names.length).some((cell) => cell.trim() !== ""))
      refuse(names.length, "this row has more cells than the header.");
    const row: Record<string, string | number> = {};
    for (const [column, index] of places) {
      const cell = cells[index] ?? refuse(index, `this row ends before its ${column}.`);
      row[column] = readCell(column, cell) ?? refuse(index, `${column} cannot be ${quote(cell)}. ${mendFor(column)}`);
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
  return { [Symbol.asyncIterator]: episodes };
}

function readCell(column: string, cell: string): string | number | undefined {
  if (column === "outcome") return matchName(cell, OUTCOMES);
  if (!NUMBERS.has(column)) return column.endsWith("hash") ? cell.trim().toLowerCase() : parseText(cell);
  const value = parseNumber(cell);
  if (FRACTIONAL.has(column)) return Number.isNaN(value) ? undefined : value;
  // "1.000" is one or a thousand, and "1.2E+09" has lost a seed's digits.
  const ambiguous = /^[1-9]\d{0,2}[.,]\d{3}$|e/i.test(cell.trim());
  return Number.isInteger(value) && value >= 0 && !ambiguous && (column !== "win" || value <= 1) ? value : undefined;
}

function mendFor(column: string): string {
  if (column === "outcome") return `It is ${listed(OUTCOMES, "or")}.`;
  return column === "win"
    ? "It is 1 or 0."
    : "Save it as a plain number, with no thousands separator, unit or exponent.";
}
