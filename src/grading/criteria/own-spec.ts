import { asFault, formatDiagnostic } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { decodeText } from "../../base/text.ts";
import { faultsOf } from "../../game/read-bot.ts";
import { coverageOf } from "../../lab/spec/coverage.ts";
import { loadCase, type SpecCase, type WrittenCase } from "../../lab/spec/load-spec.ts";
import { Subjects } from "../../lab/spec/load-subject.ts";
import { splitRepeat } from "../../lab/spec/repeats.ts";
import { runTraceCase } from "../../lab/spec/trace-case.ts";
import type { Verdict } from "../../lab/spec/verdict.ts";
import { formatOf } from "../../language/formats.ts";
import { parseYaml } from "../../language/parse-yaml.ts";
import { word } from "../../language/schema.ts";
import { valueUnder } from "../../language/source.ts";
import { subjectOf } from "../../load/subject.ts";
import { descendants } from "../../tree/document.ts";
import { findOwnSpecs } from "../input/find-bot.ts";
import { shortened } from "../messages.ts";
import { defineKind, type Marking, type OwnFiles, type SubmittedTree } from "./kind.ts";
import { Scale, scaleFields } from "./scale.ts";
import { casesAbout } from "./spec-cases.ts";

// A student's own spec, and how much of the submitted tree it covers.

/** The ticks of all of a student's cases, times the nodes of their tree. */
const MAX_OWN_WORK = 20_000_000;

const NO_SPEC = "no spec was handed in";

const SPECS: OwnFiles = { name: "spec.yaml", find: findOwnSpecs };

export const ownSpec = defineKind({
  key: "ownSpec",
  fields: () => ({
    ownSpec: word(["coverage"]).describe(
      "`coverage` makes the figure the share of the tree that the student's own spec covers.",
    ),
    ...scaleFields,
  }),
  load(written, context) {
    const scale = new Scale(written, context, { isOptional: true, isShare: true });
    return {
      scale,
      goal: scale.describe("coverage by a spec of your own"),
      reads: SPECS,
      async markTree(work) {
        const { share, ...rest } = await coverageIn(work);
        return { ...rest, share: scale.shareAt(share), publicFigure: share };
      },
      advise: ({ files = [], measured, remarks = [] }, { command, nameOf }) =>
        measured === NO_SPEC
          ? { text: "Hand in a spec file with your tree, with cases that test it." }
          : {
              text: ["Add cases for what your spec leaves out.", ...shortened(remarks)].join("\n"),
              command: command("test", ...files.map(nameOf), "--coverage"),
            },
    };
  },
});

/** Only its traces of the submitted tree are run. It can name no other file, level or game. */
async function coverageIn({ bot, limit, ownFiles, path: file }: SubmittedTree): Promise<Marking> {
  const files = new Map([...ownFiles].filter(([path]) => formatOf(path) === "YAML"));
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
      else if ("misfit" in specCase) remarks.push(`A case in ${path} does not fit: ${specCase.misfit.message}`);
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
      measured: files.size > 0 ? "its spec has no trace of its tree" : NO_SPEC,
      remarks,
      files: [...files.keys()],
    };
  const { exercised, possible } = coverage;
  return {
    share: exercised / possible,
    measured: `${exercised} of the ${possible} things that its nodes can do`,
    remarks,
    files: [...files.keys()],
  };
}

/** A case that expects nothing yet covers nothing. */
function isTraceOfSubmission({ data, isInline, kind }: WrittenCase): boolean {
  const expected = valueUnder(data, "expect");
  return kind === "trace" && !isInline && !(Array.isArray(expected) && expected.length === 0);
}
