import { InputError } from "../../base/diagnostic.ts";
import { MAX_SPEC_BYTES } from "../../base/text.ts";
import { readForEditing, writeEdited } from "../../files/edit-file.ts";
import { filesIn, isFolder, readYaml } from "../../files/read-file.ts";
import { loadEach, splitLists, YAML_FILE } from "../../files/references.ts";
import type { GameChoice } from "../../load/load-game.ts";
import type { Runner } from "../../run/runner.ts";
import { loadSpec, type SpecCase, type SpecOverrides } from "./load-spec.ts";
import { runCase } from "./run-case.ts";
import { runTraceCase } from "./trace-case.ts";
import { type Actual, updateSpec } from "./update-spec.ts";
import type { Verdict } from "./verdict.ts";

export interface Spec {
  readonly file: string;
  readonly cases: readonly SpecCase[];
  /** Where its new traces were saved, if it was updated. */
  readonly updated?: string;
}

/** Each reference is a file or a folder of them. With `update`, each file's traces are first replaced by the actual ones. `bot` takes the place of the trees that they name. */
export async function openSpecs(
  references: readonly string[],
  choice: GameChoice,
  { update = false, ...overrides }: SpecOverrides & { readonly update?: boolean } = {},
): Promise<Spec[]> {
  const files = new Set(
    splitLists(references, ".").flatMap((path) => (isFolder(path) ? filesIn(path, YAML_FILE) : path)),
  );
  if (files.size === 0)
    throw new InputError("there are no spec files here, so nothing was tested.", references.join(", "));
  return loadEach([...files], async (file) => {
    const cases = await loadSpec(readYaml(file, MAX_SPEC_BYTES), choice, overrides);
    const updated = update ? writeTraces(file, cases) : undefined;
    return {
      file,
      updated,
      cases: updated ? await loadSpec(readYaml(file, MAX_SPEC_BYTES), choice, overrides) : cases,
    };
  });
}

/** The verdicts, by file. */
export async function runSpecs(
  specs: readonly Spec[],
  runner: Runner,
  { onVerdict, limit }: { readonly onVerdict?: (verdict: Verdict) => void; readonly limit?: number } = {},
): Promise<Map<string, Verdict[]>> {
  const verdicts = new Map(specs.map(({ file }) => [file, [] as Verdict[]]));
  for (const { cases, file } of specs) {
    for (const specCase of cases) {
      const verdict = await runCase(specCase, runner, limit);
      verdicts.get(file)!.push(verdict);
      onVerdict?.(verdict);
    }
  }
  return verdicts;
}

/** Returns where the file was saved, if it changed. */
function writeTraces(file: string, cases: readonly SpecCase[]): string | undefined {
  const traces = new Map<number, Actual>();
  cases.forEach((specCase, index) => {
    if (!("script" in specCase)) return;
    const { actual, actualBlackboard, failure } = runTraceCase(specCase);
    if (actual && failure) traces.set(index, { lines: actual, blackboard: actualBlackboard });
  });
  if (traces.size === 0) return undefined;
  const before = readForEditing(file);
  const after = updateSpec(before, traces);
  return after === before ? undefined : writeEdited(file, after);
}
