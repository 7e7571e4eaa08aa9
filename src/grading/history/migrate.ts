// Releases 0.1.0 and 0.2.0 kept each student's graded files, but not the downloads.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { readText } from "../../files/read-file.ts";
import type { Role } from "../../game/role.ts";
import { RUBRIC_FILE } from "../../load/handout-folder.ts";
import type { Runner } from "../../run/runner.ts";
import { Attempts } from "../input/attempts.ts";
import { readDownload } from "../input/download.ts";
import { bytesEntry, NOT_KEPT } from "../input/entries.ts";
import type { Received } from "../input/merge.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { FEEDBACK_FILE } from "../output/returned-file.ts";
import { OVERRIDES_FILE, readOverrides } from "../overrides.ts";
import { folders } from "../platforms/folders.ts";
import { TimeLimit } from "../time-limit.ts";
import { readGradedWork, unkeptWork } from "./graded-work.ts";
import { readGradesManifest, RUBRIC_COPY } from "./manifest.ts";

/** The graded files as one download, which stands for the real ones until those are named again. */
export async function rebuiltDownload(folder: string): Promise<Received> {
  const { ids, lateDownloads } = readGradesManifest(folder)!;
  const overrides = await readOverrides(join(folder, OVERRIDES_FILE), new Set(ids));
  // The names in it say which platform the class is on, if that takes feedback back.
  const returned = await readDownload(join(folder, FEEDBACK_FILE)).catch(() => undefined);
  const layout = returned?.layout.whyNoFeedback ? returned.layout : folders;
  const rubricCopy = join(folder, RUBRIC_COPY, RUBRIC_FILE);
  const keptSpecs = existsSync(rubricCopy) && /\bownSpec:/.test(readText(rubricCopy));
  const submissions = (await readGradedWork(folder)).map(({ attempts: [attempt], id, reason, status, student }) => {
    const { daysLate = 0, file } = attempt!;
    const path = returned?.submissions.find((one) => one.id === id)?.attempts[0]!.returnPath;
    // 0.1.0 called every file feedback.html, but Canvas gives it the name of the student's own.
    const returnPath = layout.name === "canvas" && file ? path?.replace(/feedback\.html$/, file.split("/")[0]!) : path;
    const excused = daysLate > 0 ? (overrides.get(id)?.extensionDays ?? 0) : 0;
    const days = daysLate + (Number.isFinite(excused) ? excused : 0);
    const appeal = overrides.get(id)?.path;
    // What was kept is then the appeal, which is read again from its own file for as long as it is in force.
    const wasAppealed = reason.includes("graded on ") && appeal !== undefined && existsSync(appeal);
    const lacking = file === undefined || (keptSpecs && status === "graded") ? [] : [bytesEntry(NOT_KEPT)];
    const kept = wasAppealed
      ? { entries: [unkeptWork()] }
      : { ...attempt!, entries: [...attempt!.entries, ...lacking] };
    return { student, id, attempts: [{ ...kept, late: attempt!.late, daysLate: days, returnPath }] };
  });
  return { name: "earlier grades", layout, isLate: false, rebuilt: { lateDownloads }, submissions, ignored: [] };
}

/** Downloads may take the place of a rebuilt one only if they have all the late work that it was graded on. */
export async function checkLateWorkIsNamed(
  { rebuilt, submissions }: Received,
  named: readonly Submission[],
  folder: string,
  role: Role,
  runner: Runner,
): Promise<void> {
  if (rebuilt!.lateDownloads === 0) return;
  const overrides = await readOverrides(
    join(folder, OVERRIDES_FILE),
    new Set([...submissions, ...named].map(({ id }) => id)),
  );
  for (const submission of submissions) {
    const { entries, file } = submission.attempts[0]!;
    const tree = entries.find(({ path }) => path === file);
    const limit = new TimeLimit(Infinity, runner);
    const attempts = named.find(({ id }) => id === submission.id)?.attempts;
    const isExempt = !tree || overrides.get(submission.id)?.file !== undefined;
    if (attempts && (isExempt || (await new Attempts(attempts, role, limit).holding(await tree.read())).length > 0))
      continue;
    throw new InputError(
      `these grades take in late work, and that of ${labelOf(submission)} is in none of these downloads. Name all of it after --late once more. Or give the folder in place of the first download, to keep what it has.`,
      folder,
    );
  }
}
