import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { listSome, plural, quote } from "../../base/wording.ts";
import { type Draft, MANIFEST, readManifest, writeFolder } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { builtInFiles } from "../../files/references.ts";
import { botHash } from "../../game/bot.ts";
import { levelHashOf } from "../../game/level.ts";
import { botsOf, loadBots } from "../../load/load-bots.ts";
import { csvLines, episodesCsv } from "../../run/csv.ts";
import type { Grade } from "../grade.ts";
import { fillGradebook, type Gradebook } from "../gradebook/gradebook.ts";
import { rubricFiles } from "../handout.ts";
import type { Download } from "../input/download.ts";
import { type Override, OVERRIDE_COLUMNS, OVERRIDES_FILE, readOverrides } from "../overrides.ts";
import { GRADE_COLUMNS, type Rubric } from "../rubric.ts";
import { findResemblances, type Resemblance } from "../similarity.ts";
import { feedbackPage } from "./feedback-page.tsx";
import { feedbackLines } from "./feedback-text.ts";
import { fileKey, safePath } from "./file-key.ts";
import { overviewPage } from "./overview-page.tsx";
import { returnedFile } from "./returned-file.ts";
import { zip } from "./zip.ts";

const GRADEBOOK_FILE = "gradebook.csv";

export interface Grading {
  readonly download: Download;
  readonly rubric: Rubric;
  readonly gradebook?: Gradebook;
  /** Grades the download, with the overrides that the folder holds. */
  grade(overrides: ReadonlyMap<string, Override>): AsyncIterable<Grade>;
}

export interface Graded {
  /** Without their episodes. */
  readonly grades: readonly Grade[];
  /** What the instructor should know about the gradebook and the feedback. */
  readonly notes: readonly string[];
  /** The paths of the main files. */
  readonly saved: readonly string[];
}

/** Writes all that grading makes. Grading the same class again replaces it whole, but for the instructor's overrides. */
export async function gradeIntoFolder(folder: string, grading: Grading): Promise<Graded> {
  const { download, gradebook, rubric } = grading;
  const ids = new Set(download.submissions.map(({ id }) => id));
  const fingerprint = digest(["grading", rubric.name]);
  const job = {
    fingerprint,
    what: "assignment",
    inputs: [OVERRIDES_FILE],
    replaced: /^(students\/[^/]+\/(files|episodes\.csv)|rubric\/levels|gradebook\.csv)$/,
  };
  const { value, savedIn } = await writeFolder(folder, job, async (draft) => {
    const overrides = await readOverrides(join(folder, OVERRIDES_FILE), ids);
    checkNobodyIsDropped(folder, ids);
    const grades = await writeStudents(draft, grading.grade(overrides), grading);
    const table = gradesCsv(grades, rubric);
    const filled = gradebook && fillGradebook(gradebook, grades);
    const notes = [...(filled?.notes ?? keepEarlierGradebook(draft, folder, table)), ...unreturnableNote(download)];
    const resemblances = await resemblancesIn(grades, rubric);

    if (filled) draft.write(GRADEBOOK_FILE, filled.text);
    for (const [path, text] of rubricFiles(rubric, "grader")) draft.write(`rubric/${path}`, text);
    draft.write("similarity.csv", similarityCsv(resemblances));
    draft.write("overview.html", overviewPage(grades, rubric, resemblances, notes));
    draft.write("grades.csv", table);
    draft.write(MANIFEST, manifestOf(fingerprint, rubric, ids));
    if (!existsSync(join(folder, OVERRIDES_FILE))) draft.write(OVERRIDES_FILE, csvLines([OVERRIDE_COLUMNS]));
    return { grades, notes };
  });
  const main = ["overview.html", "grades.csv", "feedback.zip", ...(gradebook ? [GRADEBOOK_FILE] : [])];
  return { ...value, saved: main.map((name) => join(savedIn, name)) };
}

function checkNobodyIsDropped(folder: string, ids: ReadonlySet<string>): void {
  const absent = ((readManifest(folder)["ids"] ?? []) as string[]).filter((id) => !ids.has(id));
  if (absent.length === 0) return;
  throw new InputError(
    `this folder has grades for ${plural(absent.length, "student")} who ${absent.length === 1 ? "is" : "are"} not in this download, such as ${quote(absent[0])}. Give --out a new folder.`,
    folder,
  );
}

/** Writes each student's files as their grade arrives, so that the episodes of only one are held at a time. */
async function writeStudents(
  draft: Draft,
  arriving: AsyncIterable<Grade>,
  { download, rubric }: Grading,
): Promise<Grade[]> {
  const grades: Grade[] = [];
  const returned = new Map<string, string | Uint8Array>();
  for await (const grade of arriving) {
    const { candidate, id, returnPath, rows } = grade;
    const key = fileKey(id);
    const page = feedbackPage(grade, rubric);
    draft.write(`feedback/${key}.html`, page);
    if (returnPath !== undefined)
      returned.set(returnPath, returnedFile(returnPath, { page, lines: feedbackLines(grade, rubric) }));
    else if (download.layout.name !== "canvas") returned.set(`${key}.html`, page);
    for (const [path, bytes] of candidate?.files ?? []) draft.write(`students/${key}/files/${safePath(path)}`, bytes);
    if (rows.length > 0) draft.write(`students/${key}/episodes.csv`, episodesCsv(rows));
    grades.push({ ...grade, rows: [], publicRows: [] });
  }
  draft.write("feedback.zip", zip(returned));
  return grades;
}

/** A gradebook that was filled earlier stays only while it is still right. Returns a note if it is not. */
function keepEarlierGradebook(draft: Draft, folder: string, table: string): string[] {
  const [gradebook, grades] = [join(folder, GRADEBOOK_FILE), join(folder, "grades.csv")];
  if (!existsSync(gradebook)) return [];
  if (!existsSync(grades) || readFileSync(grades, "utf8") !== table)
    return [
      `The grades have changed, so the earlier ${GRADEBOOK_FILE} was removed. Give --gradebook to fill it again.`,
    ];
  draft.write(GRADEBOOK_FILE, readFileSync(gradebook));
  return [];
}

function unreturnableNote({ layout, submissions }: Download): string[] {
  const names = submissions
    .filter(({ returnPath }) => returnPath === undefined)
    .map(({ id, student }) => `${student} (${id})`);
  if (layout.name !== "canvas" || names.length === 0) return [];
  return [
    `Not in feedback.zip, since they handed in no file whose name the feedback could take: ${listSome(names, 20)}. Send their pages from feedback/.`,
  ];
}

async function resemblancesIn(grades: readonly Grade[], { game, starter }: Rubric): Promise<Resemblance[]> {
  const students = grades.flatMap(({ candidate, id, student }) =>
    candidate?.loaded ? { id, label: student === id ? id : `${student} (${id})`, bot: candidate.loaded.bot } : [],
  );
  const published = (await loadBots(game, builtInFiles(botsOf(game)))).map((bot) => ({
    id: "",
    label: `btlab's own ${bot.name}`,
    bot,
  }));
  return findResemblances(students, published, starter.bot);
}

function manifestOf(fingerprint: string, { criteria, game }: Rubric, ids: ReadonlySet<string>): string {
  const levels = criteria.flatMap(({ trials }) => trials?.graded.levels ?? []);
  const levelHashes = Object.fromEntries(levels.map((level) => [level.name, levelHashOf(game, level)]));
  return `${JSON.stringify({ fingerprint, btlab: VERSION, rulesVersion: game.rulesVersion, levelHashes, ids: [...ids] }, undefined, 2)}\n`;
}

function gradesCsv(grades: readonly Grade[], { criteria, maxScore }: Rubric): string {
  const header = [...GRADE_COLUMNS.before, ...criteria.map(({ name }) => name), ...GRADE_COLUMNS.after];
  const rows = grades.map(({ candidate, id, late, marks, override, reason, score, status, student }) => [
    student,
    id,
    status,
    score,
    maxScore,
    ...criteria.map((_, index) => marks[index]?.points),
    Number(late),
    override?.adjustment,
    [reason, override?.reason].filter(Boolean).join("; "),
    candidate?.path,
    candidate?.loaded && botHash(candidate.loaded.bot),
  ]);
  return csvLines([header, ...rows]);
}

function similarityCsv(resemblances: readonly Resemblance[]): string {
  const rows = resemblances.map(({ first, second, similarity, sharedShapes, identical }) => [
    first.label,
    first.id,
    second.label,
    second.id,
    similarity,
    sharedShapes,
    Number(identical),
  ]);
  return csvLines([["student", "id", "resembles", "other_id", "similarity", "shared_shapes", "identical"], ...rows]);
}
