// Loading and playing, for a program. In each, the game is the shooter by default, and a tree has the role that the commands would give it.
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import {
  fullRequest,
  playEpisode,
  type Request as LineupRequest,
  type Result,
  type SoloRequest,
} from "../game/play.ts";
import { readBot, roleNamedIn } from "../game/read-bot.ts";
import { roleOf } from "../game/role.ts";
import { columnsOf } from "../game/row.ts";
import type { Level as ShooterLevel } from "../games/shooter/level.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import * as bots from "../load/load-bots.ts";
import * as levels from "../load/load-levels.ts";
import { roleOfTrees } from "../load/seating.ts";
import { builtBot } from "../sandbox/built-bot.ts";
import type { BotDefinition } from "../sandbox/guest/builder.ts";
import type { Child } from "../tree/builder.ts";
import { need } from "./arguments.ts";

/** The shooter's. */
export const COLUMNS = columnsOf(roleOf(shooter));

/** A file or a built-in name. Paths start from `base`. */
export async function loadBot(reference: string, base = ".", game: Game = shooter, role?: string): Promise<Bot> {
  need(reference, "a path", "loadBot's file or name");
  need(game, "a game from loadGame", "loadBot's game");
  need(base, "a path", "loadBot's folder");
  return bots.loadBot(await roleOfTrees(game, [reference], role, base), reference, base);
}

export async function loadBots(
  references: readonly string[],
  base = ".",
  game: Game = shooter,
  role?: string,
): Promise<Bot[]> {
  need(references, "a list of paths or names", "loadBots's first argument");
  need(game, "a game from loadGame", "loadBots's game");
  need(base, "a path", "loadBots's folder");
  return bots.loadBots(await roleOfTrees(game, references, role, base), references, base);
}

export async function loadLevels<Own extends Level = ShooterLevel>(
  references: readonly string[],
  base = ".",
  game?: Game<Own>,
): Promise<Own[]> {
  need(references, "a list of paths or names", "loadLevels's first argument");
  need(base, "a path", "loadLevels's folder");
  return levels.loadLevels(game ?? shooter, references, base) as Promise<Own[]>;
}

export function parseBot(text: string, file = "bot.yaml", game: Game = shooter): Bot {
  need(text, "text", "parseBot's YAML");
  need(file, "a path", "parseBot's file name");
  const source = parseYaml(text, file);
  return readBot(roleNamedIn(source, game) ?? roleOf(game), source);
}

/** A bot from a tree that was made with the builders. */
export function buildBot(built: BotDefinition | Child<never>, game: Game = shooter, role?: string): Bot {
  need(built, "a tree", "buildBot's tree");
  return builtBot(roleOf(game, role), built);
}

type WithBuiltTree = Omit<SoloRequest, "bot"> & { readonly bot: Bot | BotDefinition | Child<never> };

/** Plays one episode in this thread. Its `bot` may be a tree from the builders, which then plays `game`. */
export function play(given: (LineupRequest | WithBuiltTree) & { readonly game?: Game }): Result {
  need(given, "an object", "play's request");
  const { game, ...request } = given;
  need(request.level, "a level from loadLevels", "play's level");
  if (!("lineup" in request)) need(request.bot, "a tree", "play's bot");
  if (!("bot" in request)) return playEpisode(fullRequest(request));
  const { bot } = request;
  return playEpisode(fullRequest({ ...request, bot: "game" in bot ? bot : buildBot(bot, game) }));
}

/** By default, of the shooter. */
export type Request<Own extends Level = ShooterLevel> = SoloRequest & { readonly level: Own };
export type { LineupRequest };

/** "win", "draw", "timeout", "error", or the game's word for a loss, which in the shooter is "death". */
export type Outcome = string;
