import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { WorkerError } from "../../base/errors.ts";
import { readManifest } from "../../files/output-folder.ts";
import { loadEach } from "../../files/references.ts";
import type { Runner } from "../../run/runner.ts";
import { readDownload } from "../input/download.ts";
import { labelOf, type Submission } from "../input/submission.ts";
import { openWork } from "../open-work.ts";
import { defaultCpuLimitSeconds, planEpisodes } from "../plan.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { probesOf, type Specimen } from "./similarity.ts";

export interface EarlierClass {
  readonly path: string;
  readonly submissions: readonly Submission[];
}

/** Each is a download, or a folder of grades. */
export function readEarlierClasses(paths: readonly string[]): Promise<EarlierClass[]> {
  return loadEach(paths, async (path) => {
    const isGraded = "ids" in readManifest(path) && existsSync(join(path, "students"));
    const { submissions } = await (isGraded
      ? readDownload(join(path, "students"), { layout: "folders" })
      : readDownload(path));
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
      const { candidate } = await openWork(submission, {
        starter: rubric.starter.bot,
        allowCustomLeaves: true,
        levels: [],
      });
      const label = `${labelOf(submission)} in ${basename(resolve(path))}`;
      if (candidate?.loaded) found.push({ id: submission.id, label, bot: candidate.loaded.bot });
    }
    if (found.length === before)
      throw new InputError("holds no tree that this assignment's could be compared with.", path);
  }
  const probes = probesOf(planEpisodes(rubric));
  const batches = found.map(({ bot }) => ({
    size: probes.length,
    requests: probes.map((probe) => ({ bot, ...probe })),
  }));
  const specimens: Specimen[] = [];
  for await (const results of runner.playEach(batches, defaultCpuLimitSeconds(probes.length)))
    specimens.push({
      ...found[specimens.length]!,
      rows: results instanceof WorkerError ? [] : results.map(({ row }) => row),
    });
  return specimens;
}
