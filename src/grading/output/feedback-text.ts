import { printable } from "../../base/diagnostic.ts";
import type { Grade } from "../grade.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { adviceFor } from "./advice.ts";
import { linesOfHint } from "./next-steps.ts";

/** What the feedback page says, as plain lines. */
export function feedbackLines(grade: Grade, rubric: Rubric): string[] {
  const { error, headline, marks, notes, steps } = adviceFor(grade, rubric);
  const paragraphs = [
    [`${rubric.name}: feedback for ${grade.student}${grade.late ? " (handed in late)" : ""}`, headline],
    [...notes, ...(error ? linesOfHint(error) : [])],
    ...steps.map((step) => [step.title, ...linesOfHint(step)]),
    ...marks
      .slice(1)
      .map(([name, goal, measured, points]) => [
        `${name}: ${points}`,
        `  Asks for: ${goal}`,
        `  Measured: ${measured}`,
      ]),
    grade.messages,
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ["", ...lines.map(printable)] : [])).slice(1);
}
