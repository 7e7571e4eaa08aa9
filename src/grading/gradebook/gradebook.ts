import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { parseNumber } from "../../files/cells.ts";
import type { Download } from "../input/download.ts";
import { labelOf } from "../input/submission.ts";
import { toCents } from "../rubric/rubric.ts";
import { type Matches, matchRows } from "./match.ts";
import { printSheet, readSheet, type Sheet } from "./sheet.ts";

export interface GradebookOptions {
  /** The column to fill. */
  readonly column?: string;
  /** The column that holds the same ids as the download. */
  readonly idColumn?: string;
  /** What a full score is worth in the gradebook. */
  readonly outOf?: number;
}

export interface Gradebook {
  readonly sheet: Sheet;
  readonly matches: Matches;
  /** From the rubric's points to the gradebook's. */
  readonly scale: number;
}

interface Scored {
  readonly id: string;
  readonly student: string;
  readonly score: number | undefined;
}

/** Reads the instructor's own gradebook, and finds every reason that it could not be filled, before any grading. */
export async function openGradebook(
  file: string,
  { column = "Grade", idColumn, outOf }: GradebookOptions,
  download: Download,
  maxScore: number,
): Promise<Gradebook> {
  const sheet = await readSheet(file, column, idColumn);
  const isMoodle = sheet.platform === "moodle";
  const theirs = parseNumber(sheet.maximum);
  function refuse(problem: string): never {
    throw new InputError(`${quote(column)} ${problem}`, file);
  }
  // In place of the maximum, a scale has its words, a line each.
  if (
    isMoodle &&
    Number.isNaN(theirs) &&
    (/^scale$/i.test(sheet.header[sheet.column + 1] ?? "") || /[\r\n]/.test(sheet.maximum))
  )
    refuse(
      "is graded on a scale of words, and Moodle would skip every number. Set the assignment's grade type to Point, and download the worksheet again.",
    );
  if (isMoodle && (outOf ?? maxScore) > theirs)
    refuse(
      `is out of ${theirs}, and ${outOf ? "--out-of is" : "the rubric out of"} ${outOf ?? maxScore}. Give --out-of ${theirs} to scale the scores, since Moodle skips any above its maximum.`,
    );
  if (outOf === undefined && theirs > 0 && theirs !== maxScore)
    refuse(
      `is out of ${theirs}, and the rubric out of ${maxScore}. Give --out-of ${theirs} to scale the scores, or --out-of ${maxScore} to keep them.`,
    );
  return { sheet, matches: matchRows(download, sheet, idColumn !== undefined), scale: (outOf ?? maxScore) / maxScore };
}

/** The sheet with scores in its one column, and notes on who has none. A flagged or excused student's cell is left as it is. */
export function fillGradebook(
  { matches, scale, sheet }: Gradebook,
  grades: readonly Scored[],
): { text: string; notes: string[] } {
  const { column, form, rows, students } = sheet;
  const decimalMark =
    form.delimiter === ";" && !rows.some((cells) => cells.some((cell) => /^\d+\.\d+$/.test(cell))) ? "," : ".";
  const excused: Scored[] = [];
  for (const grade of grades) {
    if (grade.score === undefined) continue;
    for (const { cells } of matches.get(grade.id) ?? []) {
      if (cells[column]?.trim().toUpperCase() === "EX") excused.push(grade);
      else cells[column] = String(toCents(grade.score * scale)).replace(".", decimalMark);
    }
  }
  const matched = new Set([...matches.values()].flat());
  const groups = {
    "In the gradebook, with no submission": students
      .filter((row) => !matched.has(row))
      .map(({ id, name }) => ({ id, student: name })),
    "Submitted, but no row of the gradebook is certainly theirs": grades.filter(({ id }) => !matches.has(id)),
    "With no score yet, so not filled in": grades.filter(({ id, score }) => score === undefined && matches.has(id)),
    "Excused, so not filled in": excused,
  };
  return {
    text: printSheet(sheet),
    notes: Object.entries(groups).flatMap(([title, people]) =>
      people.length > 0 ? `${title}: ${people.map(labelOf).join("; ")}` : [],
    ),
  };
}
