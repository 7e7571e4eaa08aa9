// Specs in a grade: the instructor's cases and rules, and the student's own.
import { posix } from "node:path";
import { stringify } from "yaml";
import { formatDiagnostic, InputError } from "../base/diagnostic.ts";
import { HarnessError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { matchName } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { playerSideOf } from "../game/enemy-side.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { faultsOf } from "../game/read-bot.ts";
import { coverageOf } from "../lab/spec/coverage.ts";
import { casesIn, loadCase, type SpecCase, type WrittenCase } from "../lab/spec/load-spec.ts";
import { Subjects } from "../lab/spec/load-subject.ts";
import { splitRepeat } from "../lab/spec/repeats.ts";
import { runCase, runTraceCase } from "../lab/spec/run-case.ts";
import { playCaseSchema, ruleCaseSchema, traceCaseSchema } from "../lab/spec/schema.ts";
import type { Verdict } from "../lab/spec/verdict.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import { readWith } from "../language/schema.ts";
import { isRecord, type Source, valueUnder } from "../language/source.ts";
import { isLevelName } from "../load/load-levels.ts";
import { subjectOf } from "../load/subject.ts";
import type { Runner } from "../run/runner.ts";
import { descendants } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import { type Entry, withZipsOpened } from "./input/entries.ts";
import { isSpec } from "./input/file-role.ts";
import type { Submission } from "./input/submission.ts";

const TREE_KEYS = ["bot", "enemy"];
const MAX_OWN_SPECS = 10;
/** The ticks of all of a student's cases, times the nodes of their tree. */
const MAX_OWN_WORK = 20_000_000;

export interface SpecResult {
  /** From 0 to 1. */
  readonly share: number;
  readonly summary: string;
  /** What the student may be told besides, unless the spec is hidden. */
  readonly remarks: readonly string[];
}

/** Whatever tree the cases name, or none, they are about the submission. */
function casesAbout(game: Game, source: Source): WrittenCase[] {
  return casesIn(playerSideOf(game), source.fork()).cases.map((written) =>
    written.isInline || !isRecord(written.data)
      ? written
      : { ...written, data: { ...without(written.data, TREE_KEYS), bot: "the submission" } },
  );
}

function without(data: object, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(data).filter(([key]) => !matchName(key, keys)));
}

/** Whether the names in it are right depends on each student's tree, so only its form is checked. */
export function checkInstructorsSpec(game: Game, source: Source): void {
  refuseOtherKinds(source, "spec", game);
  for (const { data, game: played, isInline, kind, path } of casesAbout(game, source)) {
    const refuse = (message: string): void => source.error(source.valueAt(path), message);
    if (isInline) refuse("this case has a tree of its own, so it says nothing of a submission. Remove it.");
    else if (kind === "rule") readWith(source, ruleCaseSchema(played), data, path);
    else if (kind === "trace") {
      if (readWith(source, traceCaseSchema(played), data, path).expect.length === 0)
        refuse("this case expects nothing yet.");
    } else if (
      game.playerSide ||
      !readWith(source, playCaseSchema(played), data, path).level.every(
        (name) => !/\.\D|:/.test(name.replace("..", "")) && isLevelName(played, name),
      )
    )
      refuse(
        "in a rubric's spec, only a bot plays whole games, and only on built-in levels. Use a criterion with a measure.",
      );
  }
  source.check();
}

/** The spec with no comments, about the tree in this file. */
export function printInstructorsSpec({ data }: Source, top: Readonly<Record<string, unknown>>): string {
  const plain = Object.entries(without(data as object, [...TREE_KEYS, "game"])).map(([key, value]) =>
    matchName(key, ["cases"]) ? [key, (value as object[]).map((one) => without(one, TREE_KEYS))] : [key, value],
  );
  return stringify({ ...top, ...Object.fromEntries(plain) }, { aliasDuplicateObjects: false });
}

/** A case that does not fit the tree, as when it names a subtree that is not there, has failed. */
export async function runInstructorsSpec(source: Source, bot: Bot, file: string, runner: Runner): Promise<SpecResult> {
  const subject = subjectOf(file, bot);
  const subjects = new Subjects({ ...subject, root: withoutLeafLabels(subject.root, subject.vocabulary) });
  const cases = casesAbout(bot.game, source);
  const remarks: string[] = [];
  for (const [index, written] of cases.entries()) {
    const specCase = await loadCase(written, subjects).catch(asFault);
    const name = nameOf(written) ?? `case ${index + 1}`;
    if (typeof specCase === "string") remarks.push(`Failed "${name}": ${specCase}`);
    else {
      const { failure, isUndecided } = await runCase(specCase, runner);
      if (isUndecided)
        throw new HarnessError("a rule could be neither proved nor broken, since the tree has too many states");
      if (failure) remarks.push(`Failed "${specCase.name}".`);
    }
  }
  const passed = cases.length - remarks.length;
  return { share: passed / cases.length, summary: `${passed} of ${cases.length} passed`, remarks };
}

/** A node that is merely labelled `Fire` must not pass for that leaf in a trace. */
function withoutLeafLabels(node: ExpandedNode, vocabulary: Vocabulary): ExpandedNode {
  const label = node.label !== undefined && vocabulary.find(node.label) ? undefined : node.label;
  return { ...node, label, children: node.children.map((child) => withoutLeafLabels(child, vocabulary)) };
}

function nameOf({ data }: WrittenCase): string | undefined {
  const [name] = ["name", "never", "can"].flatMap((key) => valueUnder(data, key) ?? []);
  return typeof name === "string" ? name : undefined;
}

function asFault(error: unknown): string {
  if (!(error instanceof InputError)) throw error;
  return error.diagnostics[0]!.message;
}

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

/** The handout's folder for those. */
export const GIVEN_SPECS = "given";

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
