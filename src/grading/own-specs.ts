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
import { valueUnder } from "../language/source.ts";
import { subjectOf } from "../load/subject.ts";
import { descendants } from "../tree/document.ts";
import type { Files } from "./input/attempts.ts";
import { isSpec } from "./input/file-role.ts";
import { asFault, casesAbout, GIVEN_SPECS, type SpecResult } from "./specs.ts";
import type { TimeLimit } from "./time-limit.ts";

/** The ticks of all of a student's cases, times the nodes of their tree. */
const MAX_OWN_WORK = 20_000_000;

/** A student's own spec files. A tree that is handed in again with none keeps those of the earlier attempts. */
export async function findOwnSpecs(latest: Files): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  for (let files: Files | undefined = latest; files && found.size === 0; files = await files.before()) {
    // The handout had copies of the instructor's.
    for (const entry of files.entries.filter(({ path }) => posix.basename(posix.dirname(path)) !== GIVEN_SPECS))
      if (await isSpec(entry)) found.set(entry.path, await entry.read());
  }
  return found;
}

/** Only its traces of the submitted tree are run. It can name no other file, level or game. */
export async function measureOwnSpecs(
  files: ReadonlyMap<string, Uint8Array>,
  bot: Bot,
  file: string,
  limit: TimeLimit,
): Promise<SpecResult> {
  const subject = subjectOf(file, bot);
  const subjects = new Subjects(subject);
  const verdicts: Verdict[] = [];
  const remarks: string[] = [];
  const size = descendants(subject.root).length;
  let work = 0;
  for (const [path, bytes] of files) {
    await limit.check();
    let cases: WrittenCase[] = [];
    remarks.push(
      ...faultsOf(() => (cases = casesAbout(bot.game, parseYaml(decodeText(bytes), path))))
        .slice(0, 1)
        .map(formatDiagnostic),
    );
    for (const written of cases.filter(isTraceOfSubmission)) {
      await limit.check();
      const specCase: SpecCase | string = await loadCase(written, subjects).catch(asFault);
      if (typeof specCase === "string") remarks.push(`A case in ${path} does not load: ${specCase}`);
      else if ("script" in specCase) {
        work += size * specCase.expect.reduce((sum, line) => sum + splitRepeat(line).count, 0);
        if (work > MAX_OWN_WORK) throw new HarnessError("its own spec has too many ticks to run");
        verdicts.push({ ...limit.run(() => runTraceCase(specCase)), actual: undefined });
        if (verdicts.at(-1)!.failure) remarks.push(`Its own case "${specCase.name}" fails, and so covers nothing.`);
      }
    }
  }
  const [coverage] = limit.run(() => coverageOf(verdicts, { isWhole: true }));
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

/** A case that expects nothing yet covers nothing. */
function isTraceOfSubmission({ data, isInline, kind }: WrittenCase): boolean {
  const expected = valueUnder(data, "expect");
  return kind === "trace" && !isInline && !(Array.isArray(expected) && expected.length === 0);
}
