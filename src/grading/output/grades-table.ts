import { botHash } from "../../game/bot.ts";
import type { Cell } from "../../run/csv.ts";
import type { Grade } from "../grade.ts";
import { totalAdjustment } from "../overrides.ts";
import { GRADE_COLUMNS, type Rubric } from "../rubric/rubric.ts";

export const GRADES_FILE = "grades.csv";

/** The header first. */
export function gradesTable(grades: readonly Grade[], { criteria, file, maxScore }: Rubric): Cell[][] {
  const header = [...GRADE_COLUMNS.before, ...criteria.map(({ name }) => name), ...GRADE_COLUMNS.after];
  const rows = grades.map(
    ({
      candidate,
      daysLate,
      id,
      isCorrected,
      late,
      latePenalty,
      margin,
      marks,
      override,
      reason,
      score,
      status,
      student,
    }) => [
      student,
      id,
      status,
      score,
      maxScore,
      ...criteria.map((criterion) => marks.find((mark) => mark.criterion === criterion)?.points),
      Number(late),
      totalAdjustment(override),
      [reason, isCorrected && `graded on ${override!.file}`, ...(override?.reasons ?? [])].filter(Boolean).join("; "),
      candidate?.path,
      candidate?.loaded && botHash(candidate.loaded.bot),
      ...(file.late ? [daysLate, latePenalty] : []),
      status === "graded" ? margin : undefined,
    ],
  );
  return [[...header, ...(file.late ? GRADE_COLUMNS.late : []), ...GRADE_COLUMNS.last], ...rows];
}
