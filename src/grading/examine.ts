// All the work on one submission that comes before its episodes.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { groupBy } from "../base/group-by.ts";
import { quote } from "../base/wording.ts";
import { isFolder } from "../files/read-file.ts";
import type { Runner } from "../run/runner.ts";
import { isByHand } from "./criteria/by-hand.ts";
import { isArchive } from "./input/archives.ts";
import { Attempts, type Files, UnclearFile } from "./input/attempts.ts";
import { type Entry, fileEntry, folderEntries, namesOf } from "./input/entries.ts";
import type { Candidate } from "./input/find-bot.ts";
import { fileWithNeighbours } from "./input/single-file.ts";
import type { Attempt, Submission } from "./input/submission.ts";
import { daysLateOf } from "./late.ts";
import { type Mark, markOf } from "./marks.ts";
import { FLAGGED, forReview, openWork, type Work } from "./open-work.ts";
import type { Override } from "./overrides.ts";
import { ownFilesOf, practiceMatchupsOf, type Rubric } from "./rubric/rubric.ts";
import type { TimeLimit } from "./time-limit.ts";

export interface Examined {
  readonly work: Work;
  /** For the criteria that need neither episodes nor the instructor. */
  readonly marks: readonly Mark[];
  /** The student's other files that the rubric asks for. */
  readonly ownFiles?: ReadonlyMap<string, Uint8Array>;
  /** All their files, if the rubric has marks by hand. */
  readonly handedIn?: readonly Entry[];
  /** By the download, before any override. It may have a fraction. */
  readonly daysLate: number;
  /** Later files that had no part in the grade, since they came with no tree. */
  readonly leftOut: readonly string[];
  /** Whether it is graded on a file of the instructor's. */
  readonly isCorrected: boolean;
}

/** Whatever goes wrong here, and however long it would take, it affects this submission alone. */
export async function examine(
  submission: Submission,
  override: Override | undefined,
  rubric: Rubric,
  runner: Runner,
  limit: TimeLimit,
): Promise<Examined> {
  const attempts = new Attempts(submission.attempts, rubric.role, limit);
  const rules = { ...rubric.file, starter: rubric.starter.bot, matchups: practiceMatchupsOf(rubric) };
  const daysOf = (attempt: Attempt): number => daysLateOf(rubric.file.late, attempt, submission.attempts);
  const daysOfLast = daysOf(submission.attempts.at(-1)!);
  let isCorrected = false;

  async function filesToGrade(): Promise<Files> {
    if (override?.file === undefined) return attempts.latest();
    const named = await attempts.named(override.file);
    if (named) return named;
    const correction = await correctionAt(override.path!);
    isCorrected = correction !== undefined;
    if (correction) return attempts.latest(correction);
    const handedIn = submission.attempts.flatMap(({ entries }) =>
      entries.map(({ path, source = path }) => ({ path: source })),
    );
    throw new UnclearFile(
      `the override's file, ${quote(override.file)}, is not on this machine, nor one of ${namesOf(handedIn)}`,
    );
  }

  async function open(files: Promise<Files>): Promise<Pick<Examined, "work" | "ownFiles">> {
    const work = await openWork(files, rules, limit);
    const ownFiles = new Map<string, Uint8Array>();
    for (const wanted of FLAGGED.includes(work.status) && work.status !== "missing" ? [] : ownFilesOf(rubric))
      for (const [path, bytes] of await wanted.find(await files)) ownFiles.set(path, bytes);
    // Those files can earn marks with no tree.
    const isPartial = work.status === "missing" && ownFiles.size > 0 && rubric.criteria.some((one) => one.markFiles);
    return { work: isPartial ? { ...work, status: "invalid" } : work, ownFiles };
  }

  /** Each file that counts is as late as the first attempt that had it. A correction is as late as the work that it corrects. */
  async function lateness(
    { ownFiles, work }: Pick<Examined, "work" | "ownFiles">,
    mayBeCorrected: boolean,
  ): Promise<number> {
    const contents = [...(work.candidate?.files.values() ?? []), ...(ownFiles?.values() ?? [])];
    if (contents.length === 0 || submission.attempts.every((one) => daysOf(one) === daysOfLast)) return daysOfLast;
    const days: (number | undefined)[] = [];
    for (const bytes of contents) {
      const holding = await attempts.holding(bytes);
      days.push(holding.length > 0 ? Math.min(...holding.map(daysOf)) : undefined);
    }
    const otherwise =
      mayBeCorrected && days.includes(undefined) ? await lateness(await open(attempts.latest()), false) : daysOfLast;
    return Math.max(...days.map((own) => own ?? otherwise));
  }

  const examined = { work: { messages: [] }, marks: [], daysLate: daysOfLast, leftOut: [] };
  let opened: Pick<Examined, "work" | "ownFiles"> | undefined;
  try {
    const files = filesToGrade();
    opened = await open(files);
    const { ownFiles, work } = opened;
    examined.daysLate = await lateness(opened, isCorrected);
    const handedIn = rubric.criteria.some(isByHand) ? await files.then(allEntriesOf, () => []) : undefined;
    const marks: Mark[] = [];
    for (const criterion of FLAGGED.includes(work.status) ? [] : rubric.criteria)
      if (criterion.markFiles) marks.push(markOf(criterion, await criterion.markFiles(ownFiles!, limit)));
    if (!work.candidate) return { ...examined, ...opened, work: withNotes(work, marks), marks, handedIn, isCorrected };
    const used = new Set([work.candidate.path, ...work.candidate.imports, ...(ownFiles?.keys() ?? [])]);
    const leftOut = (await files).additions.flatMap(({ path }) => (used.has(path) ? [] : path));
    if (work.status === "graded") marks.push(...(await markTree(work.candidate, ownFiles, rubric, runner, limit)));
    await limit.check();
    return { ...examined, ...opened, work: withNotes(work, marks), marks, handedIn, leftOut, isCorrected };
  } catch (error) {
    return { ...examined, work: { ...examined.work, ...opened?.work, ...forReview(error) }, isCorrected };
  }
}

function withNotes(work: Work, marks: readonly Mark[]): Work {
  const notes = [...new Set(marks.flatMap(({ note }) => note ?? []))];
  if (notes.length === 0) return work;
  return { ...work, reason: [work.reason.replace(/\.$/, ""), ...notes].filter(Boolean).join("; ") };
}

/** A report may have come in another attempt than the tree. Of files with one name, the latest counts. */
async function allEntriesOf(files: Files): Promise<Entry[]> {
  const all = [...files.additions];
  for await (const entries of files.importable()) all.push(...entries);
  return [...groupBy(all, ({ path }) => path).values()].map(([latest]) => latest!);
}

/** The instructor's own file, archive or folder, as one more attempt. Nothing, if there is none at that path. */
async function correctionAt(path: string): Promise<Attempt | undefined> {
  if (!existsSync(path)) return undefined;
  if (isFolder(path)) return { late: false, entries: folderEntries(path) };
  return {
    late: false,
    ...(isArchive(path) ? { entries: [fileEntry(path, basename(path))] } : await fileWithNeighbours(path)),
  };
}

async function markTree(
  { loaded, path }: Candidate,
  ownFiles: Examined["ownFiles"],
  { criteria }: Rubric,
  runner: Runner,
  limit: TimeLimit,
): Promise<Mark[]> {
  const work = { bot: loaded!.bot, path, ownFiles: ownFiles ?? new Map(), runner, limit };
  const marks: Mark[] = [];
  for (const criterion of criteria) {
    await limit.check();
    if (criterion.markTree) marks.push(markOf(criterion, await criterion.markTree(work)));
  }
  return marks;
}
