import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, plural, table } from "../../base/wording.ts";
import { isFolder } from "../../files/read-file.ts";
import { type Grade, gradeAll } from "../../grading/grade.ts";
import { type ClassOptions, openClass } from "../../grading/grade-class.ts";
import { type Download, readDownload } from "../../grading/input/download.ts";
import { isZip } from "../../grading/input/entries.ts";
import { adviceFor } from "../../grading/output/advice.ts";
import { OVERRIDES_FILE } from "../../grading/overrides.ts";
import { loadRubricFile, type Rubric } from "../../grading/rubric.ts";
import { EXIT } from "../exit.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags, GameFlags, ClassOptions {
  readonly rubric?: string;
}

const MAX_LISTED = 20;

export default async function grade(given: string, flags: Flags): Promise<void> {
  // A folder made by `btlab init` stands for its bot.
  const input = ["bot.yaml", "rubric.yaml", "schemas"].every((name) => existsSync(join(given, name)))
    ? join(given, "bot.yaml")
    : given;
  if (flags.gradebook === undefined && (flags.column ?? flags.idColumn ?? flags.outOf) !== undefined)
    throw new InputError("--column, --id-column and --out-of go with --gradebook.");
  const isOneFile = !isFolder(input) && !isZip(input);
  const beside = join(dirname(input), "rubric.yaml");
  const rubricPath = flags.rubric ?? (isOneFile && existsSync(beside) ? beside : undefined);
  // A rubric that is found beside the bot may have come with a submission.
  const rubric = await loadRubricFile(rubricPath, {
    ...(await gameChoiceOf(flags)),
    isUntrusted: flags.rubric === undefined,
  });
  const heading = `${rubric.name}, by ${rubricPath ?? "the built-in rubric"}`;
  await (isOneFile && (flags.out ?? flags.gradebook) === undefined ? selfCheck : gradeClass)(
    input,
    flags,
    rubric,
    heading,
  );
}

async function selfCheck(input: string, flags: Flags, rubric: Rubric, heading: string): Promise<void> {
  const { submissions } = await readDownload(input, { layout: "folders" });
  await withRunner(flags, rubric.game, async (runner) => {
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
  const opened = await openClass(input, rubric, flags);
  printParagraphs([heading, ...describeDownload(opened.download), ""]);
  const { grades, notes, saved } = await withRunner(flags, rubric.game, opened.grade);
  printParagraphs(
    [tally(grades)],
    flagged(grades),
    notes,
    saved.map((path) => `Written: ${path}`),
  );
}

function describeDownload({ ignored, layout, submissions }: Download): string[] {
  return [
    `Found ${layout.description}, with ${plural(submissions.length, "student")}${layout.name === "moodle" && submissions.length > 1 ? " or teams" : ""}.`,
    ...(ignored.length > 0 ? [`Left out, as nobody's: ${listSome(ignored, MAX_LISTED)}`] : []),
  ];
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
