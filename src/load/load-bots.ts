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
import { readBot } from "../game/read-bot.ts";
import type { Source } from "../language/source.ts";

export const SCRIPT_FILE = /(?<!\.d)\.m?[jt]s(\.txt)?$/i;

export const BOTS: FileCatalog = {
  what: "bot",
  folder: "bots",
  pattern: new RegExp(`${YAML_FILE.source}|${SCRIPT_FILE.source}`, "i"),
  skip: (file) => SCRIPT_FILE.test(file) && !looksLikeBotScript(readText(file)),
};

/** As opposed to a file that a bot imports. */
export function looksLikeBotScript(text: string): boolean {
  return /\bexport\s+default\b|\bas\s+default\b/.test(text) && /["']btlab["']/.test(text);
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadBots(references: readonly string[], base = "."): Promise<Bot[]> {
  const files = await loadEach(splitLists(references, base), (reference) => findFiles(BOTS, reference, base));
  return withUniqueNames(await loadEach([...new Set(files.flat())], async (file) => (await openBot(file)).bot));
}

export async function loadBot(reference: string, base = "."): Promise<Bot> {
  return (await openBot(findFile(BOTS, reference, base))).bot;
}

/** A bot with the source that holds its warnings. */
export async function openBot(file: string): Promise<{ bot: Bot; source: Source }> {
  if (SCRIPT_FILE.test(file)) return (await import("../sandbox/open-script.ts")).openScriptFile(file);
  const source = readYaml(file);
  return { bot: readBot(source), source };
}
