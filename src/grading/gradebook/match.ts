import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { idFinder } from "../../files/cells.ts";
import type { Download } from "../input/download.ts";
import { isAnonymous } from "../input/layouts/canvas.ts";
import type { Submission } from "../input/submission.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

/** By a submission's id, the rows that its score belongs in. A team has several. */
export type Matches = ReadonlyMap<string, readonly SheetRow[]>;

/**
 * Finds each submission's rows. Equal numbers are not enough: a Canvas user, a Moodle participant, a Moodle group and a
 * university's student are all numbered apart. `isIdColumnGiven` is the instructor's word that the ids are of one kind.
 */
export function matchRows(
  { layout, submissions }: Pick<Download, "layout" | "submissions">,
  sheet: Sheet,
  isIdColumnGiven: boolean,
): Matches {
  function refuse(problem: string): never {
    const column = likeliestColumn(submissions, sheet);
    const mend =
      column === undefined
        ? "If one of its columns holds the ids that grades.csv will have, name it with --id-column."
        : `If ${quote(column)} holds the same ids as the download, give --id-column ${quote(column)}.`;
    throw new InputError(`${problem} ${mend}`, sheet.file);
  }
  const isNative = layout.name === sheet.format.platform;
  if (!isIdColumnGiven) {
    if (layout.name === "canvas" && isAnonymous(submissions))
      throw new InputError(
        "cannot be filled from an anonymous download, whose ids are not the students'. Grade without --gradebook, or download again with names.",
        sheet.file,
      );
    if (!isNative && !(layout.name === "folders" && sheet.format.platform === "canvas"))
      refuse(`has ${sheet.format.title}'s ids, which are not those of ${layout.description}.`);
  }
  // A team's number is no participant's, even if --id-column names the participants' column.
  const isMoodle = isNative && sheet.format.platform === "moodle" && sheet.idColumn === 0;
  const matches = withoutSharedRows(isMoodle ? matchMoodle(submissions, sheet) : matchIds(submissions, sheet.students));
  if (matches.size === 0 && isMoodle)
    throw new InputError(
      "has no row for anyone in this download. It may be another assignment's, or lack the column of groups.",
      sheet.file,
    );
  if (matches.size === 0) refuse("has no row for anyone in this download. It may be another assignment's.");
  if (!isIdColumnGiven && !isNative && !areCanvasIds(submissions, sheet, matches))
    refuse("it is not clear that the folders are named by Canvas's own ids.");
  return matches;
}

function matchIds(submissions: readonly Submission[], students: readonly SheetRow[]): Matches {
  const findIds = idFinder(submissions.map(({ id }) => id));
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

export function areNamedAfterGroups(submissions: readonly Submission[], matches: Matches): boolean {
  const strangers = submissions.filter(({ id, student }) =>
    matches.get(id)?.every(({ name }) => lettersOf(name) !== lettersOf(student)),
  );
  return strangers.length > matches.size / 2;
}

/** The same for "Doe, Jane" and "janedoe". */
function lettersOf(name: string): string {
  return (name.normalize("NFKD").toLowerCase().match(/\p{L}/gu) ?? []).toSorted().join("");
}

/** Folders named by some other number would match a few Canvas ids by chance, or match another column. */
function areCanvasIds(submissions: readonly Submission[], { header, students }: Sheet, matches: Matches): boolean {
  const otherIds = header.flatMap((name, column) => (/^SIS |^Integration ID$/.test(name) ? column : []));
  const namesAnother = (row: SheetRow): boolean =>
    otherIds.some((column) => matches.get(row.cells[column]?.trim() ?? "")?.includes(row) === false);
  return matches.size > submissions.length / 2 && !students.some(namesAnother);
}

/** A participant's number is for one assignment only, so the name must agree too. A team is found by its name alone. */
function matchMoodle(submissions: readonly Submission[], { header, students }: Sheet): Matches {
  const byId = new Map(students.map((row) => [row.id, row]));
  const individuals = submissions.flatMap(({ id, student }) => {
    const row = byId.get(id);
    return row && isNamed(row, moodleName(student)) ? [[id, [row]] as const] : [];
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
  const members = new Map<string, SheetRow[]>();
  for (const row of students) {
    const group = moodleName(row.cells[column] ?? "");
    if (group !== "") members.set(group, [...(members.get(group) ?? []), row]);
  }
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

/** A row that two submissions could own gets neither's score. */
function withoutSharedRows(matches: Matches): Matches {
  const owners = new Map<SheetRow, number>();
  for (const row of [...matches.values()].flat()) owners.set(row, (owners.get(row) ?? 0) + 1);
  return new Map([...matches].filter(([, rows]) => rows.length > 0 && rows.every((row) => owners.get(row) === 1)));
}

/** The header of the column that holds the ids of most of the download, if one does. */
function likeliestColumn(submissions: readonly Submission[], { header, students }: Sheet): string | undefined {
  const findIds = idFinder(submissions.map(({ id }) => id));
  const counts = header.map(
    (_, column) => new Set(students.flatMap(({ cells }) => findIds(cells[column]?.trim() ?? ""))).size,
  );
  const most = Math.max(...counts);
  return most > submissions.length / 2 ? header[counts.lastIndexOf(most)] : undefined;
}
