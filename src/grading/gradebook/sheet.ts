import { stringify } from "csv-stringify/sync";
import { InputError } from "../../base/diagnostic.ts";
import { listed, matchName, quote } from "../../base/wording.ts";
import { parseNumber } from "../../files/cells.ts";
import { readTable, type Table } from "../../files/read-table.ts";
import {
  columnsWhere,
  type GradebookFormat,
  NOT_GRADES,
  type Platform,
  type Sheet,
  type SheetRow,
} from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";

const MAX_GRADEBOOK_BYTES = 64 * 1024 * 1024;

/** A sheet that no known importer reads. */
const plainFormat: GradebookFormat = {
  title: "this sheet",
  recognises: () => true,
  nameOf: (cells) => cells[0] ?? "",
  maximumOf: () => "",
  objection: (column) => (column === 0 ? NOT_GRADES : undefined),
  keptColumns: (sheet) => columnsWhere(sheet, () => true),
  unscored: "the row as it was",
};

/** The instructor's own gradebook. */
export interface GradebookSheet extends Sheet {
  readonly file: string;
  readonly platform: Platform | undefined;
  readonly format: GradebookFormat;
  /** The column to fill. */
  readonly column: number;
  /** The column of `SheetRow.id`. */
  readonly idColumn: number;
  /** What the column is out of. NaN, if the sheet does not say. */
  readonly maximum: number;
  readonly form: Table["form"];
}

export async function readSheet(
  file: string,
  columnName: string,
  idColumnName: string | undefined,
): Promise<GradebookSheet> {
  const table = await readTable(
    file,
    MAX_GRADEBOOK_BYTES,
    (cells) =>
      cells.length > (idColumnName ? 1 : 2) &&
      [columnName, idColumnName ?? "ID"].some((name) => columnsCalled(name, cells).length > 0),
  );
  const header = table?.header.cells ?? [];
  const column = theColumn(file, header, columnName, "Name the one to fill with --column.");
  const rows: string[][] = [];
  for await (const { cells } of table!.rows) rows.push(cells);

  const cells = { header, rows };
  const platform = PLATFORMS.find(({ gradebook }) => gradebook?.recognises(cells));
  const format = platform?.gradebook ?? plainFormat;
  const idColumn =
    idColumnName === undefined ? format.idColumn?.(cells) : theColumn(file, header, idColumnName, "Check --id-column.");
  if (idColumn === undefined)
    throw new InputError(
      "is neither a Canvas export nor a Moodle worksheet. Name its column of students' ids with --id-column.",
      file,
    );
  const students = rows.flatMap((row) => {
    // Brightspace puts # before an id.
    const written = row[idColumn]?.trim().replace(/^#/, "") ?? "";
    const id = (idColumn === format.idColumn?.(cells) && format.idIn?.(written)) || written;
    return id ? { id, name: format.nameOf(row, cells), cells: row } : [];
  });
  checkIds(file, students);

  const objection = column === idColumn ? NOT_GRADES : format.objection?.(column, cells);
  if (objection) throw new InputError(`${quote(columnName)} ${objection}`, file);
  const maximum = parseNumber(format.maximumOf(column, cells).replace(/(?<=^\d{1,3}),(?=\d{3}(\.\d+)?$)/, ""));
  return { ...cells, file, platform, format, students, column, idColumn, maximum, form: table!.form };
}

/** The file to upload: these scores, and no more of the sheet than its importer needs. */
export function printSheet(sheet: GradebookSheet, scores: ReadonlyMap<SheetRow["cells"], number>): string {
  const { column, form, format, header, platform, rows } = sheet;
  const delimiter = format.wantsCommas ? "," : form.delimiter;
  const usesPoints = delimiter !== ";" || rows.some((cells) => cells.some((cell) => /^\d+\.\d+$/.test(cell)));
  const points = format.keptRow?.(sheet);
  const filled = rows.flatMap((cells) => {
    const withCell = (text: string): string[][] => [Object.assign([...cells], { [column]: text })];
    if (scores.has(cells)) return withCell(String(scores.get(cells)).replace(".", usesPoints ? "." : ","));
    if (cells === points || format.unscored === "the row as it was") return [cells];
    return format.unscored === "no row" ? [] : withCell("");
  });
  const columns = [...new Set([...format.keptColumns(sheet, column), column])].toSorted((a, b) => a - b);
  const table = [header, ...filled].map((cells) => (platform ? columns.map((index) => cells[index] ?? "") : cells));
  const text = stringify(table, { delimiter, record_delimiter: form.newline, quoted_match: /[\r\n]/ });
  // An importer takes the first line for the header.
  return `${form.hasBom ? "\uFEFF" : ""}${platform ? "" : form.preamble}${text}`;
}

/** Canvas puts an assignment's id in brackets after its title, Blackboard its points and id, and Brightspace the kind of grade. */
function columnsCalled(name: string, header: readonly string[]): number[] {
  return header.flatMap((cell, index) =>
    matchName(name, [
      cell,
      cell.replace(/ Points Grade( <.*>)?$/i, ""),
      cell.replace(/(\(\d+\)|\[.*\] *\|\d+|<[^<]*>)\s*$/, ""),
    ]) === undefined
      ? []
      : index,
  );
}

function theColumn(file: string, header: readonly string[], name: string, fix: string): number {
  const [found, ...others] = columnsCalled(name, header);
  if (found !== undefined && others.length === 0) return found;
  const choices = header.length > 0 ? ` It has ${listed(header.slice(0, 40).map(quote))}.` : "";
  throw new InputError(
    `has ${found === undefined ? "no column" : "several columns"} called ${quote(name)}. ${fix}${choices}`,
    file,
  );
}

function checkIds(file: string, students: readonly SheetRow[]): void {
  if (students.length === 0) throw new InputError("has no students' ids. Export it again.", file);
  const seen = new Set<string>();
  const repeated = students.find(({ id }) => seen.size === seen.add(id).size);
  if (repeated) throw new InputError(`has two rows for the id ${quote(repeated.id)}.`, file);
}
