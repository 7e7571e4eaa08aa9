import { join } from "node:path";
import { table } from "../../base/wording.ts";
import { openExperiment } from "../../lab/experiment/load-experiment.ts";
import { runExperiment } from "../../lab/experiment/run-experiment.ts";
import { leaders, MAX_RANKED } from "../../lab/report/figures.ts";
import { summaryCells } from "../../lab/summary.ts";
import type { SeatOptions } from "../../load/seating.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { RESUMABLE, type RunnerFlags, withRunner } from "../with-runner.ts";

export default async function experiment(
  reference: string,
  flags: RunnerFlags & GameFlags & SeatOptions & { out?: string },
): Promise<void> {
  const loaded = await openExperiment(reference, await gameChoiceOf(flags, [reference]), flags);
  const findings = await withRunner(flags, loaded.role.game, (runner) => runExperiment(loaded, runner, flags.out), {
    afterInterrupt: RESUMABLE,
  });
  const shown = new Set(leaders(findings, MAX_RANKED));
  const standings = loaded.contenders.flatMap(({ bot }) =>
    shown.has(bot.name) ? findings.scopes.map(({ levels, name }) => findings.summary.over(bot.name, levels, name)) : [],
  );
  printParagraphs(findings.summary.errors, table(summaryCells(loaded.role, standings), 2), findings.answer, [
    `Every comparison is in ${join(findings.savedIn, "report.html")}`,
  ]);
}
