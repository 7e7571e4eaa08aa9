import { plural } from "../../base/wording.ts";
import { loadLevels } from "../../games/shooter/level-files/load-levels.ts";
import { Summary, summaryCells } from "../../lab/summary.ts";
import { loadBots } from "../../load/load-bots.ts";
import { writeEpisodes } from "../../run/csv.ts";
import { type Batch, everyEpisode } from "../../run/runner.ts";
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
