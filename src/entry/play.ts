// Loading and playing, for a program. In each, the game comes last, and is the shooter by default.
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { playEpisode, type Request as AnyRequest, type Result } from "../game/play.ts";
import { readBot } from "../game/read-bot.ts";
import { columnsOf } from "../game/row.ts";
import type { Level as ShooterLevel } from "../games/shooter/level.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import * as bots from "../load/load-bots.ts";
import * as levels from "../load/load-levels.ts";
import { builtBot } from "../sandbox/built-bot.ts";
import type { BotDefinition } from "../sandbox/guest/builder.ts";
import type { Child } from "../tree/builder.ts";

/** The shooter's. */
export const COLUMNS = columnsOf(shooter);

/** A file or a built-in name. Paths start from `base`. */
export function loadBot(reference: string, base = ".", game: Game = shooter): Promise<Bot> {
  return bots.loadBot(game, reference, base);
}

export function loadBots(references: readonly string[], base = ".", game: Game = shooter): Promise<Bot[]> {
  return bots.loadBots(game, references, base);
}

export function loadLevels<Own extends Level = ShooterLevel>(
  references: readonly string[],
  base = ".",
  game?: Game<Own>,
): Promise<Own[]> {
  return levels.loadLevels(game ?? shooter, references, base) as Promise<Own[]>;
}

export function parseBot(text: string, file = "bot.yaml", game: Game = shooter): Bot {
  return readBot(game, parseYaml(text, file));
}

/** A bot from a tree that was made with the builders. */
export function buildBot(built: BotDefinition | Child<never>, game: Game = shooter): Bot {
  return builtBot(game, built);
}

/** Plays one episode in this thread. Its bot may be a tree from the builders, which then plays `game`. */
export function play({
  bot,
  game,
  ...request
}: Omit<AnyRequest, "bot"> & { readonly bot: Bot | BotDefinition | Child<never>; readonly game?: Game }): Result {
  return playEpisode({ ...request, bot: "game" in bot ? bot : buildBot(bot, game) });
}

/** By default, of the shooter. */
export type Request<Own extends Level = ShooterLevel> = AnyRequest & { readonly level: Own };

/** "win", "timeout", "error", or the game's word for a loss, which in the shooter is "death". */
export type Outcome = string;
