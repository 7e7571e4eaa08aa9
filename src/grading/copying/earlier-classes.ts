import { basename, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { WorkerError } from "../../base/errors.ts";
import { loadEach } from "../../files/references.ts";
import { requestFor } from "../../game/matchup.ts";
import type { Runner } from "../../run/runner.ts";
import { readGradedWork } from "../history/graded-work.ts";
import { isGradedFolder } from "../history/manifest.ts";
import { readDownload } from "../input/download.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { openLatestWork } from "../open-work.ts";
import { planEpisodes } from "../plan.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { defaultLimitSeconds } from "../time-limit.ts";
import { probesOf, type Specimen } from "./similarity.ts";

export interface EarlierClass {
  readonly path: string;
  readonly submissions: readonly Submission[];
}

/** Each is a download, or a folder of grades. */
export function readEarlierClasses(paths: readonly string[]): Promise<EarlierClass[]> {
  return loadEach(paths, async (path) => {
    const submissions = isGradedFolder(path) ? await readGradedWork(path) : (await readDownload(path)).submissions;
    return { path, submissions };
  });
}

/** Their trees, with the rows of this rubric's probes. Work that does not load is left out. */
export async function specimensOf(
  classes: readonly EarlierClass[],
  rubric: Rubric,
  runner: Runner,
): Promise<Specimen[]> {
  const found: Omit<Specimen, "rows">[] = [];
  for (const { path, submissions } of classes) {
    const before = found.length;
    for (const submission of submissions) {
      const { candidate } = await openLatestWork(submission, rubric.starter.bot, runner);
      const label = `${labelOf(submission)} in ${basename(resolve(path))}`;
      if (candidate?.loaded) found.push({ id: submission.id, label, bot: candidate.loaded.bot });
    }
    if (found.length === before)
      throw new InputError("holds no tree that this assignment's could be compared with.", path);
  }
  const probes = probesOf(planEpisodes(rubric));
  const batches = found.map(({ bot }) => ({
    size: probes.length,
    requests: probes.map((probe) => requestFor(bot, probe)),
    account: { limitSeconds: defaultLimitSeconds(probes.length), spentSeconds: 0 },
  }));
  const specimens: Specimen[] = [];
  for await (const results of runner.playEach(batches))
    specimens.push({
      ...found[specimens.length]!,
      rows: results instanceof WorkerError ? [] : results.map(({ row }) => row),
    });
  return specimens;
}
