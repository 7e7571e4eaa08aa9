import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFolder } from "../../batch/read-file.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { plural } from "../../formats/wording.ts";
import { defaultCpuLimitSeconds, type Grade, gradeAll } from "../../grading/grade.ts";
import { Gradebook, type GradebookOptions } from "../../grading/gradebook.ts";
import { isZip } from "../../grading/input/entries.ts";
import { readSubmissions } from "../../grading/input/submissions.ts";
import { adviceFor } from "../../grading/output/advice.ts";
import { OVERRIDES_FILE, readOverrides } from "../../grading/overrides.ts";
import { loadRubricFile, type Rubric } from "../../grading/rubric.ts";
import { timestampedPath } from "../default-path.ts";
import { EXIT } from "../exit.ts";
import { printParagraphs, table } from "../print.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags, GradebookOptions {
  readonly rubric?: string;
  readonly out?: string;
  readonly gradebook?: string;
  readonly timeLimit?: number;
}

const MAX_LISTED = 20;

export default async function grade(given: string, flags: Flags): Promise<void> {
  // A folder made by `btlab init` stands for its bot.
  const input = ["bot.yaml", "rubric.yaml", "schemas"].every((name) => existsSync(join(given, name)))
    ? join(given, "bot.yaml")
    : given;
  if (flags.gradebook === undefined && (flags.column ?? flags.outOf) !== undefined)
    throw new InputError("--column and --out-of go with --gradebook.");
  const isOneFile = !isFolder(input) && !isZip(input);
  const beside = join(dirname(input), "rubric.yaml");
  const rubricPath = flags.rubric ?? (isOneFile && existsSync(beside) ? beside : undefined);
  const rubric = await loadRubricFile(rubricPath);
  const heading = `${rubric.name}, by ${rubricPath ?? "the built-in rubric"}`;
  await (isOneFile && (flags.out ?? flags.gradebook) === undefined ? selfCheck : gradeClass)(
    input,
    flags,
    rubric,
    heading,
  );
}

async function selfCheck(input: string, flags: Flags, rubric: Rubric, heading: string): Promise<void> {
  const submissions = await readSubmissions(input);
  await withRunner(flags, async (runner) => {
    for await (const own of gradeAll(submissions, rubric, new Map(), runner, flags.timeLimit)) {
      const { headline, loss, marks, notes } = adviceFor(own, rubric);
      const rows = marks.map(([name, goal, measured, points]) => [name!, points!, measured!, goal!]);
      printParagraphs(
        [heading],
        rows.length > 0 ? table(rows, 4) : [],
        notes,
        own.messages,
        loss ? [loss.text, `To watch one: ${loss.command}`] : [],
        [headline],
      );
      if (own.status !== "graded") process.exitCode = own.status === "review" ? EXIT.harnessFault : EXIT.badInput;
    }
  });
}

async function gradeClass(input: string, flags: Flags, rubric: Rubric, heading: string): Promise<void> {
  const out = flags.out ?? timestampedPath("grades");
  const gradebook = flags.gradebook === undefined ? undefined : new Gradebook(flags.gradebook, flags, rubric.maxScore);
  const submissions = await readSubmissions(input, out);
  const ids = new Set(submissions.map(({ id }) => id));
  const overrides = readOverrides(join(out, OVERRIDES_FILE), ids);
  const { GradesFolder } = await import("../../grading/output/grades-folder.ts");
  const folder = new GradesFolder(out, rubric, ids);
  await withRunner(
    flags,
    async (runner) => {
      for await (const one of gradeAll(
        submissions,
        rubric,
        overrides,
        runner,
        flags.timeLimit ?? defaultCpuLimitSeconds(rubric),
      ))
        folder.add(one);
    },
    "grades.csv was not written. Run the same command to grade the class again.",
  );
  const { saved, notes } = await folder.finish(gradebook);
  printParagraphs(
    [heading, tally(folder.grades)],
    flagged(folder.grades),
    notes,
    saved.map((path) => `Written: ${path}`),
  );
}

function tally(grades: readonly Grade[]): string {
  const statuses = [...new Set(["graded", ...grades.map(({ status }) => status)])];
  return `${plural(grades.length, "submission")}: ${statuses.map((status) => `${grades.filter((one) => one.status === status).length} ${status}`).join(", ")}`;
}

function flagged(grades: readonly Grade[]): string[] {
  const waiting = grades
    .filter(({ score }) => score === undefined)
    .map(({ id, reason, student }) => `  ${student} (${id}): ${reason}`);
  if (waiting.length === 0) return [];
  return [
    `These have no score until you add a row to ${OVERRIDES_FILE} and grade again:`,
    ...waiting.slice(0, MAX_LISTED),
    ...(waiting.length > MAX_LISTED ? ["  and more, in the overview"] : []),
  ];
}
