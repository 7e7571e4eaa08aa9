import { writeEpisodes } from "../../batch/csv.ts";
import { loadBots } from "../../batch/load-bots.ts";
import { loadLevels } from "../../batch/load-levels.ts";
import { type Batch, everyEpisode } from "../../batch/runner.ts";
import { plural } from "../../formats/wording.ts";
import { Summary, summaryCells } from "../../lab/summary.ts";
import { timestampedPath } from "../default-path.ts";
import type { BatchFlags } from "../options.ts";
import { applyParams, type ParamFlags } from "../params.ts";
import { printParagraphs, table } from "../print.ts";
import { withRunner } from "../with-runner.ts";

export default async function run(references: string[], flags: BatchFlags & ParamFlags): Promise<void> {
  const load = async (): Promise<Batch> =>
    everyEpisode(applyParams(await loadBots(references), flags), await loadLevels(flags.levels), flags.seeds);
  await withRunner(
    flags,
    async (runner, batch) => {
      const summary = new Summary();
      const target = flags.out ?? timestampedPath("run", ".csv");
      const path = await writeEpisodes(target, runner.play(batch), ({ row }) => summary.add(row), {
        overwrite: flags.out !== undefined,
      });
      printParagraphs(summary.errors, table(summaryCells(summary.standings), 2), [
        `${plural(batch.size, "episode")} written to ${path}`,
      ]);
    },
    { load },
  );
}
