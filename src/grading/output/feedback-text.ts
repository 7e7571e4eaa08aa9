import { printable } from "../../base/diagnostic.ts";
import type { Grade } from "../grade.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { adviceFor } from "./advice.ts";

/** What the feedback page says, as plain lines. */
export function feedbackLines(grade: Grade, rubric: Rubric): string[] {
  const { headline, loss, marks, notes } = adviceFor(grade, rubric);
  const paragraphs = [
    [`${rubric.name}: feedback for ${grade.student}${grade.late ? " (handed in late)" : ""}`, headline],
    notes,
    ...marks
      .slice(1)
      .map(([name, goal, measured, points]) => [
        `${name}: ${points}`,
        `  Asks for: ${goal}`,
        `  Measured: ${measured}`,
      ]),
    loss ? [`${loss.text} To watch one:`, `  ${loss.command}`] : [],
    grade.messages,
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ["", ...lines.map(printable)] : [])).slice(1);
}
