import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import type { Download } from "../input/download.ts";
import { labelOf } from "../input/submission.ts";
import type { Matches, SheetRow } from "../platforms/platform.ts";
import { toCents } from "../points.ts";
import { matchRows } from "./match.ts";
import { type GradebookSheet, printSheet, readSheet } from "./sheet.ts";

export interface GradebookOptions {
  /** The column to fill. */
  readonly column?: string;
  /** The column that holds the same ids as the download. */
  readonly idColumn?: string;
  /** What a full score is worth in the gradebook. */
  readonly outOf?: number;
}

export interface Gradebook {
  readonly sheet: GradebookSheet;
  readonly matches: Matches;
  /** From the rubric's points to the gradebook's. */
  readonly scale: number;
  /** What to call the students who have no submission. */
  readonly unmatched: string;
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
  download: Pick<Download, "layout" | "submissions">,
  maxScore: number,
): Promise<Gradebook> {
  const sheet = await readSheet(file, column, idColumn);
  const theirs = sheet.maximum;
  function refuse(problem: string): never {
    throw new InputError(`${quote(column)} ${problem}`, file);
  }
  if (sheet.format.skipsOverMaximum && (outOf ?? maxScore) > theirs)
    refuse(
      `is out of ${theirs}, and ${outOf ? "--out-of is" : "the rubric out of"} ${outOf ?? maxScore}. Give --out-of ${theirs} to scale the scores, since ${sheet.format.title} skips any above its maximum.`,
    );
  if (outOf === undefined && theirs > 0 && theirs !== maxScore)
    refuse(
      `is out of ${theirs}, and the rubric out of ${maxScore}. Give --out-of ${theirs} to scale the scores, or --out-of ${maxScore} to keep them.`,
    );
  const matches = matchRows(download, sheet, idColumn !== undefined);
  const unmatched =
    download.layout.gradebook?.describeUnmatched?.(download.submissions, matches) ??
    "In the gradebook, with no submission";
  return { sheet, matches, scale: (outOf ?? maxScore) / maxScore, unmatched };
}

/** The file to upload, and notes on who has no score in it. A flagged or excused student's mark is left as it is. */
export function fillGradebook(
  { matches, scale, sheet, unmatched }: Gradebook,
  grades: readonly Scored[],
): { text: string; notes: string[] } {
  const { column, students } = sheet;
  const scores = new Map<SheetRow["cells"], number>();
  const excused: Scored[] = [];
  for (const grade of grades) {
    if (grade.score === undefined) continue;
    for (const { cells } of matches.get(grade.id) ?? []) {
      if (cells[column]?.trim().toUpperCase() === "EX") excused.push(grade);
      else scores.set(cells, toCents(grade.score * scale));
    }
  }
  const matched = new Set([...matches.values()].flat());
  const groups = {
    [unmatched]: students.filter((row) => !matched.has(row)).map(({ id, name }) => ({ id, student: name })),
    "Submitted, but no row of the gradebook is certainly theirs": grades.filter(({ id }) => !matches.has(id)),
    "With no score yet, so not filled in": grades.filter(({ id, score }) => score === undefined && matches.has(id)),
    "Excused, so not filled in": excused,
  };
  return {
    text: printSheet(sheet, scores),
    notes: Object.entries(groups).flatMap(([title, people]) =>
      people.length > 0 ? `${title}: ${people.map(labelOf).join("; ")}` : [],
    ),
  };
}
