import { join } from "node:path";
import { slug } from "../../base/wording.ts";
import { readYaml } from "../../files/read-file.ts";
import { findFile } from "../../files/references.ts";
import { EXPERIMENTS, loadExperiment } from "../../lab/experiment/load-experiment.ts";
import { fingerprintOf } from "../../lab/experiment/manifest.ts";
import { runExperiment } from "../../lab/experiment/run-experiment.ts";
import { leaders, MAX_RANKED } from "../../lab/report/figures.ts";
import { summaryCells } from "../../lab/summary.ts";
import { printParagraphs, table } from "../print.ts";
import { RESUMABLE, type RunnerFlags, withRunner } from "../with-runner.ts";

export default async function experiment(reference: string, flags: RunnerFlags & { out?: string }): Promise<void> {
  const loaded = await loadExperiment(readYaml(findFile(EXPERIMENTS, reference, ".")));
  // The same experiment finds its own folder again, and a changed one gets another.
  const folder = flags.out ?? join("results", `${slug(loaded.name)}-${fingerprintOf(loaded).slice(1, 9)}`);
  const findings = await withRunner(flags, (runner) => runExperiment(loaded, folder, runner), {
    afterInterrupt: RESUMABLE,
  });
  const shown = new Set(leaders(findings, MAX_RANKED));
  const standings = findings.summary.standings.filter(({ bot }) => shown.has(bot));
  printParagraphs(findings.summary.errors, table(summaryCells(standings), 2), findings.verdicts, [
    `The report is ${join(findings.savedIn, "report.html")}`,
  ]);
}
