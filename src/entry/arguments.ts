// A program in JavaScript has no types to catch a wrong argument, so the library's functions check theirs.
import { InputError } from "../base/diagnostic.ts";
import { quote } from "../base/wording.ts";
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

/** `what` is as in "check's file". */
export function need(value: unknown, kind: keyof typeof KINDS, what: string): void {
  if (KINDS[kind](value)) return;
  const given =
    value instanceof Promise
      ? "a promise. Await it first"
      : Object(value) === value
        ? "what it was given"
        : quote(value);
  throw new InputError(
    value === undefined ? `${what} is missing. It must be ${kind}.` : `${what} must be ${kind}, not ${given}.`,
  );
}

/** The options that the library's functions share. */
export function checkOptions(call: string, options: unknown): void {
  need(options, "an object", `${call}'s options`);
  for (const [key, value] of Object.entries(options as object)) {
    if (value === undefined) continue;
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
