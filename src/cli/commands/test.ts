import { rmSync } from "node:fs";
import { describeAssumptions } from "../../analysis/explore/counterexample.ts";
import { formatDiagnostic, printable } from "../../base/diagnostic.ts";
import { explainingFileErrors } from "../../files/read-file.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { type Coverage, coverageOf } from "../../lab/spec/coverage.ts";
import { junitErrorReport, junitReport } from "../../lab/spec/junit.ts";
import { openSpecs, runSpecs } from "../../lab/spec/open-specs.ts";
import type { Verdict } from "../../lab/spec/verdict.ts";
import type { TreeSetup } from "../../load/tree-setup.ts";
import { EXIT } from "../exit.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { printParagraphs } from "../print.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags, GameFlags, TreeSetup {
  readonly update?: boolean;
  readonly junit?: string;
  readonly bot?: string;
  readonly coverage?: boolean;
  readonly minCoverage?: number;
  readonly limit?: number;
}

export default async function test(references: string[], flags: Flags): Promise<void> {
  checkReplaceable(flags.junit, "a JUnit report");
  // An earlier report must not pass for this run's, if this one is killed.
  if (flags.junit) explainingFileErrors(flags.junit, "write", () => rmSync(flags.junit!, { force: true }));
  const results = await runAndPrint(references, flags).catch((error: Error) => {
    if (flags.junit) writeWhole(flags.junit, junitErrorReport(references.join(", "), error.message));
    throw error;
  });
  const verdicts = [...results.values()].flat();
  const failed = verdicts.filter(({ failure }) => failure).length;
  if (flags.junit) writeWhole(flags.junit, junitReport(results));
  const isCovered = (!flags.coverage && flags.minCoverage === undefined) || printCoverage(verdicts, flags);
  const assumptions = [...new Set(verdicts.flatMap((verdict) => verdict.assumptions ?? []))];
  if (assumptions.length > 0) printParagraphs([...describeAssumptions("Each rule that passed", assumptions), ""]);
  console.log(`${verdicts.length - failed} passed, ${failed} failed`);
  if (failed > 0 || !isCovered) process.exitCode = EXIT.didNotHold;
}

async function runAndPrint(references: readonly string[], flags: Flags): Promise<Map<string, Verdict[]>> {
  const specs = await openSpecs(references, await gameChoiceOf(flags, references), flags);
  for (const { updated } of specs) if (updated) console.log(printable(`Updated: ${updated}`));
  return withRunner(flags, specs[0]!.cases[0]!.game, (runner) =>
    runSpecs(specs, runner, { onVerdict: print, limit: flags.limit }),
  );
}

/** Returns whether every tree has enough. */
function printCoverage(verdicts: readonly Verdict[], { limit, minCoverage }: Flags): boolean {
  const trees = coverageOf(verdicts, { limit });
  if (trees.length === 0) console.log("No trace is of a tree in a file, so there is no coverage to measure.\n");
  const isLow = ({ exercised, possible }: Coverage): boolean => 100 * exercised < (minCoverage ?? 0) * possible;
  for (const tree of trees) {
    const { drawing, exercised, name, possible, incomplete } = tree;
    const share = `${Math.floor((100 * exercised) / possible)}%`;
    printParagraphs(drawing.split("\n"), [
      `${name}: ${exercised} of its ${possible} results and halts were exercised, which is ${share}${isLow(tree) ? `, and under the ${minCoverage}% that is needed` : ""}.`,
      ...(incomplete ? [`Some of the rest may be impossible. ${incomplete.reason}`] : []),
      "",
    ]);
  }
  return trees.length === 0 ? !minCoverage : !trees.some(isLow);
}

function print({ specCase: { name, source }, failure }: Verdict): void {
  for (const warning of source.diagnostics) console.error(formatDiagnostic(warning));
  if (!failure) return;
  console.log(printable(`FAIL ${name} (${source.file}:${failure.at?.line})`));
  console.log(`${failure.text.replace(/^(?=.)/gm, "  ")}\n`);
}
