import { plural, table } from "../../base/wording.ts";
import { timestampedPath } from "../../files/default-path.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { Summary, summaryCells } from "../../lab/summary.ts";
import { writeEpisodes } from "../../run/csv.ts";
import { type Batch, everyEpisode, MIN_CHUNK } from "../../run/runner.ts";
import type { BatchFlags } from "../options.ts";
import { printParagraphs } from "../print.ts";
import { measuredBots, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

export default async function run(references: string[], flags: BatchFlags): Promise<void> {
  checkReplaceable(flags.out, "a table of episodes");
  const stage = await stageOf(references, flags);
  const { game, role } = stage;
  const load = async (): Promise<Batch> =>
    everyEpisode(await measuredBots(stage, flags), await stage.matchups(), flags.seeds);
  await withRunner(
    flags,
    game,
    async (runner, batch) => {
      const summary = new Summary(role);
      const target = flags.out ?? timestampedPath("run", ".csv");
      const path = await writeEpisodes(role, target, runner.play(batch), ({ row }) => summary.add(row), {
        overwrite: flags.out !== undefined,
      });
      printParagraphs(summary.errors, table(summaryCells(role, summary.standings), 2), [
        `${plural(batch.size, "episode")} written to ${path}`,
      ]);
    },
    { load, mayBeTiny: flags.seeds.count <= MIN_CHUNK },
  );
}
