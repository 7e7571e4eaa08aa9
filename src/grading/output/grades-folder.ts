import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, shorten } from "../../base/wording.ts";
import { type Draft, MANIFEST, readManifest, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { csvLines } from "../../run/csv.ts";
import type { Runner } from "../../run/runner.ts";
import { type EarlierClass, specimensOf } from "../copying/earlier-classes.ts";
import { findResemblances, probesOf, type Resemblance, type Specimen } from "../copying/similarity.ts";
import { type Grade, gradeAll, type GradeOptions } from "../grade.ts";
import { fillGradebook, type Gradebook } from "../gradebook/gradebook.ts";
import { addRowsForNewcomers, blankMarks, MARKS_FILE, readHandMarks } from "../hand-marks.ts";
import { rubricFiles } from "../handout.ts";
import { checkNothingIsLost } from "../history/check-nothing-is-lost.ts";
import { downloadFilesIn, keepDownloads } from "../history/downloads.ts";
import { hashesOf, RUBRIC_COPY, type Settings, settingsToStore } from "../history/manifest.ts";
import { assignmentKeyOf, type ChosenRubric, trustFolder } from "../history/remembered-rubric.ts";
import { merged, type Received } from "../input/merge.ts";
import { labelOf, type Student, type Submission } from "../input/submission.ts";
import { overrideColumns, OVERRIDES_FILE, readOverrides } from "../overrides.ts";
import { planEpisodes } from "../plan.ts";
import type { Platform } from "../platforms/platform.ts";
import { ownFilesOf, type Rubric } from "../rubric/rubric.ts";
import { idleWarnings, STARTER, yardsticksOf } from "../yardsticks.ts";
import { type Change, CHANGES_FILE, changesCsv, changesSince } from "./changes.ts";
import { feedbackPage } from "./feedback-page.tsx";
import { feedbackLines } from "./feedback-text.ts";
import { fileKey, handedInFiles, withSafePaths } from "./file-key.ts";
import { GRADES_FILE, gradesTable } from "./grades-table.ts";
import { overviewPage } from "./overview-page.tsx";
import { FEEDBACK_FILE, returnedFile } from "./returned-file.ts";
import { StoredEpisodes } from "./stored-episodes.ts";
import { zip } from "./zip.ts";

const GRADEBOOK_FILE = "gradebook.csv";
const REPLACED =
  /^(students\/[^/]+\/(files|handed-in|episodes\.csv)|rubric\/(levels|opponents|given)|downloads\/(files|\d+-.*\.json)|yardsticks|gradebook\.csv)$/;

export interface Grading {
  readonly rubric: Rubric;
  /** The downloads that this command names, and the files of those that the folder had when they were read. */
  readonly added: readonly Received[];
  readonly keptNames: readonly string[];
  /** The folder itself was named, so it takes the rubric whatever that is called. */
  readonly isRegrade: boolean;
  readonly settings: Settings;
  readonly originalCopy: ChosenRubric["originalCopy"];
  readonly earlier: readonly EarlierClass[];
  readonly gradebook: Gradebook | undefined;
  readonly notes: readonly string[];
}

export interface Graded {
  /** Of their episodes, each has only the few on which trees are compared. */
  readonly grades: readonly Grade[];
  /** Whose marks differ from those that the folder held, if it held any. */
  readonly changes: readonly Change[] | undefined;
  /** What the instructor should know about the rubric, the gradebook and the feedback. */
  readonly notes: readonly string[];
  /** The paths of the main files. */
  readonly saved: readonly string[];
}

/** Writes all that grading makes. Grading the same class again replaces it whole, but for the instructor's own files. */
export async function gradeIntoFolder(folder: string, grading: Grading, runner: Runner): Promise<Graded> {
  const { added, earlier, gradebook, isRegrade, keptNames, rubric, settings } = grading;
  const fingerprint = assignmentKeyOf(rubric);
  const job = {
    fingerprint,
    formerFingerprint: isRegrade ? String(readManifest(folder)["fingerprint"]) : undefined,
    what: "assignment",
    inputs: [OVERRIDES_FILE, MARKS_FILE],
    replaced: REPLACED,
  };
  const { value, savedIn } = await writeFolder(folder, job, async (draft) => {
    if (String(downloadFilesIn(folder)) !== String(keptNames))
      throw new InputError("another btlab has just added to this folder. Run the command again.", folder);
    await checkNothingIsLost(folder, added, rubric.role, runner);
    const { layout, shadowed, submissions } = merged(await keepDownloads(draft, folder, added, runner));
    const ids = new Set(submissions.map(({ id }) => id));
    const overrides = await readOverrides(join(folder, OVERRIDES_FILE), ids);
    const handMarks = await readHandMarks(join(folder, MARKS_FILE), ids, rubric);
    const earlierWork = await specimensOf(earlier, rubric, runner);
    const [stored, planSize] = [new StoredEpisodes(folder, rubric), planEpisodes(rubric).length];

    /** Keeps the episodes of each in a file as its grade arrives, so that those of only one are held at a time. */
    async function gradeEach(
      some: readonly Submission[],
      pathOf: (key: string) => string,
      options: GradeOptions,
      onGrade?: (grade: Grade) => Promise<void>,
    ): Promise<Grade[]> {
      const storedRows: GradeOptions["storedRows"] = (id) => stored.read(pathOf(fileKey(id)));
      const grades: Grade[] = [];
      for await (const grade of gradeAll(some, rubric, runner, {
        ...options,
        cpuLimitSeconds: settings.timeLimit,
        storedRows,
      })) {
        stored.write(draft, pathOf(fileKey(grade.id)), grade.rows);
        await onGrade?.(grade);
        grades.push({ ...grade, rows: probesOf(grade.rows.slice(0, planSize)), publicRows: [] });
      }
      return grades;
    }

    const returned = new Map<string, string | Uint8Array>();
    const grades = await gradeEach(
      submissions,
      (key) => `students/${key}/episodes.csv`,
      { overrides, handMarks },
      (grade) => writeStudent(draft, grade, rubric, layout, returned),
    );
    const yardsticks = await gradeEach(yardsticksOf(rubric), (key) => `yardsticks/${key}.csv`, { isRough: true });
    const table = gradesTable(grades, rubric);
    const changes = await changesSince(join(folder, GRADES_FILE), table);
    const filled = gradebook && fillGradebook(gradebook, grades);
    const notes = [
      ...grading.notes,
      ...shadowedNote(shadowed),
      ...leftOutNote(grades),
      ...ownFilesOf(rubric).flatMap(({ note }) => note ?? []),
      ...idleWarnings(yardsticks),
      ...(filled?.notes ?? keepEarlierGradebook(draft, folder, csvLines(table))),
      ...unreturnableNote(grades, layout),
      ...(layout.uploadNote ? [layout.uploadNote(gradebook !== undefined)] : []),
    ];
    const published = specimensIn(yardsticks.filter(({ id }) => id !== STARTER)).map((one) => ({
      ...one,
      id: "",
      label: `${one.id} (built in)`,
    }));
    const resemblances = findResemblances(specimensIn(grades), { earlier: earlierWork, published }, rubric.starter.bot);

    if (filled) draft.write(GRADEBOOK_FILE, filled.text);
    if (changes?.length) draft.write(CHANGES_FILE, changesCsv(changes));
    const copy = rubricFiles(rubric, "grader");
    const rubricCopy = grading.originalCopy ?? hashesOf(copy);
    for (const [path, text] of copy) draft.write(`${RUBRIC_COPY}/${path}`, text);
    draft.write(FEEDBACK_FILE, zip(returned));
    draft.write("similarity.csv", similarityCsv(resemblances));
    draft.write("overview.html", overviewPage(rubric, { grades, notes, resemblances, yardsticks }));
    draft.write(GRADES_FILE, csvLines(table));
    draft.write(
      MANIFEST,
      manifestOf(rubric, {
        fingerprint,
        ids: [...ids],
        settings: settingsToStore(settings, folder),
        rubricCopy,
        episodes: stored.ledger,
      }),
    );
    const blanks = {
      [OVERRIDES_FILE]: csvLines([overrideColumns(rubric.file.late !== undefined)]),
      [MARKS_FILE]: blankMarks(rubric, grades),
    };
    for (const [name, text] of Object.entries(blanks))
      if (text && !existsSync(join(folder, name))) draft.write(name, text);
    // What was said of this rubric before stays in the overview, and is not printed again.
    const isSameRubric = isRegrade && isDeepStrictEqual(readManifest(folder)["rubricCopy"], rubricCopy);
    const saidBefore = isSameRubric ? idleWarnings(yardsticks) : [];
    return { grades, changes, notes: notes.filter((note) => !saidBefore.includes(note)) };
  });
  trustFolder(savedIn, rubric.role.game);
  await addRowsForNewcomers(join(savedIn, MARKS_FILE), rubric, value.grades);
  const main = [
    "overview.html",
    GRADES_FILE,
    FEEDBACK_FILE,
    ...(gradebook ? [GRADEBOOK_FILE] : []),
    ...(value.changes?.length ? [CHANGES_FILE] : []),
  ];
  return { ...value, saved: main.map((name) => join(savedIn, name)) };
}

async function writeStudent(
  draft: Draft,
  grade: Grade,
  rubric: Rubric,
  layout: Platform,
  returned: Map<string, string | Uint8Array>,
): Promise<void> {
  const { candidate, handedIn = [], id, ownFiles = [], returnPath } = grade;
  const key = fileKey(id);
  const page = feedbackPage(grade, rubric);
  draft.write(`feedback/${key}.html`, page);
  if (returnPath !== undefined)
    returned.set(returnPath, returnedFile(returnPath, { page, lines: feedbackLines(grade, rubric) }));
  else if (!layout.whyNoFeedback) returned.set(`${key}.html`, page);
  for (const [path, bytes] of withSafePaths([...(candidate?.files ?? []), ...ownFiles]))
    draft.write(`students/${key}/files/${path}`, bytes);
  for (const [path, entry] of handedInFiles(id, handedIn)) draft.write(path, await entry.read().catch(asNote));
}

function asNote(error: unknown): string {
  if (!(error instanceof InputError)) throw error;
  return `btlab could not copy this file. ${error.message}\n`;
}

/** A gradebook that was filled earlier stays only while it is still right. Returns a note if it is not. */
function keepEarlierGradebook(draft: Draft, folder: string, table: string): string[] {
  const [gradebook, grades] = [join(folder, GRADEBOOK_FILE), join(folder, GRADES_FILE)];
  if (!existsSync(gradebook)) return [];
  if (!existsSync(grades) || readFileSync(grades, "utf8") !== table)
    return [
      `The grades have changed, so the earlier ${GRADEBOOK_FILE} was removed. Give --gradebook to fill it again.`,
    ];
  draft.write(GRADEBOOK_FILE, readFileSync(gradebook));
  return [];
}

function shadowedNote(students: readonly Student[]): string[] {
  if (students.length === 0) return [];
  return [
    `The new first download has other work than before for ${listSome(students.map(labelOf), 20)}, but their late work is still what is graded. If the new work is later, give it to --late too.`,
  ];
}

function leftOutNote(grades: readonly Grade[]): string[] {
  const files = grades.flatMap(({ leftOut, student }) => leftOut.map((path) => `${student}'s ${shorten(path, 100)}`));
  return files.length > 0 ? [`These came with no tree, so an earlier tree was graded: ${listSome(files, 20)}.`] : [];
}

function unreturnableNote(grades: readonly Grade[], { whyNoFeedback }: Platform): string[] {
  const names = grades.filter(({ returnPath }) => returnPath === undefined).map(labelOf);
  if (!whyNoFeedback || names.length === 0) return [];
  return [`Not in ${FEEDBACK_FILE}, since ${whyNoFeedback}: ${listSome(names, 20)}. Send their pages from feedback/.`];
}

function specimensIn(grades: readonly Grade[]): Specimen[] {
  return grades.flatMap(({ candidate, id, rows, student }) =>
    candidate?.loaded ? { id, label: labelOf({ id, student }), bot: candidate.loaded.bot, rows } : [],
  );
}

function manifestOf(
  { criteria, role: { game } }: Rubric,
  { fingerprint, ...rest }: Readonly<Record<string, unknown>>,
): string {
  const matchups = criteria.flatMap(({ episodes }) => episodes?.graded.matchups ?? []);
  const levelHashes = Object.fromEntries(matchups.map(({ hash, name }) => [name, hash]));
  return `${JSON.stringify({ fingerprint, btlab: VERSION, rulesVersion: game.rulesVersion, levelHashes, ...rest }, undefined, 2)}\n`;
}

function similarityCsv(resemblances: readonly Resemblance[]): string {
  const header = [
    "student",
    "id",
    "resembles",
    "other_id",
    "similarity",
    "shared_shapes",
    "identical",
    "same_episodes",
  ];
  const rows = resemblances.map(({ first, identical, sameEpisodes, second, sharedTraits, similarity }) => [
    first.label,
    first.id,
    second.label,
    second.id,
    similarity,
    sharedTraits,
    Number(identical),
    sameEpisodes,
  ]);
  return csvLines([header, ...rows]);
}
