import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { listSome, plural, quote } from "../../base/wording.ts";
import { type Draft, MANIFEST, readManifest, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { levelHashOf } from "../../game/level.ts";
import { csvLines } from "../../run/csv.ts";
import type { Runner } from "../../run/runner.ts";
import { type EarlierClass, specimensOf } from "../copying/earlier-classes.ts";
import { findResemblances, probesOf, type Resemblance, type Specimen } from "../copying/similarity.ts";
import { type Grade, gradeAll, type GradeOptions } from "../grade.ts";
import { fillGradebook, type Gradebook } from "../gradebook/gradebook.ts";
import { blankMarks, MARKS_FILE, readHandMarks } from "../hand-marks.ts";
import { rubricFiles } from "../handout.ts";
import { withCorrectedFile } from "../input/corrected-file.ts";
import type { Download } from "../input/download.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { type Override, overrideColumns, OVERRIDES_FILE, readOverrides } from "../overrides.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { idleWarnings, STARTER, yardsticksOf } from "../yardsticks.ts";
import { type Change, CHANGES_FILE, changesCsv, changesSince } from "./changes.ts";
import { feedbackPage } from "./feedback-page.tsx";
import { feedbackLines } from "./feedback-text.ts";
import { fileKey, safePath } from "./file-key.ts";
import { GRADES_FILE, gradesTable } from "./grades-table.ts";
import { overviewPage } from "./overview-page.tsx";
import { returnedFile } from "./returned-file.ts";
import { StoredEpisodes } from "./stored-episodes.ts";
import { zip } from "./zip.ts";

const GRADEBOOK_FILE = "gradebook.csv";

export interface Grading {
  /** With any late work merged in, from this many more downloads. */
  readonly download: Download;
  readonly lateDownloads: number;
  readonly earlier: readonly EarlierClass[];
  readonly rubric: Rubric;
  readonly gradebook?: Gradebook;
  readonly cpuLimitSeconds?: number;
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
  const { cpuLimitSeconds, download, earlier, gradebook, lateDownloads, rubric } = grading;
  const ids = new Set(download.submissions.map(({ id }) => id));
  const fingerprint = digest(["grading", rubric.name]);
  const job = {
    fingerprint,
    what: "assignment",
    inputs: [OVERRIDES_FILE, MARKS_FILE],
    replaced: /^(students\/[^/]+\/(files|episodes\.csv)|rubric\/(levels|opponents|given)|yardsticks|gradebook\.csv)$/,
  };
  const { value, savedIn } = await writeFolder(folder, job, async (draft) => {
    checkNothingIsDropped(folder, ids, lateDownloads);
    const overrides = await readOverrides(join(folder, OVERRIDES_FILE), ids);
    const handMarks = await readHandMarks(join(folder, MARKS_FILE), ids, rubric);
    const earlierWork = await specimensOf(earlier, rubric, runner);
    const stored = new StoredEpisodes(folder, rubric);

    /** Keeps the episodes of each in a file as its grade arrives, so that those of only one are held at a time. */
    async function gradeEach(
      submissions: readonly Submission[],
      pathOf: (key: string) => string,
      options: GradeOptions,
      onGrade?: (grade: Grade) => void,
    ): Promise<Grade[]> {
      const storedRows: GradeOptions["storedRows"] = (id) => stored.read(pathOf(fileKey(id)));
      const grades: Grade[] = [];
      for await (const grade of gradeAll(submissions, rubric, runner, { ...options, cpuLimitSeconds, storedRows })) {
        stored.write(draft, pathOf(fileKey(grade.id)), grade.rows);
        onGrade?.(grade);
        grades.push({ ...grade, rows: probesOf(grade.rows), publicRows: [] });
      }
      return grades;
    }

    const returned = new Map<string, string | Uint8Array>();
    const grades = await gradeEach(
      await corrected(download.submissions, overrides, folder),
      (key) => `students/${key}/episodes.csv`,
      { overrides, handMarks },
      (grade) => writeStudent(draft, grade, grading, returned),
    );
    const yardsticks = await gradeEach(yardsticksOf(rubric), (key) => `yardsticks/${key}.csv`, {});
    const table = gradesTable(grades, rubric);
    const changes = await changesSince(join(folder, GRADES_FILE), table);
    const filled = gradebook && fillGradebook(gradebook, grades);
    const notes = [
      ...idleWarnings(yardsticks),
      ...(filled?.notes ?? keepEarlierGradebook(draft, folder, csvLines(table))),
      ...unreturnableNote(download),
    ];
    const published = specimensIn(yardsticks.filter(({ id }) => id !== STARTER)).map((one) => ({
      ...one,
      id: "",
      label: `${one.id} (built in)`,
    }));
    const resemblances = findResemblances(specimensIn(grades), { earlier: earlierWork, published }, rubric.starter.bot);

    if (filled) draft.write(GRADEBOOK_FILE, filled.text);
    if (changes?.length) draft.write(CHANGES_FILE, changesCsv(changes));
    for (const [path, text] of rubricFiles(rubric, "grader")) draft.write(`rubric/${path}`, text);
    draft.write("feedback.zip", zip(returned));
    draft.write("similarity.csv", similarityCsv(resemblances));
    draft.write("overview.html", overviewPage(rubric, { grades, notes, resemblances, yardsticks }));
    draft.write(GRADES_FILE, csvLines(table));
    draft.write(MANIFEST, manifestOf(rubric, { fingerprint, ids: [...ids], lateDownloads, episodes: stored.ledger }));
    const blanks = {
      [OVERRIDES_FILE]: csvLines([overrideColumns(rubric.file.late !== undefined)]),
      [MARKS_FILE]: blankMarks(rubric, grades),
    };
    for (const [name, text] of Object.entries(blanks))
      if (text && !existsSync(join(folder, name))) draft.write(name, text);
    return { grades, changes, notes };
  });
  const main = [
    "overview.html",
    GRADES_FILE,
    "feedback.zip",
    ...(gradebook ? [GRADEBOOK_FILE] : []),
    ...(value.changes?.length ? [CHANGES_FILE] : []),
  ];
  return { ...value, saved: main.map((name) => join(savedIn, name)) };
}

function checkNothingIsDropped(folder: string, ids: ReadonlySet<string>, lateDownloads: number): void {
  const manifest = readManifest(folder) as { ids?: string[]; lateDownloads?: number };
  const absent = (manifest.ids ?? []).filter((id) => !ids.has(id));
  if (absent.length > 0)
    throw new InputError(
      `this folder has grades for ${plural(absent.length, "student")} who ${absent.length === 1 ? "is" : "are"} not in this download, such as ${quote(absent[0])}. To drop them, give --out a new folder, and copy ${OVERRIDES_FILE} and ${MARKS_FILE} into it without their rows. To add late work, name the first download again, and the others after --late.`,
      folder,
    );
  if (lateDownloads < (manifest.lateDownloads ?? 0))
    throw new InputError(
      `these grades take in ${plural(manifest.lateDownloads!, "download")} of late work. Name all of it after --late again, or give --out a new folder.`,
      folder,
    );
}

/** An override that brings its own file has then nothing left to choose. */
async function corrected(
  submissions: readonly Submission[],
  overrides: Map<string, Override>,
  folder: string,
): Promise<Submission[]> {
  const all: Submission[] = [];
  for (const submission of submissions) {
    const override = overrides.get(submission.id);
    const mended = override && (await withCorrectedFile(submission, override, folder));
    if (mended)
      overrides.set(submission.id, {
        ...override,
        file: mended.file,
        reasons: [`graded on ${override.file}`, ...override.reasons],
      });
    all.push(mended ?? submission);
  }
  return all;
}

function writeStudent(
  draft: Draft,
  grade: Grade,
  { download, rubric }: Grading,
  returned: Map<string, string | Uint8Array>,
): void {
  const { candidate, id, ownSpecs = [], returnPath } = grade;
  const key = fileKey(id);
  const page = feedbackPage(grade, rubric);
  draft.write(`feedback/${key}.html`, page);
  if (returnPath !== undefined)
    returned.set(returnPath, returnedFile(returnPath, { page, lines: feedbackLines(grade, rubric) }));
  else if (download.layout.name !== "canvas") returned.set(`${key}.html`, page);
  for (const [path, bytes] of [...ownSpecs, ...(candidate?.files ?? [])])
    draft.write(`students/${key}/files/${safePath(path)}`, bytes);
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

function unreturnableNote({ layout, submissions }: Download): string[] {
  const names = submissions.filter(({ returnPath }) => returnPath === undefined).map(labelOf);
  if (layout.name !== "canvas" || names.length === 0) return [];
  return [
    `Not in feedback.zip, since they handed in no file whose name the feedback could take: ${listSome(names, 20)}. Send their pages from feedback/.`,
  ];
}

function specimensIn(grades: readonly Grade[]): Specimen[] {
  return grades.flatMap(({ candidate, id, rows, student }) =>
    candidate?.loaded ? { id, label: labelOf({ id, student }), bot: candidate.loaded.bot, rows } : [],
  );
}

function manifestOf({ criteria, game }: Rubric, { fingerprint, ...rest }: Readonly<Record<string, unknown>>): string {
  const levels = criteria.flatMap(({ episodes }) => episodes?.graded.levels ?? []);
  const levelHashes = Object.fromEntries(levels.map((level) => [level.name, levelHashOf(game, level)]));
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
