import { readBot } from "../formats/read-bot.ts";
import type { Source } from "../formats/source.ts";
import type { Bot } from "../game/bot.ts";
import { readYaml } from "./read-file.ts";
import { findFile, findFiles, loadEach, type Shelf, splitLists, withUniqueNames, YAML_FILE } from "./references.ts";

export const BOTS: Shelf = { what: "bot", folder: "bots", pattern: YAML_FILE };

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
  const source = readYaml(file);
  return { bot: readBot(source), source };
}
