import { groupBy } from "../../base/group-by.ts";
import { parseNumber } from "../../files/cells.ts";
import { byStudent, type Submission } from "../input/submission.ts";
import {
  columnsWhere,
  type GradebookFormat,
  type Matches,
  NOT_GRADES,
  type Platform,
  type Sheet,
  type SheetRow,
} from "./platform.ts";

const NAME = /^(([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_\/|\/|_))(.*)$/;

/** Moodle's headers and its word for "Participant" are in the course's language, but this cell is always the first. */
const PARTICIPANT = /^\D+(\d+)\D*$/;

const gradebook: GradebookFormat = {
  title: "Moodle",
  recognises: ({ rows }) => rows.length > 0 && rows.every(([first]) => PARTICIPANT.test(first!)),
  idColumn: () => 0,
  idIn: (cell) => PARTICIPANT.exec(cell)![1]!,
  nameOf: (cells) => cells[1] ?? "",
  maximumOf: (column, { rows }) => rows[0]![column + 1] ?? "",
  objection(column, sheet) {
    if (column <= 1) return NOT_GRADES;
    // In place of the maximum, a scale has its words, a line each.
    const maximum = this.maximumOf(column, sheet);
    const isScale = /^scale$/i.test(sheet.header[column + 1] ?? "") || /[\r\n]/.test(maximum);
    return isScale && Number.isNaN(parseNumber(maximum))
      ? "is graded on a scale of words, and Moodle would skip every number. Set the assignment's grade type to Point, and download the worksheet again."
      : undefined;
  },
  keptColumns(sheet, column) {
    // It needs "Last modified (grade)", and would import the feedback that follows that. No later header has brackets.
    const modified = sheet.header.findLastIndex((name) => /[(（].*[)）]/.test(name));
    return columnsWhere(sheet, (_, other) => modified <= column || other <= column + 1 || other === modified);
  },
  unscored: "an empty cell",
  wantsCommas: true,
  skipsOverMaximum: true,
  match,
};

/**
 * `<name>_<id>_assignsubmission_<kind>`, as a folder or as the start of a file's name. For a team, the name and the id are
 * the group's. The default group has no id.
 */
export const moodle: Platform = {
  name: "moodle",
  description: "a Moodle download",
  whyNoFeedback: "Moodle takes none back for the default group, or for work that it did not send",
  gradebook,
  uploadNote: (hasGradebook) =>
    `Upload ${hasGradebook ? "gradebook.csv" : "any grading worksheet"} to Moodle first, and then feedback.zip. In the other order, Moodle skips the grades.`,
  claim: (entries) => entries.filter(({ path }) => NAME.test(path)),
  read: (entries) =>
    byStudent(
      entries.map((entry) => {
        const [, prefix, student, id, path] = NAME.exec(entry.path)!;
        // Moodle finds whose a file of feedback is by the number in its name.
        const returnPath = id && `${prefix}feedback.html`;
        return { student: student!, id: id ?? student!, late: false, returnPath, entry, path: path! };
      }),
      "Moodle",
    ),
};

/** A participant's number is for one assignment only, so the name must agree too. A team is found by its name alone. */
function match(submissions: readonly Submission[], { header, students }: Sheet): Matches {
  const byId = new Map(students.map((row) => [row.id, row]));
  const individuals = submissions.flatMap(({ id, student }) => {
    const row = byId.get(id);
    // Late work that was named by its number alone has no name to check.
    return row && (student === id || isNamed(row, moodleName(student))) ? [[id, [row]] as const] : [];
  });
  // The header of the groups' column is in the course's language, so it is known by what it holds.
  const [teams = []] = [...header.keys()]
    .slice(2)
    .map((column) => matchTeams(submissions, students, column))
    .toSorted((a, b) => b.length - a.length);
  return new Map<string, readonly SheetRow[]>(teams.length >= individuals.length ? teams : individuals);
}

/** Blind marking names a folder by the identifier. Before version 4.1, a team's member had the group's name in front. */
function isNamed({ cells, name }: SheetRow, folder: string): boolean {
  const names = [name, cells[0]!, cells[0]!.replace(/\d+/, ""), ...cells.map((group) => `${group}-${name}`)];
  return names.some((one) => moodleName(one) === folder);
}

function matchTeams(
  submissions: readonly Submission[],
  students: readonly SheetRow[],
  column: number,
): (readonly [string, SheetRow[]])[] {
  const members = groupBy(students, ({ cells }) => moodleName(cells[column] ?? "") || undefined);
  return submissions.flatMap(({ id, student }) => {
    const rows = members.get(moodleName(student)) ?? [];
    return new Set(rows.map(({ cells }) => cells[column])).size === 1 ? [[id, rows] as const] : [];
  });
}

/** Without what Moodle leaves out of a file's name, or changes in it. */
function moodleName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/&?(amp|lt|gt|quot|#0?39);/g, "")
    .replace(/[\s_&<>"`|':\\/]/g, "");
}
