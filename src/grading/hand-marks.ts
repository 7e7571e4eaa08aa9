import { matchName, quote } from "../base/wording.ts";
import { parseNumber } from "../files/cells.ts";
import { readForEditing, writeEdited } from "../files/edit-file.ts";
import { readTable } from "../files/read-table.ts";
import { csvLines } from "../run/csv.ts";
import { isByHand } from "./criteria/by-hand.ts";
import type { Student } from "./input/submission.ts";
import type { Mark } from "./marks.ts";
import { toCents } from "./points.ts";
import type { Rubric } from "./rubric/rubric.ts";
import { studentRows } from "./student-table.ts";

export const MARKS_FILE = "marks.csv";

/** The sheet to fill in. Nothing, if the rubric has no marks by hand. */
export function blankMarks({ criteria }: Rubric, students: readonly Student[]): string | undefined {
  const names = criteria.filter(isByHand).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return csvLines([
    ["student", "id", ...names, "comment"],
    ...students.map(({ id, student }) => [student, id, ...names.map(() => ""), ""]),
  ]);
}

/** Adds a row for each student who has none, and leaves every other byte as it is. */
export async function addRowsForNewcomers(path: string, rubric: Rubric, students: readonly Student[]): Promise<void> {
  if (!rubric.criteria.some(isByHand)) return;
  const listed = new Set<string>();
  for await (const { id } of studentRows(path, new Set(students.map((one) => one.id)), ["id"])) listed.add(id);
  const newcomers = students.filter(({ id }) => !listed.has(id));
  if (newcomers.length === 0) return;
  const { form, header } = (await readTable(path, Infinity, (cells) => cells.some((cell) => matchName(cell, ["id"]))))!;
  const columns = header.cells.map((cell) => matchName(cell, ["student", "id"]) as "student" | "id" | undefined);
  const rows = newcomers.map((student) => columns.map((column) => column && student[column]));
  writeEdited(path, readForEditing(path).replace(/\n?$/, "\n") + csvLines(rows, form.delimiter));
}

/** By id, the marks that have been given. A comment goes with the student's first. */
export async function readHandMarks(
  path: string,
  ids: ReadonlySet<string>,
  { criteria }: Rubric,
): Promise<Map<string, Mark[]>> {
  const wanted = criteria.filter(isByHand);
  const marks = new Map<string, Mark[]>();
  if (wanted.length === 0) return marks;
  for await (const { cell, id, refuse } of studentRows(path, ids, ["id", ...wanted.map(({ name }) => name)])) {
    if (marks.has(id)) refuse("id", `${quote(id)} has two rows. Make them one.`);
    const given = wanted
      .filter(({ name }) => cell(name) !== "")
      .map((criterion, index): Mark => {
        const { name, points: most } = criterion;
        const points = parseNumber(cell(name));
        if (!(points >= 0 && points <= most))
          refuse(name, `${quote(name)} takes from 0 to ${most} points, and not ${quote(cell(name))}.`);
        const remarks = index === 0 && cell("comment") ? [`Your instructor says: ${cell("comment")}`] : [];
        return { criterion, points: toCents(points), share: points / most, measured: "marked by hand", remarks };
      });
    marks.set(id, given);
  }
  return marks;
}
