// The instructor's cases and rules, in a grade.
import { stringify } from "yaml";
import { InputError } from "../base/diagnostic.ts";
import { HarnessError } from "../base/errors.ts";
import { matchName } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { playerSideOf } from "../game/enemy-side.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { casesIn, loadCase, type WrittenCase } from "../lab/spec/load-spec.ts";
import { Subjects } from "../lab/spec/load-subject.ts";
import { runOnTree, runPlayCase } from "../lab/spec/run-case.ts";
import { playCaseSchema, ruleCaseSchema, traceCaseSchema } from "../lab/spec/schema.ts";
import { readWith } from "../language/schema.ts";
import { isRecord, type Source, valueUnder } from "../language/source.ts";
import { isLevelName } from "../load/load-levels.ts";
import { subjectOf } from "../load/subject.ts";
import type { Runner } from "../run/runner.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Vocabulary } from "../tree/vocabulary.ts";
import type { TimeLimit } from "./time-limit.ts";

const TREE_KEYS = ["bot", "enemy"];

export interface SpecResult {
  /** From 0 to 1. */
  readonly share: number;
  readonly summary: string;
  /** What the student may be told besides, unless the spec is hidden. */
  readonly remarks: readonly string[];
}

/** Whatever tree the cases name, or none, they are about the submission. */
export function casesAbout(game: Game, source: Source): WrittenCase[] {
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
      !readWith(source, playCaseSchema(played), data, path).level.every((name) => isBuiltInLevel(played, name))
    )
      refuse(
        "in a rubric's spec, only a bot plays whole games, and only on built-in levels. Use a criterion with a measure.",
      );
  }
  source.check();
}

/** A level's name that has no file's extension, and picks no tiers of a file. */
function isBuiltInLevel(game: Game, name: string): boolean {
  return !/\.\D|:/.test(name.replace("..", "")) && isLevelName(game, name);
}

/** The spec with no comments, about the tree in this file. */
export function printInstructorsSpec({ data }: Source, top: Readonly<Record<string, unknown>>): string {
  const plain = Object.entries(without(data as object, [...TREE_KEYS, "game"])).map(([key, value]) =>
    matchName(key, ["cases"]) ? [key, (value as object[]).map((one) => without(one, TREE_KEYS))] : [key, value],
  );
  return stringify({ ...top, ...Object.fromEntries(plain) }, { aliasDuplicateObjects: false });
}

/** A case that does not fit the tree, as when it names a subtree that is not there, has failed. */
export async function runInstructorsSpec(
  source: Source,
  bot: Bot,
  file: string,
  runner: Runner,
  limit: TimeLimit,
): Promise<SpecResult> {
  const subject = subjectOf(file, bot);
  const subjects = new Subjects({ ...subject, root: withoutLeafLabels(subject.root, subject.vocabulary) });
  const cases = casesAbout(bot.game, source);
  const remarks: string[] = [];
  for (const [index, written] of cases.entries()) {
    const specCase = await loadCase(written, subjects).catch(asFault);
    const name = nameOf(written) ?? `case ${index + 1}`;
    if (typeof specCase === "string") remarks.push(`Failed "${name}": ${specCase}`);
    else {
      await limit.check();
      const { failure, isUndecided } =
        "levels" in specCase ? await runPlayCase(specCase, runner, limit) : limit.run(() => runOnTree(specCase));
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

export function asFault(error: unknown): string {
  if (!(error instanceof InputError)) throw error;
  return error.diagnostics[0]!.message;
}

/** The handout's folder for the instructor's specs. */
export const GIVEN_SPECS = "given";
