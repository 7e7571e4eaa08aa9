import { type Diagnostic, InputError } from "../base/diagnostic.ts";
import { listSome, nearestName } from "../base/wording.ts";
import { isBuiltIn } from "../language/built-in.ts";
import { type DeclaredLeaf, readDeclaredLeaves } from "../language/declared-leaves.ts";
import { printTreeFile } from "../language/print-tree.ts";
import { readTreeFile } from "../language/read-tree-file.ts";
import { type Source, valueUnder } from "../language/source.ts";
import { Vocabulary } from "../tree/vocabulary.ts";
import { type Bot, type Script, vocabularyOf } from "./bot.ts";
import type { Game } from "./contract.ts";
import { keysOf, kindByKeys, refuseOtherKinds } from "./file-kind.ts";
import { describeWrongRole, type Role, roleOf } from "./role.ts";

/** A tree with the source that holds its warnings. */
export interface OpenedTree {
  readonly bot: Bot;
  readonly source: Source;
}

/** A bot that can be played. Throws an `InputError` with all of the file's faults. Warnings are left in the source. */
export function readBot(role: Role, source: Source, script?: Script): Bot {
  return playable(readAnyTree(role, source, { script }));
}

/** As `readBot`, but the tree may declare leaves that the game lacks. */
export function readAnyTree(
  role: Role,
  source: Source,
  { script, leaves = "if all match" }: { script?: Script; leaves?: LeafResolution } = {},
): Bot {
  const { game } = role;
  checkRole(source, role);
  const known = vocabularyOf({ role, script });
  const declared = readDeclaredLeaves(source, valueUnder(source.data, "leaves"), ["leaves"]);
  const asBot = (from: Source): Bot => ({
    ...readTreeFile(from, known, role.ignoredKeys),
    game,
    role,
    ...(script && { script }),
  });
  if (declared.length === 0) return asBot(source);

  const lacking = declared.filter(({ definition }) => {
    const own = known.find(definition.name);
    return !own || isBuiltIn(own) || own.kind !== definition.kind;
  });
  const whyUnplayable = lacking.length > 0 ? [lackOf(role, source, lacking)] : faultsOf(() => asBot(source.fork()));
  if (whyUnplayable.length === 0 && leaves === "if all match") return asBot(source);
  // The game's keys on the blackboard are left out, so that the tree may use those names.
  const vocabulary = new Vocabulary([...known.all, ...declared.map(({ definition }) => definition)]);
  return { ...readTreeFile(source, vocabulary), game, role, foreign: { vocabulary, whyUnplayable } };
}

/** The role that a file names with its `role` key, if it has one. */
export function roleNamedIn(source: Source, game: Game): Role | undefined {
  const name = valueUnder(source.data, "role") ?? undefined;
  let role: Role | undefined;
  const [fault] = name === undefined ? [] : faultsOf(() => (role = roleOf(game, String(name as string))));
  return fault ? source.fail(source.valueAt(["role"]), fault.message) : role;
}

function checkRole(source: Source, role: Role): void {
  // A file of a role's own kind, such as an enemy's, holds a tree too.
  if (kindByKeys(keysOf(source), role.game) !== "bot") refuseOtherKinds(source, role.noun, role.game);
  const named = roleNamedIn(source, role.game) ?? role;
  if (named !== role) source.error(source.valueAt(["role"]), describeWrongRole(named, role), "other file");
  source.check();
}

export function playable(bot: Bot): Bot {
  if (bot.foreign) throw new InputError(bot.foreign.whyUnplayable);
  return bot;
}

export function lackOf(role: Role, source: Source, leaves: readonly DeclaredLeaf[]): Diagnostic {
  const names = leaves.map(({ definition }) => definition.name.replace(/'$/, ""));
  const own = role.vocabulary.definitions.filter((one) => !isBuiltIn(one)).map(({ name }) => name);
  const nearest = names.length === 1 && nearestName(names[0]!, own);
  const hint = nearest && nearest !== names[0] ? ` Did you mean ${nearest}?` : "";
  const message = `this tree cannot be played, since ${role.game.name} lacks the ${names.length > 1 ? "leaves" : "leaf"} ${listSome(names, 30)}.${hint}`;
  return { severity: "error", message, file: source.file, at: leaves[0]!.at };
}

/** The errors that reading throws, if any. */
export function faultsOf(read: () => unknown): readonly Diagnostic[] {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.diagnostics;
  }
}

/** One file that loads as this bot. A script's params are those that it was written with. */
export function botFile(bot: Bot): { extension: string; text: string } {
  return bot.script ? { extension: ".js", text: bot.script.portable } : { extension: ".yaml", text: printBot(bot) };
}

export function printBot(bot: Bot): string {
  return printTreeFile(bot, vocabularyOf(bot), bot.role === roleOf(bot.game) ? undefined : bot.role.name);
}

/**
 * Whether the leaves that a file declares resolve to the game's leaves of the same names. A proof must not use the game's
 * facts for a leaf that only shares a name, so with `if marked` they resolve only in XML that btlab wrote from a bot.
 */
export type LeafResolution = "if all match" | "if marked" | "never";
