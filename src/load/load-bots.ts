import { InputError } from "../base/diagnostic.ts";
import { readText, readYaml } from "../files/read-file.ts";
import {
  type FileCatalog,
  findFile,
  findFiles,
  loadEach,
  splitLists,
  withUniqueNames,
  XML_FILE,
  YAML_FILE,
} from "../files/references.ts";
import type { Bot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { otherSideOf, sideNameOf } from "../game/enemy-side.ts";
import { faultCountOf, type GamesLeaves, type OpenedTree, playable, readAnyTree } from "../game/read-bot.ts";
import { libraryPath } from "./library.ts";

export const SCRIPT_FILE = /(?<!\.d)\.m?[jt]s(\.txt)?$/i;

export function botsOf(game: Game): FileCatalog {
  const { playerSide } = game;
  return {
    what: sideNameOf(game),
    folder: playerSide
      ? libraryPath(playerSide, playerSide.library?.enemies?.folder ?? "enemies")
      : libraryPath(game, "bots"),
    pattern: new RegExp(`${YAML_FILE.source}|${SCRIPT_FILE.source}|${XML_FILE.source}`, "i"),
    skip: (file) =>
      SCRIPT_FILE.test(file)
        ? !looksLikeBotScript(readText(file))
        : XML_FILE.test(file) && !looksLikeXmlTree(readText(file, Infinity)),
  };
}

/** As opposed to a file that a bot imports. */
export function looksLikeBotScript(text: string): boolean {
  return /\bexport\s+default\b|\bas\s+default\b/.test(text) && /["']btlab["']/.test(text);
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadBots(game: Game, references: readonly string[], base = "."): Promise<Bot[]> {
  const files = await loadEach(splitLists(references, base), (reference) => findFiles(botsOf(game), reference, base));
  return withUniqueNames(await loadEach([...new Set(files.flat())], (file) => loadFile(game, file)));
}

export async function loadBot(game: Game, reference: string, base = "."): Promise<Bot> {
  return loadFile(game, findFile(botsOf(game), reference, base));
}

async function loadFile(game: Game, file: string): Promise<Bot> {
  const { bot } = await openForEitherSide(game, file);
  checkSide(game, bot, file);
  return playable(bot);
}

export function checkSide(game: Game, bot: Bot, file = bot.name): void {
  if (bot.game === game) return;
  throw new InputError(
    game.playerSide
      ? "this is a bot, but an enemy's tree is wanted here. The bots that an enemy meets go after --against."
      : "this is an enemy's tree, but a bot is wanted here. To measure it, name its place with --enemy.",
    file,
  );
}

/** As a bot's tree or an enemy's, whichever it has fewer faults as. */
export async function openForEitherSide(game: Game, file: string, games?: GamesLeaves): Promise<OpenedTree> {
  const other = otherSideOf(game);
  return openTree(game, file, games).catch((error: unknown) => {
    if (!(error instanceof InputError) || !other || SCRIPT_FILE.test(file)) throw error;
    return openTree(other, file, games).catch((second: unknown) => {
      throw second instanceof InputError && faultCountOf(second) < faultCountOf(error) ? second : error;
    });
  });
}

/** The tree may have leaves that the game lacks. */
async function openTree(game: Game, file: string, games?: GamesLeaves): Promise<OpenedTree> {
  if (SCRIPT_FILE.test(file)) return (await import("../sandbox/open-script.ts")).openScriptFile(game, file);
  if (XML_FILE.test(file)) {
    const { openXml, readXmlText } = await import("./xml-tree.ts");
    return openXml(game, file, readXmlText(file), undefined, games);
  }
  const source = readYaml(file);
  return { bot: readAnyTree(game, source, { games }), source };
}

/** As opposed to a report or a model that lies in the same folder. */
export function looksLikeXmlTree(text: string): boolean {
  return /<BehaviorTree[\s>]/.test(text);
}
