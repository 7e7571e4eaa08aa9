import { existsSync } from "node:fs";
import { InputError } from "../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../base/text.ts";
import { listed, matchName, quote } from "../base/wording.ts";
import { idFinder, parseNumber, parseText } from "../files/cells.ts";
import { readTable } from "../files/read-table.ts";

export const OVERRIDES_FILE = "overrides.csv";
export const OVERRIDE_COLUMNS = ["id", "file", "adjustment", "reason"];

/** The instructor's word on one student. */
export interface Override {
  /** Which of the submitted files to grade. */
  readonly file: string | undefined;
  /** Points to add, or to take away. */
  readonly adjustment: number | undefined;
  readonly reason: string;
}

export async function readOverrides(path: string, ids: ReadonlySet<string>): Promise<Map<string, Override>> {
  const overrides = new Map<string, Override>();
  if (!existsSync(path)) return overrides;
  const table = await readTable(path, MAX_FILE_BYTES, (cells) =>
    OVERRIDE_COLUMNS.every((column) => matchName(column, cells)),
  );
  if (!table) throw new InputError(`needs a header with the columns ${listed(OVERRIDE_COLUMNS)}.`, path);
  const columns = table.header.cells.map((cell) => matchName(cell, OVERRIDE_COLUMNS));
  const findIds = idFinder(ids);

  for await (const { cells, line } of table.rows) {
    const [written = "", file, points, reason = ""] = OVERRIDE_COLUMNS.map((column) =>
      parseText(cells[columns.indexOf(column)] ?? ""),
    );
    function refuse(column: string, message: string): never {
      throw new InputError(message, path, { line, column: columns.indexOf(column) + 1 });
    }
    if (cells.slice(columns.length).some(Boolean))
      refuse("reason", "this row has more cells than the header. Put a cell that has a comma in quotes.");
    const [id, ...others] = findIds(written);
    if (id === undefined) refuse("id", `no submission has the id ${quote(written)}. Copy it from grades.csv.`);
    if (others.length > 0)
      refuse(
        "id",
        `${quote(written)} could be ${listed([id, ...others].map(quote), "or")}. Write it in full, in a cell formatted as text.`,
      );
    if (overrides.has(id)) refuse("id", `${quote(id)} has two rows. Make them one.`);
    if (points && Number.isNaN(parseNumber(points)))
      refuse("adjustment", `an adjustment is a number of points, such as 5 or -2.5, not ${quote(points)}.`);
    overrides.set(id, { file: file || undefined, adjustment: points ? parseNumber(points) : undefined, reason });
  }
  return overrides;
}
