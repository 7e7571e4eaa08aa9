import { listed } from "../../base/wording.ts";
import { isByHand } from "../criteria/by-hand.ts";
import type { Hint } from "../criteria/kind.ts";
import type { Grade } from "../grade.ts";
import { describeGoal, describeResult, type Mark } from "../marks.ts";
import { adviceFor } from "../output/advice.ts";
import { adviceContext, linesOfHint, nextSteps } from "../output/next-steps.ts";
import { toCents } from "../points.ts";
import { isHidden, type Rubric } from "../rubric/rubric.ts";

/** When students see a test. Gradescope holds back their total while it holds back any test. */
export type Visibility = "visible" | "after_published";

const PLAIN = { output_format: "text", stdout_visibility: "hidden" };

/** What goes in Gradescope's results.json. */
export function resultsOf(grade: Grade, rubric: Rubric, hiddenScores: Visibility): object {
  const holdsBack = hiddenScores !== "visible" && rubric.criteria.some((one) => isHidden(one, rubric.criteria));
  // The margin depends on the hidden results, so it would hint at them.
  const { error, notes } = adviceFor(holdsBack ? { ...grade, margin: 0 } : grade, rubric);
  const context = adviceContext(grade, rubric);
  const steps = nextSteps(grade, context);
  // Gradescope has its own place for marks by hand, and its own rules on lateness.
  const marks = grade.marks.filter(({ criterion }) => !isByHand(criterion));
  if (grade.status === "review")
    return notGraded(`It could not be graded: ${grade.reason.replace(/\.$/, "")}.`, rubric);
  const tests = marks.map(({ criterion, points }, index) => ({
    number: String(index + 1),
    name: criterion.name,
    score: points,
    max_score: criterion.points,
    status: points! >= criterion.points ? "passed" : "failed",
    output: `Asks for ${describeGoal(criterion)}.\nMeasured ${describeResult(marks[index]!)}.${steps.map((step) => (step.criterion === criterion ? `\n${textOf(step)}` : "")).join("")}`,
    output_format: "text",
    // A score that is shown on every resubmission can be tuned to, however hidden its episodes are.
    visibility: isHidden(criterion, rubric.criteria) ? hiddenScores : "visible",
  }));
  const waiting = tests.filter(({ visibility }) => visibility !== "visible").map(({ name }) => name);
  // The step for a score that is held back waits with it, so they get one that comes from public episodes alone.
  const loss = marks.flatMap(
    (mark) => (waiting.includes(mark.criterion.name) && mark.criterion.advisePublicly?.(mark, context)) || [],
  )[0];
  const paragraphs = [
    ...notes,
    ...(waiting.length > 0 ? [`Your scores for ${listed(waiting)} are shown when grades are published.`] : []),
    ...[error ?? loss ?? []].flat().map(textOf),
    ...grade.messages,
  ];
  // A student can fix a missing or unclear bot and submit again.
  return { score: grade.subtotal, tests, output: paragraphs.join("\n\n"), ...leaderboardOf(marks), ...PLAIN };
}

function textOf(hint: Hint): string {
  return linesOfHint(hint).join("\n");
}

/** Everyone sees it at once, so its figures are from public episodes. */
function leaderboardOf(marks: readonly Mark[]): object {
  const leaderboard = marks.flatMap(({ criterion: { name, scale }, publicFigure }) =>
    scale?.written.leaderboard && publicFigure !== undefined
      ? { name, value: toCents(publicFigure * (scale.isShare ? 100 : 1)), order: scale.isLessBetter ? "asc" : "desc" }
      : [],
  );
  return leaderboard.length > 0 ? { leaderboard } : {};
}

/** Gradescope takes no result without a score, so the one test says that its 0 is not a grade. */
export function notGraded(cause: string, { maxScore }: Rubric): object {
  const output = `${cause} This is not your score. Submit again if you can fix that, and otherwise tell your instructor.`;
  const test = {
    name: "Not graded: needs review",
    score: 0,
    max_score: maxScore,
    status: "failed",
    output,
    output_format: "text",
  };
  return { tests: [test], output, ...PLAIN };
}
