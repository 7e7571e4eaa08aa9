// Releases 0.1.0 and 0.2.0 kept each student's graded files, but not the downloads.
import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import type { Game } from "../../game/contract.ts";
import type { Runner } from "../../run/runner.ts";
import { Attempts } from "../input/attempts.ts";
import { readDownload } from "../input/download.ts";
import { folders } from "../input/layouts/folders.ts";
import type { Received } from "../input/merge.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { FEEDBACK_FILE } from "../output/returned-file.ts";
import { OVERRIDES_FILE, readOverrides } from "../overrides.ts";
import { TimeLimit } from "../time-limit.ts";
import { readGradedWork } from "./graded-work.ts";
import { readGradesManifest } from "./manifest.ts";

/** The graded files as one download, which stands for the real ones until those are named again. */
export async function rebuiltDownload(folder: string): Promise<Received> {
  const { ids, lateDownloads } = readGradesManifest(folder)!;
  const overrides = await readOverrides(join(folder, OVERRIDES_FILE), new Set(ids));
  // The names in it say which platform the class is on, if that takes feedback back.
  const returned = await readDownload(join(folder, FEEDBACK_FILE)).catch(() => undefined);
  const layout = returned?.layout.whyNoFeedback ? returned.layout : folders;
  const submissions = (await readGradedWork(folder)).map(({ attempts: [attempt], id, student }) => {
    const { daysLate = 0, file } = attempt!;
    const path = returned?.submissions.find((one) => one.id === id)?.attempts[0]!.returnPath;
    // 0.1.0 called every file feedback.html, but Canvas gives it the name of the student's own.
    const returnPath = layout.name === "canvas" && file ? path?.replace(/feedback\.html$/, file.split("/")[0]!) : path;
    const excused = daysLate > 0 ? (overrides.get(id)?.extensionDays ?? 0) : 0;
    const days = daysLate + (Number.isFinite(excused) ? excused : 0);
    return { student, id, attempts: [{ ...attempt!, daysLate: days, returnPath }] };
  });
  return { name: "earlier grades", layout, isLate: false, rebuilt: { lateDownloads }, submissions, ignored: [] };
}

/** Downloads may take the place of a rebuilt one only if they have all the late work that it was graded on. */
export async function checkLateWorkIsNamed(
  { rebuilt, submissions }: Received,
  named: readonly Submission[],
  folder: string,
  game: Game,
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
    if (attempts && (isExempt || (await new Attempts(attempts, game, limit).holding(await tree.read())).length > 0))
      continue;
    throw new InputError(
      `these grades take in late work, and that of ${labelOf(submission)} is in none of these downloads. Name all of it after --late once more. Or give the folder in place of the first download, to keep what it has.`,
      folder,
    );
  }
}
