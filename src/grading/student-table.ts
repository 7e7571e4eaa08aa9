import { existsSync } from "node:fs";
import { InputError } from "../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../base/text.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import { idFinder, parseText } from "../files/cells.ts";
import { readTable } from "../files/read-table.ts";

export interface StudentRow {
  readonly id: string;
  /** Empty if the table has no such column. */
  cell(this: void, column: string): string;
  refuse(this: void, column: string, message: string): never;
}

/**
 * The rows of a table that the instructor fills in, each of which is about one student. None, if there is no such file.
 * If the `optional` columns are given, it may have no others.
 */
export async function* studentRows(
  path: string,
  ids: ReadonlySet<string>,
  required: readonly string[],
  optional?: readonly string[],
): AsyncGenerator<StudentRow> {
  if (!existsSync(path)) return;
  const table = await readTable(path, 8 * MAX_FILE_BYTES, (cells) =>
    required.every((column) => matchName(column, cells)),
  );
  if (!table)
    throw new InputError(
      `needs a header with the ${required.length > 1 ? "columns" : "column"} ${listed(required)}.`,
      path,
    );
  const header = table.header.cells.map(parseText);
  const placeOf = (column: string): number => header.findIndex((cell) => matchName(cell, [column]));
  const findIds = idFinder(ids);
  const known = optional && [...required, ...optional];
  for (const [index, name] of header.entries()) {
    const at = { line: table.header.line, column: index + 1 };
    if (name === "") continue;
    if (known && !matchName(name, known)) throw new InputError(unknownName("column", name, known), path, at);
    if (placeOf(name) !== index) throw new InputError(`two columns are called ${quote(name)}. Keep one.`, path, at);
  }

  for await (const { cells, line } of table.rows) {
    const cell = (column: string): string => parseText(cells[placeOf(column)] ?? "");
    function refuse(column: string, message: string): never {
      throw new InputError(message, path, { line, column: placeOf(column) + 1 });
    }
    if (cells.slice(header.length).some(Boolean))
      refuse(header.at(-1)!, "this row has more cells than the header. Put a cell that has a comma in quotes.");
    const unnamed = known ? header.findIndex((name, index) => name === "" && cells[index]?.trim()) : -1;
    if (unnamed >= 0) throw new InputError("this cell's column has no name.", path, { line, column: unnamed + 1 });
    const [id, ...others] = findIds(cell("id"));
    if (id === undefined) refuse("id", `no submission has the id ${quote(cell("id"))}. Copy it from grades.csv.`);
    if (others.length > 0)
      refuse(
        "id",
        `${quote(cell("id"))} could be ${listed([id, ...others].map(quote), "or")}. Write it in full, in a cell formatted as text.`,
      );
    yield { id, cell, refuse };
  }
}
