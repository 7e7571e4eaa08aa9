import { rmSync } from "node:fs";
import { formatDiagnostic, printable } from "../../base/diagnostic.ts";
import { explainingFileErrors } from "../../files/read-file.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { junitErrorReport, junitReport } from "../../lab/spec/junit.ts";
import { openSpecs, runSpecs } from "../../lab/spec/open-specs.ts";
import type { Verdict } from "../../lab/spec/run-case.ts";
import { EXIT } from "../exit.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags, GameFlags {
  readonly update?: boolean;
  readonly junit?: string;
}

export default async function test(references: string[], flags: Flags): Promise<void> {
  // An earlier report must not pass for this run's, if this one is killed.
  if (flags.junit) explainingFileErrors(flags.junit, "write", () => rmSync(flags.junit!, { force: true }));
  const results = await runAndPrint(references, flags).catch((error: Error) => {
    if (flags.junit) writeWhole(flags.junit, junitErrorReport(references.join(", "), error.message));
    throw error;
  });
  const verdicts = [...results.values()].flat();
  const failed = verdicts.filter(({ failure }) => failure).length;
  if (flags.junit) writeWhole(flags.junit, junitReport(results));
  console.log(`${verdicts.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = EXIT.didNotHold;
}

async function runAndPrint(references: readonly string[], flags: Flags): Promise<Map<string, Verdict[]>> {
  const specs = await openSpecs(references, await gameChoiceOf(flags), flags);
  for (const { updated } of specs) if (updated) console.log(printable(`Updated: ${updated}`));
  return withRunner(flags, specs[0]!.cases[0]!.game, (runner) => runSpecs(specs, runner, print));
}

function print({ specCase: { name, source }, failure }: Verdict): void {
  for (const warning of source.diagnostics) console.error(formatDiagnostic(warning));
  if (!failure) return;
  console.log(printable(`FAIL ${name} (${source.file}:${failure.at?.line})`));
  console.log(`${failure.text.replace(/^(?=.)/gm, "  ")}\n`);
}
