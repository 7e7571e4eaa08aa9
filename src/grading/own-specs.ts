// A student's own spec, and how much of the submitted tree it covers.
import { posix } from "node:path";
import { formatDiagnostic } from "../base/diagnostic.ts";
import { HarnessError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import type { Bot } from "../game/bot.ts";
import { faultsOf } from "../game/read-bot.ts";
import { coverageOf } from "../lab/spec/coverage.ts";
import { loadCase, type SpecCase, type WrittenCase } from "../lab/spec/load-spec.ts";
import { Subjects } from "../lab/spec/load-subject.ts";
import { splitRepeat } from "../lab/spec/repeats.ts";
import { runTraceCase } from "../lab/spec/run-case.ts";
import type { Verdict } from "../lab/spec/verdict.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { subjectOf } from "../load/subject.ts";
import { descendants } from "../tree/document.ts";
import { type Entry, withZipsOpened } from "./input/entries.ts";
import { isSpec } from "./input/file-role.ts";
import type { Submission } from "./input/submission.ts";
import { asFault, casesAbout, GIVEN_SPECS, type SpecResult } from "./specs.ts";

const MAX_OWN_SPECS = 10;
/** The ticks of all of a student's cases, times the nodes of their tree. */
const MAX_OWN_WORK = 20_000_000;

/** A student's own spec files. A tree that is handed in again with none keeps those of the earlier attempts. */
export async function findOwnSpecs({ earlier = [], entries }: Submission): Promise<Map<string, Uint8Array>> {
  const latest = await specsAmong(entries);
  return latest.size > 0 ? latest : specsAmong(earlier);
}

/** Without the copies of the instructor's that the handout had. Of two with one name, the first is the newer. */
async function specsAmong(entries: readonly Entry[]): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  for (const entry of await withZipsOpened(entries)) {
    const isGiven = posix.basename(posix.dirname(entry.path)) === GIVEN_SPECS;
    const isWanted = found.size < MAX_OWN_SPECS && !found.has(entry.path) && !isGiven;
    if (isWanted && (await isSpec(entry))) found.set(entry.path, await entry.read());
  }
  return found;
}

/** Only its traces of the submitted tree are run. It can name no other file, level or game. */
export async function measureOwnSpecs(
  files: ReadonlyMap<string, Uint8Array>,
  bot: Bot,
  file: string,
): Promise<SpecResult> {
  const subject = subjectOf(file, bot);
  const subjects = new Subjects(subject);
  const verdicts: Verdict[] = [];
  const remarks: string[] = [];
  let work = 0;
  for (const [path, bytes] of files) {
    let cases: WrittenCase[] = [];
    remarks.push(
      ...faultsOf(() => (cases = casesAbout(bot.game, parseYaml(decodeText(bytes), path))))
        .slice(0, 1)
        .map(formatDiagnostic),
    );
    for (const written of cases.filter(({ isInline, kind }) => kind === "trace" && !isInline)) {
      const specCase: SpecCase | string = await loadCase(written, subjects).catch(asFault);
      if (typeof specCase === "string") remarks.push(`A case in ${path} does not load: ${specCase}`);
      else if ("script" in specCase && specCase.expect.length > 0) {
        work +=
          descendants(subject.root).length * specCase.expect.reduce((sum, line) => sum + splitRepeat(line).count, 0);
        if (work > MAX_OWN_WORK) throw new HarnessError("its own spec has too many ticks to run");
        verdicts.push({ ...runTraceCase(specCase), actual: undefined });
        if (verdicts.at(-1)!.failure) remarks.push(`Its own case "${specCase.name}" fails, and so covers nothing.`);
      }
    }
  }
  const [coverage] = coverageOf(verdicts, { isWhole: true });
  if (!coverage)
    return {
      share: 0,
      summary: files.size > 0 ? "its spec has no trace of its tree" : "no spec was handed in",
      remarks,
    };
  const { exercised, possible } = coverage;
  return {
    share: exercised / possible,
    summary: `${exercised} of the ${possible} things that its nodes can do`,
    remarks,
  };
}
