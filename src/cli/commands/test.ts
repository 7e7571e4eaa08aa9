import { rmSync } from "node:fs";
import { formatDiagnostic, InputError, printable } from "../../base/diagnostic.ts";
import { readForEditing, writeEdited } from "../../files/edit-file.ts";
import { explainingFileErrors, filesIn, isFolder, readYaml } from "../../files/read-file.ts";
import { loadEach, splitLists, YAML_FILE } from "../../files/references.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { junitErrorReport, junitReport } from "../../lab/spec/junit.ts";
import { loadSpec, type SpecCase } from "../../lab/spec/load-spec.ts";
import { runCase, runTraceCase, type Verdict } from "../../lab/spec/run-case.ts";
import { updateSpec } from "../../lab/spec/update-spec.ts";
import type { Runner } from "../../run/runner.ts";
import { EXIT } from "../exit.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags {
  readonly update?: boolean;
  readonly junit?: string;
}

export default async function test(references: string[], flags: Flags): Promise<void> {
  // An earlier report must not pass for this run's, if this one is killed.
  if (flags.junit) explainingFileErrors(flags.junit, "write", () => rmSync(flags.junit!, { force: true }));
  const results = await runSpecs(references, flags).catch((error: Error) => {
    if (flags.junit) writeWhole(flags.junit, junitErrorReport(references.join(", "), error.message));
    throw error;
  });
  const verdicts = [...results.values()].flat();
  const failed = verdicts.filter(({ failure }) => failure).length;
  if (flags.junit) writeWhole(flags.junit, junitReport(results));
  console.log(`${verdicts.length - failed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = EXIT.didNotHold;
}

/** The verdicts, by file. */
async function runSpecs(references: readonly string[], flags: Flags): Promise<Map<string, Verdict[]>> {
  const files = [
    ...new Set(splitLists(references, ".").flatMap((path) => (isFolder(path) ? filesIn(path, YAML_FILE) : path))),
  ];
  if (files.length === 0)
    throw new InputError("there are no spec files here, so nothing was tested.", references.join(", "));
  const specs = await loadEach(files, async (file) => {
    const cases = await loadSpec(readYaml(file));
    return [file, flags.update && update(file, cases) ? await loadSpec(readYaml(file)) : cases] as const;
  });
  return withRunner(
    flags,
    async (runner) =>
      new Map(await loadEach(specs, async ([file, cases]) => [file, await runAll(cases, runner)] as const)),
  );
}

/** Returns whether the file changed. */
function update(file: string, cases: readonly SpecCase[]): boolean {
  const traces = new Map<number, readonly string[]>();
  cases.forEach((specCase, index) => {
    if ("levels" in specCase) return;
    const { actual, failure } = runTraceCase(specCase);
    if (actual && failure) traces.set(index, actual);
  });
  if (traces.size === 0) return false;
  const before = readForEditing(file);
  const after = updateSpec(before, traces);
  if (after !== before) console.log(printable(`Updated: ${writeEdited(file, after)}`));
  return after !== before;
}

async function runAll(cases: readonly SpecCase[], runner: Runner): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const specCase of cases) {
    for (const warning of specCase.source.diagnostics) console.error(formatDiagnostic(warning));
    const verdict = await runCase(specCase, runner);
    verdicts.push(verdict);
    if (!verdict.failure) continue;
    console.log(printable(`FAIL ${specCase.name} (${specCase.source.file}:${verdict.failure.at?.line})`));
    console.log(`${verdict.failure.text.replace(/^(?=.)/gm, "  ")}\n`);
  }
  return verdicts;
}
