import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, plural } from "../../base/wording.ts";
import { isFolder } from "../../files/read-file.ts";
import { freePath } from "../../files/whole-file.ts";
import { defaultCpuLimitSeconds, type Grade, gradeAll } from "../../grading/grade.ts";
import { type GradebookOptions, openGradebook } from "../../grading/gradebook/gradebook.ts";
import { type Download, type DownloadOptions, readDownload } from "../../grading/input/download.ts";
import { isZip } from "../../grading/input/entries.ts";
import { adviceFor } from "../../grading/output/advice.ts";
import { OVERRIDES_FILE } from "../../grading/overrides.ts";
import { loadRubricFile, type Rubric } from "../../grading/rubric.ts";
import { timestampedPath } from "../default-path.ts";
import { EXIT } from "../exit.ts";
import { printParagraphs, table } from "../print.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags, DownloadOptions, GradebookOptions {
  readonly rubric?: string;
  readonly gradebook?: string;
  readonly timeLimit?: number;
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
  const { submissions } = await readDownload(input, { layout: "folders" });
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
  const out = flags.out ?? freePath(timestampedPath("grades"));
  const download = await readDownload(input, { layout: flags.layout, out });
  const gradebook =
    flags.gradebook === undefined ? undefined : await openGradebook(flags.gradebook, flags, download, rubric.maxScore);
  printParagraphs([heading, ...describeDownload(download), ""]);
  const { gradeIntoFolder } = await import("../../grading/output/grades-folder.ts");
  const timeLimit = flags.timeLimit ?? defaultCpuLimitSeconds(rubric);
  const { grades, notes, saved } = await withRunner(flags, (runner) =>
    gradeIntoFolder(out, {
      download,
      gradebook,
      rubric,
      grade: (overrides) => gradeAll(download.submissions, rubric, overrides, runner, timeLimit),
    }),
  );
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
