import { parse } from "csv-parse/sync";
import { InputError } from "./diagnostic.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a header may be, under titles and notes. */
const MAX_PREAMBLE_LINES = 30;

export interface TableRow {
  readonly cells: readonly string[];
  /** Where it ends in the file. */
  readonly line: number;
}

export interface Table {
  readonly delimiter: string;
  readonly header: TableRow;
  /** Without empty ones. */
  readonly rows: readonly TableRow[];
}

/** Reads a CSV as spreadsheets save it. The header is the first line that passes the test, with any delimiter. */
export function readTable(
  text: string,
  file: string,
  isHeader: (cells: readonly string[]) => boolean,
): Table | undefined {
  const lines = text.split(/\r\n?|\n/, MAX_PREAMBLE_LINES);
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) =>
      isHeader(line.split(candidate).map((cell) => cell.replaceAll('"', "").trim())),
    );
    if (delimiter === undefined) continue;
    const [header, ...rows] = parseRows(text, file, delimiter, index + 1).filter(({ cells }) =>
      cells.some((cell) => cell.trim() !== ""),
    );
    return { delimiter, header: header!, rows };
  }
  return undefined;
}

export function parseRows(text: string, file: string, delimiter: string, firstLine: number): TableRow[] {
  const rows: TableRow[] = [];
  try {
    parse(text, {
      delimiter,
      from_line: firstLine,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells: string[], { lines }) => void rows.push({ cells, line: lines }),
    });
  } catch (error) {
    throw new InputError(`is not valid CSV: ${(error as Error).message}`, file);
  }
  return rows;
}

/** With a decimal point or a decimal comma; NaN if it is no number. */
export function parseNumber(cell: string): number {
  const text = cell.trim().replace("−", "-");
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

/** Undoes the apostrophe that keeps text from being a formula. A spreadsheet may or may not have kept it. */
export function parseText(cell: string): string {
  return cell
    .trim()
    .normalize()
    .replace(/^'(?=[=+\-@＝＋－＠])/, "");
}
