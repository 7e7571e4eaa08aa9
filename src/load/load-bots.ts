import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isFolder, readText } from "../files/read-file.ts";
import {
  builtInFile,
  builtInFiles,
  type FileCatalog,
  findFile,
  findFiles,
  loadEach,
  splitLists,
  withUniqueNames,
} from "../files/references.ts";
import { type Bot, idleBot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { faultsOf, playable } from "../game/read-bot.ts";
import { type Role, rolesOf } from "../game/role.ts";
import { fileStem, formatOf, TREE_FILE, TREE_FORMATS } from "../language/formats.ts";
import { libraryPath } from "./library.ts";
import { openTreeAs } from "./open-tree.ts";

const IDLE = "idle";

export function botsOf({ game, name, noun }: Role): FileCatalog {
  return {
    what: noun,
    folder: libraryPath(game, game.library?.treeFolders?.[name] ?? `${noun}s`),
    pattern: TREE_FILE,
    skip: (file) => !TREE_FORMATS[formatOf(file)!].holdsTree(readText(file, Infinity)),
  };
}

export function builtInNamesOf(role: Role): string[] {
  return builtInFiles(botsOf(role)).map(fileStem);
}

/** The role of the built-in tree that a reference names. A file's has to be read from it. */
export function roleOfBuiltIn(game: Game, reference: string, base = "."): Role | undefined {
  const isFile = existsSync(resolve(base, reference)) && !isFolder(resolve(base, reference));
  return isFile ? undefined : rolesOf(game).find((role) => builtInFile(botsOf(role), reference));
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadBots(role: Role, references: readonly string[], base = "."): Promise<Bot[]> {
  const found = await loadEach(splitLists(references, base), (reference) =>
    isIdle(role, reference, base) ? IDLE : findFiles(botsOf(role), reference, base),
  );
  return withUniqueNames(await loadEach([...new Set(found.flat())], (file) => loadBot(role, file)));
}

export async function loadBot(role: Role, reference: string, base = "."): Promise<Bot> {
  if (isIdle(role, reference, base)) return idleBot(role);
  return playable((await openTreeAs(role, findFile(botsOf(role), reference, base))).bot);
}

/** A game may have a file of that name. */
export function isIdle(role: Role, reference: string, base: string): boolean {
  return reference === IDLE && faultsOf(() => findFile(botsOf(role), reference, base)).length > 0;
}
