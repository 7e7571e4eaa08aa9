import { dirname } from "node:path";
import { listed, matchName, quote, unknownName } from "../../base/wording.ts";
import { loadEach, referredFrom } from "../../files/references.ts";
import { type Bot, expandBot, vocabularyOf, vocabularyOfRole } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { outcomesOf, scoreColumnsOf } from "../../game/row.ts";
import { withParams } from "../../game/with-params.ts";
import { readTree } from "../../language/read-tree.ts";
import { readWith } from "../../language/schema.ts";
import { isRecord, type Path, type Source } from "../../language/source.ts";
import { loadBot } from "../../load/load-bots.ts";
import { type GameChoice, gameFor } from "../../load/load-game.ts";
import { loadLevels } from "../../load/load-levels.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { isLeaf, type NodeDefinition } from "../../tree/definition.ts";
import { descendants, subtreeUse } from "../../tree/document.ts";
import { expand, type ExpandedNode } from "../../tree/expand.ts";
import { standIn } from "../../tree/stand-in.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import {
  openableRolesOf,
  playCaseSchema,
  type PlayFields,
  specSchema,
  traceCaseSchema,
  type TraceFields,
} from "./schema.ts";

interface Located {
  readonly game: Game;
  readonly source: Source;
  readonly path: Path;
}

interface Subject {
  readonly tree: ExpandedNode;
  readonly vocabulary: Vocabulary;
}

export type TraceCase = Located & Subject & Pick<TraceFields, "name" | "script" | "seed" | "ticks" | "expect">;
export type PlayCase = Located &
  Pick<PlayFields, "name" | "seeds" | "expect"> & { readonly bot: Bot; readonly levels: Level[] };
export type SpecCase = TraceCase | PlayCase;

export async function loadSpec(source: Source, choice: GameChoice): Promise<SpecCase[]> {
  refuseOtherKinds(source, "spec", choice.fallback);
  const game = await gameFor(source, choice);
  const { cases } = readWith(source, specSchema);
  source.check();
  return loadEach([...cases.entries()], async ([index, data]): Promise<SpecCase> => {
    const plays = isRecord(data) && Object.keys(data).some((key) => matchName(key, ["level", "levels", "seeds"]));
    const specCase = await (plays ? loadPlayCase : loadTraceCase)(
      { game, source: source.fork(), path: ["cases", index] },
      data,
    );
    specCase.source.check();
    return specCase;
  });
}

async function loadPlayCase({ game, source, path }: Located, data: unknown): Promise<PlayCase> {
  const { bot, level, params, ...rest } = readWith(source, playCaseSchema(game), data, path);
  const expectations = Object.entries(rest.expect).filter(([, bounds]) =>
    Object.values(bounds ?? {}).some((bound) => bound !== undefined),
  );
  if (expectations.length === 0)
    source.error(
      source.keyAt([...path, "expect"]),
      "this case expects nothing. Give an outcome, or bounds on a column.",
    );
  for (const [column, { is: _, ...limits } = {}] of expectations) {
    if (Object.keys(limits).length === 0 || matchName(column, [...scoreColumnsOf(game), "seed", "rules_version"]))
      continue;
    source.error(source.keyAt([...path, "expect", column]), `${column} is text, so it has no bounds. Give its value.`);
  }
  const outcome = rest.expect["outcome"]?.is;
  if (outcome !== undefined && !outcomesOf(game).some((known) => known === String(outcome).toLowerCase())) {
    source.error(
      source.valueAt([...path, "expect", "outcome"]),
      unknownName("outcome", String(outcome), outcomesOf(game)),
    );
  }
  const base = dirname(source.file);
  return {
    game,
    source,
    path,
    ...rest,
    bot: await referredFrom(source, [...path, "bot"], async () => withParams(await loadBot(game, bot, base), params)),
    levels: await referredFrom(source, [...path, "level"], () => loadLevels(game, level, base)),
  };
}

async function loadTraceCase(located: Located, data: unknown): Promise<TraceCase> {
  const { game, source, path } = located;
  const fields = readWith(source, traceCaseSchema(game), data, path);
  const subjects = ["tree", "bot", ...openableRolesOf(game)];
  const [key, ...others] = subjects.filter((one) => fields[one as "bot"] !== undefined);
  if (key === undefined || others.length > 0) {
    source.fail(source.valueAt(path), `a case needs exactly one of ${listed(subjects)}.`);
  }
  const subject = key === "tree" ? inlineSubject(located, fields) : await storedSubject(located, fields, key!);
  const { name, script, seed, ticks, expect } = fields;
  const scriptable = descendants(subject.tree).filter((node) => node.children.length === 0 || node.subtree);
  const names = [...new Set(scriptable.flatMap(({ label, type }) => [type, label ?? type]))];
  for (const key of Object.keys(script).filter((scripted) => !matchName(scripted, names))) {
    source.error(source.keyAt([...path, "script", key]), unknownName("leaf", key, names));
  }
  return { ...located, name, script, seed, ticks, expect, ...subject };
}

function inlineSubject({ game, source, path }: Located, fields: TraceFields): Subject {
  const known = vocabularyOf({ game });
  const vocabulary = known.with(
    Object.keys(fields.script).flatMap((name) => declareScripted(source, [...path, "script", name], known)),
  );
  const document = readTree(source, path, fields, vocabulary);
  const unknown = source.diagnostics.find(({ kind }) => kind === "unknown node");
  if (unknown) source.warn(unknown.at, 'a leaf that you made up needs its own name under "script".');
  source.check();
  const root = expand(document, vocabulary);
  return { vocabulary, tree: pickSubtree(source, path, fields, root) };
}

/** A scripted leaf accepts the options of any leaf that it hides, and needs none of them. */
function declareScripted(source: Source, path: Path, known: Vocabulary): NodeDefinition[] {
  const name = String(path.at(-1));
  const hidden = known.find(name);
  if (hidden && !isLeaf(hidden)) {
    source.error(source.keyAt(path), `${quote(name)} is a node type, so it cannot be scripted. Choose another name.`);
    return [];
  }
  if (coreVocabulary.find(name))
    source.warn(source.keyAt(path), `this script hides the built-in leaf ${hidden!.name}.`);
  const options = Object.entries(hidden?.options ?? {}).map(([key, option]) => [
    key,
    { ...option, default: option.default ?? false },
  ]);
  return [standIn(hidden?.name ?? name, { options: Object.fromEntries(options) as NodeDefinition["options"] })];
}

async function storedSubject({ game, source, path }: Located, fields: TraceFields, key: string): Promise<Subject> {
  const base = dirname(source.file);
  if (fields.params !== undefined || fields.subtrees !== undefined) {
    source.error(source.valueAt(path), "params and subtrees go with a tree. A file brings its own.");
  }
  const { tree, vocabulary } = await referredFrom(source, [...path, key], async (): Promise<Subject> => {
    const role = key === "bot" ? undefined : game.roles[key]!;
    if (role) return { tree: role.openTree!(fields[key as "bot"]!, base), vocabulary: vocabularyOfRole(role) };
    const bot = await loadBot(game, fields.bot!, base);
    // The subtree under test need not be in use yet.
    const type = matchName(fields.subtree ?? "", Object.keys(bot.subtrees));
    return {
      tree: expandBot(type ? { ...bot, tree: subtreeUse(type) } : bot),
      vocabulary: vocabularyOf(bot),
    };
  });
  return { vocabulary, tree: pickSubtree(source, path, fields, tree) };
}

function pickSubtree(source: Source, path: Path, { subtree }: TraceFields, root: ExpandedNode): ExpandedNode {
  if (subtree === undefined) return root;
  const uses = descendants(root).filter((node) => node.subtree);
  const use = uses.find(({ type }) => matchName(subtree, [type]));
  return (
    use ??
    source.fail(
      source.valueAt([...path, "subtree"]),
      unknownName("subtree", subtree, [...new Set(uses.map(({ type }) => type))]),
    )
  );
}
