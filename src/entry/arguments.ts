// A program in JavaScript has no types to catch a wrong argument, so the library's functions check theirs.
import { InputError } from "../base/diagnostic.ts";
import { listSome, quote, unknownName } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { engineBot } from "../game/engine-bot.ts";
import { roleOf } from "../game/role.ts";
import { isRecord } from "../language/source.ts";
import { builtBot } from "../sandbox/built-bot.ts";
import type { BotDefinition } from "../sandbox/guest/builder.ts";
import { buildTree } from "../tree/build-tree.ts";
import { type Child, nodeOf } from "../tree/builder.ts";
import { Tree } from "../tree/tree.ts";
import { isOwn } from "../tree/tree-data.ts";

/** A loaded bot, or a tree from the builders of "btlab" or "btlab/tree". */
export type GivenTree = Bot | Tree<never> | Child<never> | BotDefinition;

const KINDS = {
  "a path": (value: unknown) => typeof value === "string" && value !== "",
  "a list of paths or names": (value: unknown) => Array.isArray(value) && value.every((one) => typeof one === "string"),
  "a list": Array.isArray,
  text: (value: unknown) => typeof value === "string",
  "an object": isRecord,
  "a game from loadGame": (value: unknown) => isRecord(value) && "roles" in value,
  "a bot from loadBot": (value: unknown) => isRecord(value) && "role" in value,
  "a level from loadLevels": (value: unknown) => isRecord(value) && "name" in value,
  "a tree": (value: unknown) =>
    typeof value === "function" ||
    value instanceof Tree ||
    (isRecord(value) && ("tree" in value || "children" in value)),
};

function describe(value: unknown): string {
  if (value instanceof Promise) return "a promise. Await it first";
  if (KINDS["a tree"](value)) return "a tree";
  if (Array.isArray(value)) return "a list";
  return isRecord(value) ? `an object with ${listSome(Object.keys(value), 4) || "no keys"}` : quote(value);
}

/** `what` is as in "check's file". */
export function need(value: unknown, kind: keyof typeof KINDS, what: string): void {
  if (KINDS[kind](value)) return;
  const given = describe(value);
  throw new InputError(
    value === undefined ? `${what} is missing. It must be ${kind}.` : `${what} must be ${kind}, not ${given}.`,
  );
}

const PROOF_OPTIONS = ["game", "runner", "dialect", "include", "nodes", "trusted", "actions", "tickSeconds"];

/** With `own`, it takes only those and the options of a proof, since one that was misspelt would change the verdict. */
export function checkOptions(call: string, options: unknown, own?: readonly string[]): void {
  if (KINDS["a tree"](options))
    throw new InputError(`${call}'s options must be an object such as { game }, not a tree.`);
  need(options, "an object", `${call}'s options`);
  for (const [key, value] of Object.entries(options as object)) {
    if (value === undefined) continue;
    const known = own && [...own, ...PROOF_OPTIONS];
    if (known && !known.includes(key)) throw new InputError(`${call}: ${unknownName("option", key, known)}`);
    if (key === "limit" && !(Number.isInteger(value) && value > 0))
      throw new InputError(`${call}'s limit must be a whole number from 1.`);
    if (key === "game") need(value, "a game from loadGame", `${call}'s game`);
    if (["out", "rubric", "gradebook", "nodes"].includes(key)) need(value, "a path", `${call}'s ${key}`);
    if (["levels", "seat", "against", "enemy", "enemies", "entries"].includes(key))
      need(value, "a list", `${call}'s ${key}`);
  }
}

export function botFrom(given: GivenTree, game: Game, what: string, name = "the tree"): Bot {
  need(given, "a tree", what);
  if ("role" in given) return given;
  try {
    if (given instanceof Tree) return engineBot(roleOf(game), given, name);
    const known = roleOf(game).vocabulary;
    const isForeign = (child: Child<never>): boolean => {
      const { children, definition, subtree } = nodeOf(child);
      const isUnknown = definition !== undefined && isOwn(definition) && known.find(definition.name) !== definition;
      return isUnknown || [subtree ?? [], children].flat().some(isForeign);
    };
    if ("tree" in given || !isForeign(given))
      return { ...builtBot(roleOf(game), given), ...(!("tree" in given) && { name }) };
    return engineBot(roleOf(game), buildTree(given), name);
  } catch (error) {
    throw error instanceof TypeError ? new InputError(`${what}: ${error.message}`) : error;
  }
}

export function referenceFrom(given: GivenTree | string, game: Game, what: string, name?: string): Bot | string {
  if (typeof given !== "string") return botFrom(given, game, what, name);
  need(given, "a path", what);
  return given;
}
