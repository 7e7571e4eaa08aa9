import { readText, readYaml } from "../files/read-file.ts";
import {
  type FileCatalog,
  findFile,
  findFiles,
  loadEach,
  splitLists,
  withUniqueNames,
  YAML_FILE,
} from "../files/references.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { readBot } from "../game/read-bot.ts";
import type { Source } from "../language/source.ts";
import { libraryPath } from "./library.ts";

export const SCRIPT_FILE = /(?<!\.d)\.m?[jt]s(\.txt)?$/i;

export function botsOf(game: Game): FileCatalog {
  return {
    what: "bot",
    folder: libraryPath(game, "bots"),
    pattern: new RegExp(`${YAML_FILE.source}|${SCRIPT_FILE.source}`, "i"),
    skip: (file) => SCRIPT_FILE.test(file) && !looksLikeBotScript(readText(file)),
  };
}

/** As opposed to a file that a bot imports. */
export function looksLikeBotScript(text: string): boolean {
  return /\bexport\s+default\b|\bas\s+default\b/.test(text) && /["']btlab["']/.test(text);
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadBots(game: Game, references: readonly string[], base = "."): Promise<Bot[]> {
  const files = await loadEach(splitLists(references, base), (reference) => findFiles(botsOf(game), reference, base));
  return withUniqueNames(await loadEach([...new Set(files.flat())], async (file) => (await openBot(game, file)).bot));
}

export async function loadBot(game: Game, reference: string, base = "."): Promise<Bot> {
  return (await openBot(game, findFile(botsOf(game), reference, base))).bot;
}

/** A bot with the source that holds its warnings. */
export async function openBot(game: Game, file: string): Promise<{ bot: Bot; source: Source }> {
  if (SCRIPT_FILE.test(file)) return (await import("../sandbox/open-script.ts")).openScriptFile(game, file);
  const source = readYaml(file);
  return { bot: readBot(game, source), source };
}
