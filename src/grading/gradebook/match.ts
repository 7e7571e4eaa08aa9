import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { idFinder } from "../../files/cells.ts";
import type { Download } from "../input/download.ts";
import type { Submission } from "../input/submission.ts";
import { folders } from "../platforms/folders.ts";
import { lettersOf, type Matches, type Sheet, type SheetRow } from "../platforms/platform.ts";
import type { GradebookSheet } from "./sheet.ts";

/**
 * Finds each submission's rows. Equal numbers are not enough: a Canvas user, a Moodle participant, a Moodle group and a
 * university's student are all numbered apart. `isIdColumnGiven` is the instructor's word that the ids are of one kind.
 */
export function matchRows(
  { layout, submissions }: Pick<Download, "layout" | "submissions">,
  sheet: GradebookSheet,
  isIdColumnGiven: boolean,
): Matches {
  function refuse(problem: string): never {
    const column = likeliestColumn(submissions, sheet);
    const advice =
      column === undefined
        ? "If one of its columns holds the ids that grades.csv will have, name it with --id-column."
        : `If ${quote(column)} holds the same ids as the download, give --id-column ${quote(column)}.`;
    throw new InputError(`${problem} ${advice}`, sheet.file);
  }
  const { file, format, idColumn, platform } = sheet;
  const isNative = layout === platform;
  const obstacle = !isIdColumnGiven && layout.gradebook?.whyUnmatchable?.(submissions);
  if (obstacle) throw new InputError(obstacle, file);
  if (!isIdColumnGiven && !isNative && !(layout === folders && format.areOwnIds))
    refuse(`has ${format.title}'s ids, which are not those of ${layout.description}.`);

  // A team's number is no participant's, even if --id-column names the participants' column.
  const own = isNative && idColumn === format.idColumn?.(sheet) ? format.match?.(submissions, sheet) : undefined;
  const matches = withoutSharedRows(own ?? matchIds(submissions, sheet.students));
  const nobody = "has no row for anyone in this download. It may be another assignment's";
  if (matches.size === 0 && own) throw new InputError(`${nobody}, or lack the column of groups.`, file);
  if (matches.size === 0) refuse(`${nobody}.`);
  if (!isIdColumnGiven && !isNative && !format.areOwnIds!(submissions, sheet, matches))
    refuse(`it is not clear that the folders are named by ${format.title}'s own ids.`);
  return matches;
}

function matchIds(submissions: readonly Submission[], students: readonly SheetRow[]): Matches {
  const findIds = rosterFinder(
    submissions,
    students.map(({ id }) => id),
  );
  // A name that could be read with another of the class's ids must agree with its row too.
  const known = new Set(students.map(({ id }) => id));
  const uncertain = new Map(
    submissions.flatMap(({ id, otherIds = [], student }) =>
      otherIds.some((other) => known.has(other)) ? [[id, student]] : [],
    ),
  );
  const matches = new Map<string, SheetRow[]>();
  for (const row of students) {
    const [id, ...others] = findIds(row.id);
    if (id === undefined || others.length > 0 || lettersOf(uncertain.get(id) ?? row.name) !== lettersOf(row.name))
      continue;
    matches.set(id, [...(matches.get(id) ?? []), row]);
  }
  // Rows for both 007 and 7 are two people.
  const own = ([id, rows]: [string, SheetRow[]]): [string, SheetRow[]] => [
    id,
    rows.length > 1 ? rows.filter((row) => row.id === id) : rows,
  ];
  return new Map([...matches].map(own));
}

/**
 * Finds the submissions that a roster's cell stands for. Cloned repositories are all named like `hw1-login`, so if no cell is
 * a whole id, a start that all the ids share, up to a dash or an underscore, is left off.
 */
function rosterFinder(
  submissions: readonly Submission[],
  cells: readonly string[],
): (cell: string) => readonly string[] {
  const ids = submissions.map(({ id }) => id);
  const find = idFinder(ids);
  const starts = [...(ids[0] ?? "").matchAll(/[-_]/g)].map(({ index }) => ids[0]!.slice(0, index + 1));
  const prefix = ["", ...starts.filter((start) => ids.every((id) => id.startsWith(start)))].find((start) =>
    cells.some((cell) => find(start + cell).length > 0),
  );
  return (cell) => find((prefix ?? "") + cell);
}

/** A row that two submissions could own gets neither's score. */
function withoutSharedRows(matches: Matches): Matches {
  const owners = new Map<SheetRow, number>();
  for (const row of [...matches.values()].flat()) owners.set(row, (owners.get(row) ?? 0) + 1);
  return new Map([...matches].filter(([, rows]) => rows.length > 0 && rows.every((row) => owners.get(row) === 1)));
}

/** The header of the column that holds the ids of most of the download, if one does. */
function likeliestColumn(submissions: readonly Submission[], { header, students }: Sheet): string | undefined {
  const counts = header.map((_, column) => {
    const cells = students.map((row) => row.cells[column]?.trim() ?? "");
    return new Set(cells.flatMap(rosterFinder(submissions, cells))).size;
  });
  const most = Math.max(...counts);
  return most > submissions.length / 2 ? header[counts.lastIndexOf(most)] : undefined;
}
