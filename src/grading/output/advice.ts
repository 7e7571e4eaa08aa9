import { plural } from "../../base/wording.ts";
import { isByHand } from "../criteria/by-hand.ts";
import type { AdviceContext, Hint } from "../criteria/kind.ts";
import type { Grade } from "../grade.ts";
import { describeLateness } from "../late.ts";
import { describeGoal, describeResult } from "../marks.ts";
import { FLAGGED } from "../open-work.ts";
import { totalAdjustment } from "../overrides.ts";
import { toCents } from "../points.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { adviceContext, errorHint, nextSteps, withTitles } from "./next-steps.ts";

/** What a student is told, in any medium. */
export interface Advice {
  readonly headline: string;
  readonly notes: readonly string[];
  /** The header first. Empty if nothing was marked. */
  readonly marks: readonly (readonly string[])[];
  readonly error?: Hint;
  readonly steps: readonly (Hint & { readonly title: string })[];
}

/** Work with no tree is `invalid`, and not `missing`, if its other files earn marks. */
function statusOfTree({ candidate, status }: Grade): Grade["status"] {
  return status === "invalid" && !candidate ? "missing" : status;
}

/** What became of the work, if there is anything to say. An invalid tree's errors are listed apart. */
function describeStatus(grade: Grade, noun: string): string[] {
  const { reason, score } = grade;
  const cause = reason.replace(/\.$/, "");
  const sentences: Record<Grade["status"], string> = {
    graded: `Note: ${cause}.`,
    invalid: `Your ${noun} did not load.`,
    refused: `Your ${noun} was not played: ${cause}.`,
    missing: `There was no ${noun} to grade: ${cause}.`,
    ambiguous: `It is not clear what to grade: ${cause}.`,
    review:
      score === undefined
        ? `Your instructor needs to look at this: ${cause}.`
        : `Your ${noun} could not be graded automatically: ${cause}.`,
  };
  return reason ? [sentences[statusOfTree(grade)]] : [];
}

/** `file` is how commands name the tree, if not by its file's own name. */
export function adviceFor(grade: Grade, rubric: Rubric, file?: string): Advice {
  const { daysLate, latePenalty, marks, score, subtotal } = grade;
  const rows = marks.map((mark) => [
    mark.criterion.name,
    describeGoal(mark.criterion),
    describeResult(mark),
    `${mark.points ?? "?"} / ${mark.criterion.points}`,
  ]);
  const context = adviceContext(grade, rubric, file);
  const awaited = toCents(
    marks.reduce((sum, { criterion, points }) => sum + (points === undefined ? criterion.points : 0), 0),
  );
  const soFar = `${subtotal} of ${toCents(rubric.maxScore - awaited)} points so far, with ${awaited} more for your instructor to mark`;
  return {
    headline: score !== undefined ? `${score} of ${rubric.maxScore} points` : awaited > 0 ? soFar : "Not graded yet",
    notes: [
      ...describeStatus(grade, rubric.role.noun),
      ...describeLuck(grade),
      ...describeAdjustments(grade, rubric),
      ...(latePenalty > 0
        ? [`It was ${describeLateness(rubric.file.late, daysLate)}, which cost ${plural(latePenalty, "point")}.`]
        : []),
      ...marks.flatMap(({ criterion, remarks = [] }) => (isByHand(criterion) ? remarks : [])),
    ],
    marks: rows.length > 0 ? [["criterion", "asks for", "measured (95% interval)", "points"], ...rows] : [],
    error: errorHint(context) ?? (file === undefined ? recoveryHint(grade, rubric, context) : undefined),
    steps: withTitles(nextSteps(grade, context)),
  };
}

/** The 95% margin, within what the criteria that rest on episodes can give or take. */
function describeLuck({ margin, marks }: Grade): string[] {
  if (margin === 0) return [];
  const lucky = marks.filter(({ criterion }) => criterion.episodes ?? criterion.scaledBy ?? criterion.needs);
  const earned = lucky.reduce((sum, { points = 0 }) => sum + points, 0);
  const most = lucky.reduce((sum, { criterion }) => sum + criterion.points, 0);
  const [more, less] = [most - earned, earned].map((room) => toCents(Math.min(margin, room))) as [number, number];
  const ways = [more > 0 && `${plural(more, "point")} more`, less > 0 && `${plural(less, "point")} less`];
  const amount = more === less ? `${plural(more, "point")} more or less` : ways.filter(Boolean).join(", or ");
  return [`Other seeds could have given up to ${amount} (the 95% margin).`];
}

/** What to do about work that was not played. */
function recoveryHint(grade: Grade, { role: { noun } }: Rubric, { command, file }: AdviceContext): Hint | undefined {
  const remedies: Partial<Record<Grade["status"], string>> = {
    missing: `Hand in your ${noun} as ${file}.`,
    ambiguous: `Hand in just one ${noun}, as ${file}.`,
    refused: `Change your ${noun} so that this no longer holds, and hand it in again.`,
    invalid: "Fix the errors, and hand it in again.",
  };
  const remedy = remedies[statusOfTree(grade)];
  return remedy === undefined ? undefined : { text: `${remedy} To check it first:`, command: command("grade", file) };
}

/** What the instructor gave and why, and what that came to. */
function describeAdjustments(
  { latePenalty, override, score, status, subtotal }: Grade,
  { maxScore }: Rubric,
): string[] {
  if (score === undefined) return [];
  const adjustments = override?.adjustments ?? [];
  const lines = adjustments.map(({ points, reason }) => {
    const amount = plural(Math.abs(points), "point");
    const did =
      FLAGGED.includes(status) && points >= 0
        ? `gave ${amount}`
        : points > 0
          ? `added ${amount}`
          : points < 0
            ? `took off ${amount}`
            : "left the score as it was";
    return `Your instructor ${did}${reason ? `: ${reason}` : "."}`;
  });
  const change = toCents(score + latePenalty - subtotal);
  const isCut = Math.abs(change - (totalAdjustment(override) ?? 0)) > 0.015;
  return isCut ? [...lines, `A score stays within 0 to ${maxScore}, so this one changed by ${change}.`] : lines;
}
