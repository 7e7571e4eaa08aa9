import { episodeLine, EPISODES_HEADER } from "../../batch/csv.ts";
import { loadBots } from "../../batch/load-bots.ts";
import { loadLevels } from "../../batch/load-levels.ts";
import { everyEpisode } from "../../batch/runner.ts";
import { Tallies } from "../../batch/tally.ts";
import { WholeFile } from "../../batch/whole-file.ts";
import type { SeedRange } from "../../formats/seeds.ts";
import { plural } from "../../formats/wording.ts";
import { timestampedPath } from "../default-path.ts";
import { summaryTable } from "../table.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags {
  readonly levels: string[];
  readonly seeds: SeedRange;
  readonly out?: string;
}

export default async function run(references: string[], flags: Flags): Promise<void> {
  const batch = everyEpisode(await loadBots(references), await loadLevels(flags.levels), flags.seeds);
  const tallies = new Tallies();
  const csv = new WholeFile(flags.out ?? timestampedPath("run", ".csv"));
  try {
    csv.write(EPISODES_HEADER);
    await withRunner(flags, async (runner) => {
      for await (const { row } of runner.play(batch)) {
        csv.write(episodeLine(row));
        tallies.add(row);
      }
    });
    const path = csv.finish({ overwrite: flags.out !== undefined });
    console.log(`${summaryTable(tallies.groups)}\n\n${plural(batch.size, "episode")} written to ${path}`);
  } finally {
    csv.discard();
  }
}
