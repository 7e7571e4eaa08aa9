import { stringify } from "csv-stringify/sync";
import { InputError } from "../../base/diagnostic.ts";
import { listed, matchName, quote } from "../../base/wording.ts";
import { readTable, type Table } from "../../files/read-table.ts";

const MAX_GRADEBOOK_BYTES = 64 * 1024 * 1024;
/** Moodle's headers and its word for "Participant" are in the course's language, but this cell is always the first. */
const PARTICIPANT = /^\D+(\d+)\D*$/;

/** A student's row. */
export interface SheetRow {
  readonly id: string;
  readonly name: string;
  readonly cells: string[];
}

/** The instructor's own gradebook. */
export interface Sheet {
  readonly file: string;
  readonly platform: "canvas" | "moodle" | undefined;
  readonly header: readonly string[];
  readonly rows: readonly string[][];
  readonly students: readonly SheetRow[];
  /** The column to fill. */
  readonly column: number;
  /** The column of `SheetRow.id`. */
  readonly idColumn: number;
  /** The cell that says what the column is out of. */
  readonly maximum: string;
  readonly form: Table["form"];
}

export async function readSheet(file: string, columnName: string, idColumnName: string | undefined): Promise<Sheet> {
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

  const canvasId = header.findIndex((cell, index) => index > 0 && matchName(cell, ["ID"]));
  const isMoodle = rows.length > 0 && rows.every(([first]) => PARTICIPANT.test(first!));
  const platform = canvasId >= 0 ? "canvas" : isMoodle ? "moodle" : undefined;
  if (!platform && idColumnName === undefined)
    throw new InputError(
      "is neither a Canvas export nor a Moodle worksheet. Name its column of students' ids with --id-column.",
      file,
    );
  const idColumn =
    idColumnName === undefined ? Math.max(0, canvasId) : theColumn(file, header, idColumnName, "Check --id-column.");
  const nameColumn = platform === "moodle" ? 1 : 0;
  const students = rows.flatMap((cells) => {
    const written = cells[idColumn]?.trim() ?? "";
    const id = platform === "moodle" && idColumn === 0 ? PARTICIPANT.exec(written)![1]! : written;
    return id ? { id, name: cells[nameColumn] ?? "", cells } : [];
  });
  checkIds(file, students);

  const maximum =
    (platform === "canvas"
      ? rows.find((cells) => cells[0]?.trim() && !cells[canvasId]?.trim())?.[column]
      : platform && rows[0]![column + 1]) ?? "";
  if (
    [0, nameColumn, canvasId, idColumn].includes(column) ||
    /read only/i.test(maximum) ||
    /^(SIS |Section$|Integration ID$|Root Account$)/.test(header[column]!)
  )
    throw new InputError(`${quote(columnName)} is not a column of grades.`, file);
  return { file, platform, header, rows, students, column, idColumn, maximum, form: table!.form };
}

export function printSheet({ form: { delimiter, hasBom, newline, preamble }, header, rows }: Sheet): string {
  const table = stringify([header, ...rows], { delimiter, record_delimiter: newline, quoted_match: /[\r\n]/ });
  return `${hasBom ? "\uFEFF" : ""}${preamble}${table}`;
}

/** Canvas puts an assignment's id in brackets after its title, and Blackboard its points and id. */
function columnsCalled(name: string, header: readonly string[]): number[] {
  return header.flatMap((cell, index) =>
    matchName(name, [cell, cell.replace(/(\(\d+\)|\[.*\] *\|\d+)\s*$/, "")]) === undefined ? [] : index,
  );
}

function theColumn(file: string, header: readonly string[], name: string, mend: string): number {
  const [found, ...others] = columnsCalled(name, header);
  if (found !== undefined && others.length === 0) return found;
  const choices = header.length > 0 ? ` It has ${listed(header.slice(0, 40).map(quote))}.` : "";
  throw new InputError(
    `has ${found === undefined ? "no column" : "several columns"} called ${quote(name)}. ${mend}${choices}`,
    file,
  );
}

function checkIds(file: string, students: readonly SheetRow[]): void {
  if (students.length === 0) throw new InputError("has no students' ids. Export it again.", file);
  const seen = new Set<string>();
  const repeated = students.find(({ id }) => seen.size === seen.add(id).size);
  if (repeated) throw new InputError(`has two rows for the id ${quote(repeated.id)}.`, file);
}
