import { dirname } from "node:path";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import type { Written } from "../../analysis/explore/xml/witness.ts";
import { type Diagnostic, InputError } from "../../base/diagnostic.ts";
import { matchName, notInTree, unknownName } from "../../base/wording.ts";
import { codeOf } from "../../cpp/program.ts";
import type { Writes } from "../../cpp/run.ts";
import { loadEach, referredFrom } from "../../files/references.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import type { Matchup } from "../../game/matchup.ts";
import { rolesOf } from "../../game/role.ts";
import { outcomesOf, scoreColumnsOf } from "../../game/row.ts";
import { withParams } from "../../game/with-params.ts";
import { readWith } from "../../language/schema.ts";
import { isRecord, type Source, valueUnder } from "../../language/source.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { Seating } from "../../load/seating.ts";
import type { Subject, TreeReference } from "../../load/subject.ts";
import { setupIn, type TreeSetup } from "../../load/tree-setup.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { type CaseSubject, type Located, Subjects } from "./load-subject.ts";
import { loadRuleCase, type RuleCase } from "./rule-case.ts";
import {
  byNumber,
  playCaseSchema,
  type PlayFields,
  setupFields,
  specSchema,
  traceCaseSchema,
  type TraceFields,
} from "./schema.ts";

export type TraceCase = Located &
  CaseSubject &
  Pick<
    TraceFields,
    "name" | "script" | "seed" | "draws" | "exact" | "ticks" | "expect" | "throws" | "beforeThrow" | "from" | "times"
  > &
  Written & { readonly blackboard: Writes };
export type PlayCase = Located &
  Pick<PlayFields, "name" | "seeds" | "expect"> & { readonly bot: Bot; readonly matchups: Matchup[] };
/** It names a subtree or a leaf that its tree lacks. */
export type UnfitCase = Located & { readonly name: string; readonly misfit: Diagnostic };
export type SpecCase = TraceCase | PlayCase | RuleCase | UnfitCase;
export type SpecOverrides = TreeSetup & { readonly bot?: TreeReference };

/** `bot` takes the place of every tree that the spec names, and the rest that of its own keys. */
export async function loadSpec(
  source: Source,
  choice: GameChoice,
  { bot, ...setup }: SpecOverrides = {},
): Promise<SpecCase[]> {
  refuseOtherKinds(source, "spec", choice.fallback);
  const game = await gameFor(source, choice);
  const subjects = new Subjects(bot, setupIn(setup), choice.isUntrusted);
  const { cases, namesTree } = casesIn(game, source);
  return loadEach(cases, (written) => loadCase(written, subjects)).catch((error: unknown) => {
    // Every case that takes a key from the top of the file would report the same fault in it.
    if (!(error instanceof InputError) || !namesTree) throw error;
    throw new InputError(
      [...new Map(error.diagnostics.toReversed().map((one) => [one.message, one])).values()].reverse(),
    );
  });
}

/** A case before its tree is opened, with the keys that it takes from the top of its file. */
export interface WrittenCase extends Located {
  readonly kind: keyof typeof LOADERS;
  /** Whether its tree is written in the case itself. */
  readonly isInline: boolean;
  readonly data: unknown;
}

const LOADERS = { rule: loadRuleCase, play: loadPlayCase, trace: loadTraceCase };

export function casesIn(game: Game, source: Source): { cases: WrittenCase[]; namesTree: boolean } {
  const { cases, description: _, game: __, exact, subtree, ...rest } = readWith(source, specSchema(game));
  const setup = Object.entries(setupIn(rest));
  const named = Object.fromEntries(Object.entries(rest).filter(([key]) => !(key in setupFields)));
  source.check();
  const nouns = rolesOf(game).map(({ noun }) => noun);
  const written = cases.map((data, index): WrittenCase => {
    const has = (...keys: string[]): boolean => isRecord(data) && Object.keys(data).some((key) => matchName(key, keys));
    const kind = has("never", "can")
      ? "rule"
      : has("levels", "seeds") || (has("level") && !has(...nouns.slice(1)))
        ? "play"
        : "trace";
    const inherited = {
      ...(!has("tree", "xml", ...nouns) && { ...named, ...(kind !== "play" && !has("subtree") && { subtree }) }),
      ...(kind !== "play" && Object.fromEntries(setup.filter(([key]) => !has(key)))),
      ...(kind === "trace" && !has("exact") && { exact }),
    };
    return {
      game,
      source,
      path: ["cases", index],
      kind,
      isInline: has("tree", "xml"),
      data: isRecord(data) ? { ...inherited, ...data } : data,
    };
  });
  return { cases: written, namesTree: Object.keys(rest).length > 0 };
}

/** A tree in a file may be unfinished, so a case that does not fit it fails, and the others still run. */
export async function loadCase(written: WrittenCase, subjects: Subjects): Promise<SpecCase> {
  const { data, game, isInline, kind, path, source } = written;
  try {
    const specCase = await LOADERS[kind]({ game, source: source.fork(), path }, data, subjects);
    specCase.source.check();
    return specCase;
  } catch (error) {
    const faults = error instanceof InputError ? error.diagnostics.filter(({ severity }) => severity === "error") : [];
    if (isInline || faults.length === 0 || faults.some((fault) => fault.kind !== "not in tree")) throw error;
    return { game, source: source.fork(), path, name: nameOfCase(written), misfit: faults[0]! };
  }
}

export function nameOfCase({ data, path }: WrittenCase): string {
  const [name] = ["name", "never", "can"].flatMap((key) => valueUnder(data, key) ?? []);
  return typeof name === "string" ? name : `case ${Number(path.at(-1)) + 1}`;
}

async function loadPlayCase({ game, source, path }: Located, data: unknown, subjects: Subjects): Promise<PlayCase> {
  const base = dirname(source.file);
  const listAt = (key: string): string[] | undefined =>
    valueUnder(data, key) === undefined ? undefined : [valueUnder(data, key)].flat().map(String);
  const options = {
    seat: listAt("seat"),
    against: listAt("against"),
    role: subjects.role?.name ?? listAt("role")?.[0],
  };
  const seating = await referredFrom(source, path, () =>
    Seating.of(game, [...(listAt("bot") ?? []), source.file], options, base),
  );
  const { role } = seating;
  const { bot, level, params, ...rest } = readWith(source, playCaseSchema(role), data, path);
  const expectations = Object.entries(rest.expect).filter(([, bounds]) =>
    Object.values(bounds ?? {}).some((bound) => bound !== undefined),
  );
  if (expectations.length === 0)
    source.error(
      source.keyAt([...path, "expect"]),
      "this case expects nothing. Give an outcome, or bounds on a column.",
    );
  for (const [column, { is: _, ...limits } = {}] of expectations) {
    if (Object.keys(limits).length === 0 || matchName(column, [...scoreColumnsOf(role), "seed", "rules_version"]))
      continue;
    source.error(source.keyAt([...path, "expect", column]), `${column} is text, so it has no bounds. Give its value.`);
  }
  const outcome = rest.expect["outcome"]?.is;
  if (outcome !== undefined && !outcomesOf(role).some((known) => known === String(outcome).toLowerCase())) {
    source.error(
      source.valueAt([...path, "expect", "outcome"]),
      unknownName("outcome", String(outcome), outcomesOf(role)),
    );
  }
  return {
    game,
    source,
    path,
    ...rest,
    bot: await referredFrom(source, [...path, "bot"], async () =>
      withParams(await subjects.botFor(role, bot, base), params),
    ),
    matchups: await referredFrom(source, [...path, "level"], async () =>
      seating.matchupsOn(await loadLevels(game, level, base)),
    ),
  };
}

async function loadTraceCase(located: Located, data: unknown, subjects: Subjects): Promise<TraceCase> {
  const { game, source, path } = located;
  const fields = readWith(source, traceCaseSchema(game), data, path);
  const about = await subjects.of(located, fields, Object.keys(fields.script));
  const { name, script, seed, draws, exact, ticks, expect, throws, beforeThrow, from, times } = fields;
  // An exact case is meant to be run again on a changed tree, where a leaf that has gone is a failure and not a typo.
  if (!exact) checkScriptedNames(located, "script", script, about.subject);
  const written = {
    inputs: byNumber(fields.inputs),
    outputs: new Map(Object.entries(fields.outputs ?? {}).map(([leaf, writes]) => [leaf, byNumber(writes)])),
    blackboard: byNumber(fields.blackboard),
  };
  if (!exact) checkScriptedNames(located, "outputs", fields.outputs ?? {}, about.subject);
  return {
    ...located,
    ...about,
    ...written,
    name,
    script,
    seed,
    draws,
    exact,
    ticks,
    expect,
    throws,
    beforeThrow,
    from,
    times,
  };
}

function checkScriptedNames(
  { source, path }: Located,
  field: string,
  script: object,
  { dialect, root, vocabulary }: Subject,
): void {
  const isScriptable = (node: ExpandedNode): boolean =>
    node.children.length === 0 || node.subtree === true || (dialect !== undefined && !codeOf(node, dialect));
  const nodes = descendants(root);
  const names = [...new Set(nodes.filter(isScriptable).flatMap((node) => [nameOf(node), node.label ?? nameOf(node)]))];
  const keys = new Set([...names, ...signaturesOf(root, vocabulary).values()].map(scriptKey));
  const isQuestion = (key: string): boolean =>
    dialect !== undefined && nodes.some((node) => key.startsWith(`${nameOf(node)} `));
  for (const key of Object.keys(script).filter((scripted) => !keys.has(scriptKey(scripted)) && !isQuestion(scripted)))
    source.error(source.keyAt([...path, field, key]), notInTree("leaf", key, names), "not in tree");
}
