import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { CsvError, parse } from "csv-parse";
import { InputError } from "../base/diagnostic.ts";
import { decodeText, exactDecoder, notUnicode } from "../base/text.ts";
import { checkReadable, readBytes } from "./read-file.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a header may be, under titles and notes. */
const MAX_PREAMBLE_LINES = 30;
const MAX_ROW_BYTES = 1024 * 1024;

export interface TableRow {
  readonly cells: string[];
  /** Where it ends in the file. */
  readonly line: number;
}

export interface Table {
  readonly header: TableRow;
  /** Those under the header that are not empty. They are read from the file each time that they are asked for. */
  readonly rows: AsyncIterable<TableRow>;
  /** What it takes to write the table back as it was. */
  readonly form: {
    readonly delimiter: string;
    readonly newline: string;
    readonly hasBom: boolean;
    readonly preamble: string;
  };
}

/** Opens a CSV as spreadsheets save it. The header is the first line that passes the test, with any delimiter. */
export async function readTable(
  file: string,
  maxBytes: number,
  isHeader: (cells: readonly string[]) => boolean,
): Promise<Table | undefined> {
  checkReadable(file, maxBytes);
  const start = await buffer(createReadStream(file, { end: MAX_ROW_BYTES }));
  const text = decodeText(start);
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const lines = text.split(/\r\n?|\n/, MAX_PREAMBLE_LINES);
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) =>
      isHeader(line.split(candidate).map((cell) => cell.replaceAll('"', "").trim())),
    );
    if (delimiter === undefined) continue;
    const from = (firstLine: number): AsyncGenerator<TableRow> => rowsIn(file, start, delimiter, firstLine);
    const preamble = lines
      .slice(0, index)
      .map((title) => title + newline)
      .join("");
    for await (const header of from(index + 1)) {
      const rows = { [Symbol.asyncIterator]: () => from(header.line + 1) };
      return { header, rows, form: { delimiter, newline, preamble, hasBom: start[0]! >= 0xef } };
    }
  }
  return undefined;
}

async function* rowsIn(
  file: string,
  start: Uint8Array,
  delimiter: string,
  firstLine: number,
): AsyncGenerator<TableRow> {
  async function* decode(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
    const decoder = exactDecoder(start);
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
  const parser = parse({
    delimiter,
    from_line: firstLine,
    info: true,
    max_record_size: MAX_ROW_BYTES,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
  });
  // A fault at any stage ends the parser with it, and so is thrown by the loop.
  pipeline(createReadStream(file), decode, parser, () => {});
  try {
    for await (const { record, info } of parser as AsyncIterable<{ record: string[]; info: { lines: number } }>)
      if (record.some((cell) => cell.trim() !== "")) yield { cells: record, line: info.lines };
  } catch (error) {
    if (error instanceof CsvError) throw new InputError(`is not valid CSV: ${error.message}`, file);
    const isMisread = (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw isMisread ? notUnicode(readBytes(file, Infinity), file, '"CSV UTF-8"') : error;
  }
}
