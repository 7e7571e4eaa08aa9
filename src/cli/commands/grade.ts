import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, plural, table } from "../../base/wording.ts";
import { isFolder } from "../../files/read-file.ts";
import { builtInFile } from "../../files/references.ts";
import { awaitsMarks, type Grade, gradeAll } from "../../grading/grade.ts";
import {
  chooseRubric,
  type ClassOptions,
  gradedFolderOf,
  openClass,
  type OpenClass,
} from "../../grading/grade-class.ts";
import { MARKS_FILE } from "../../grading/hand-marks.ts";
import { LastRun } from "../../grading/history/last-run.ts";
import type { ChosenRubric } from "../../grading/history/remembered-rubric.ts";
import { isArchive } from "../../grading/input/archives.ts";
import { readDownload } from "../../grading/input/download.ts";
import { labelOf } from "../../grading/input/submission.ts";
import { adviceFor } from "../../grading/output/advice.ts";
import { type Change, CHANGES_FILE } from "../../grading/output/changes.ts";
import { linesOfHint } from "../../grading/output/next-steps.ts";
import { OVERRIDES_FILE } from "../../grading/overrides.ts";
import type { Rubric } from "../../grading/rubric/rubric.ts";
import { isHandout, RUBRIC_FILE, starterIn } from "../../load/handout-folder.ts";
import { botsOf } from "../../load/load-bots.ts";
import { EXIT } from "../exit.ts";
import { gameChoiceOf } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type RubricFlags, rubricHeading } from "../rubric-flags.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

type Flags = RunnerFlags & RubricFlags & ClassOptions;

const MAX_LISTED = 20;

export default async function grade(given: string, flags: Flags): Promise<void> {
  // A folder made by `btlab init` stands for its tree.
  const named = (isHandout(given) && starterIn(given)) || given;
  if (flags.gradebook === undefined && (flags.column ?? flags.idColumn ?? flags.outOf) !== undefined)
    throw new InputError("--column, --id-column and --out-of go with --gradebook.");
  const isOneFile = !isFolder(named) && !isArchive(named);
  const chosen = await rubricFor(named, isOneFile, flags);
  const builtIn = existsSync(named) ? undefined : builtInFile(botsOf(chosen.rubric.role), named);
  const input = builtIn ?? named;
  const heading = rubricHeading(chosen.rubric, flags, chosen.path);
  const isSelfCheck = isOneFile && (flags.out ?? flags.gradebook ?? flags.late ?? flags.earlier) === undefined;
  await (isSelfCheck
    ? selfCheck(input, named, flags, chosen.rubric, heading)
    : gradeClass(input, flags, chosen, heading));
}

/** The flag's, or else the one that the folder of grades remembers, or else one beside the input, or else the game's own. */
async function rubricFor(input: string, isOneFile: boolean, flags: Flags): Promise<ChosenRubric> {
  if ((flags.rubric ?? flags.assignment) !== undefined || (await gradedFolderOf(input, flags.out)))
    return chooseRubric(input, flags, await gameChoiceOf(flags));
  const found = [...(isOneFile ? [dirname(input)] : []), ...(isHandout(".") ? ["."] : [])]
    .map((folder) => join(folder, RUBRIC_FILE))
    .find(existsSync);
  // A rubric that is found beside the bot may have come with a submission.
  return chooseRubric(input, { rubric: found }, { ...(await gameChoiceOf(flags, [input])), isUntrusted: true });
}

/** `named` is how the commands in the advice name the tree. */
async function selfCheck(input: string, named: string, flags: Flags, rubric: Rubric, heading: string): Promise<void> {
  const { submissions } = await readDownload(input, { layout: "folders", isOwnFolder: true });
  await withRunner(flags, rubric.role.game, async (runner) => {
    for await (const own of gradeAll(submissions, rubric, runner, { cpuLimitSeconds: flags.timeLimit })) {
      const { error, headline, marks, notes, steps } = adviceFor(
        own,
        rubric,
        own.candidate?.path === basename(input) ? named : undefined,
      );
      const rows = marks.map(([name, goal, measured, points]) => [name!, points!, measured!, goal!]);
      printParagraphs(
        [heading],
        rows.length > 0 ? table(rows, 4) : [],
        [...notes, ...(error ? linesOfHint(error) : [])],
        own.messages,
        ...steps.map((step) => [step.title, ...linesOfHint(step)]),
        [headline],
      );
      if (own.status !== "graded")
        process.exitCode = own.status === "review" && !own.isGameFault ? EXIT.harnessFault : EXIT.badInput;
    }
  });
}

async function gradeClass(input: string, flags: Flags, chosen: ChosenRubric, heading: string): Promise<void> {
  const folder = (await gradedFolderOf(input, undefined)) === input && flags.out === undefined ? input : flags.out;
  const lastRun = folder === undefined ? undefined : new LastRun(folder, input, chosen, flags);
  const summary = lastRun?.summary;
  if (summary)
    return printParagraphs([heading], summary, [
      `Nothing has changed since ${folder} was graded, so it is left as it is.`,
    ]);
  const opened = await openClass(input, chosen, flags);
  printParagraphs([heading, ...describeDownload(opened), ""]);
  const { changes, grades, notes, saved } = await withRunner(flags, chosen.rubric.role.game, opened.grade);
  const unscored = grades.filter(({ score }) => score === undefined).length;
  lastRun?.remember(grades, [
    tally(grades),
    ...(unscored > 0
      ? [`${plural(unscored, "student has", "students have")} no score yet. The overview says why.`]
      : []),
  ]);
  printParagraphs(
    [tally(grades)],
    flagged(grades),
    changes ? describeChanges(changes, grades) : [],
    notes,
    saved.map((path) => `Written: ${path}`),
  );
  const stopped = grades.filter(({ isGameFault }) => isGameFault);
  if (stopped.length === 0) return;
  console.error(
    `${stopped[0]!.reason}\nIt left ${plural(stopped.length, "student")} ungraded. Fix the game, and grade again.`,
  );
  process.exitCode = EXIT.badInput;
}

function describeDownload({ download: { ignored, layout, submissions }, downloadCount }: OpenClass): string[] {
  return [
    `Found ${layout.description}, with ${plural(submissions.length, "student")}${layout.name === "moodle" && submissions.length > 1 ? " or teams" : ""}${downloadCount > 1 ? " in all the downloads that this folder has been given" : ""}.`,
    ...(ignored.length > 0 ? [`Left out, as no work to grade: ${listSome(ignored, MAX_LISTED)}`] : []),
  ];
}

function tally(grades: readonly Grade[]): string {
  const statuses = [...new Set(["graded", ...grades.map(({ status }) => status)])];
  return `${plural(grades.length, "submission")}: ${statuses.map((status) => `${grades.filter((one) => one.status === status).length} ${status}`).join(", ")}`;
}

function flagged(grades: readonly Grade[]): string[] {
  const unmarked = grades.filter(awaitsMarks);
  const waiting = grades
    .filter((one) => one.score === undefined && !awaitsMarks(one) && !one.isGameFault)
    .map((one) => `  ${labelOf(one)}: ${one.reason}`);
  return [
    ...(waiting.length > 0 ? [`These have no score until you add a row to ${OVERRIDES_FILE} and grade again:`] : []),
    ...atMostListed(waiting, "the overview"),
    ...(unmarked.length > 0
      ? [
          `${plural(unmarked.length, "student has", "students have")} no score until you fill in ${MARKS_FILE} and grade again.`,
        ]
      : []),
  ];
}

function describeChanges(changes: readonly Change[], grades: readonly Grade[]): string[] {
  const played = grades.reduce((sum, one) => sum + one.played, 0);
  const lines = changes.map(({ after, before, why, ...student }) => {
    const [was, now] = [before, after].map((score) => score || "no score");
    return `  ${labelOf(student)}: ${was === now ? `still ${now}` : `from ${was} to ${now}`} (${why})`;
  });
  return [
    `This regrade had to play ${plural(played, "episode")}. ${changes.length === 0 ? "Nobody's marks changed." : `The marks of ${plural(changes.length, "student")} changed:`}`,
    ...atMostListed(lines, CHANGES_FILE),
  ];
}

function atMostListed(lines: readonly string[], where: string): string[] {
  return [...lines.slice(0, MAX_LISTED), ...(lines.length > MAX_LISTED ? [`  and more, in ${where}`] : [])];
}
