// The environment, for a program. The shooter is the default game.
import { writeWhole } from "../files/whole-file.ts";
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { duelOf, enemySideOf } from "../game/enemy-side.ts";
import { type EnvSettings, GameEnv } from "../game/env.ts";
import type { Row } from "../game/row.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { episodesCsv } from "../run/csv.ts";

export interface EnvOptions extends EnvSettings {
  readonly game?: Game;
  /** One level, or a set of them. */
  readonly level?: Level;
  readonly levels?: readonly Level[];
  /** Makes the learner the enemy in this place, which meets those bots. */
  readonly enemy?: string;
  readonly against?: readonly Bot[];
}

export class Env extends GameEnv {
  constructor({
    against = [],
    enemy: place,
    game = shooter,
    level,
    levels = level ? [level] : [],
    ...settings
  }: EnvOptions) {
    if (place === undefined) super(game, levels, settings);
    else
      super(
        enemySideOf(game),
        levels.flatMap((one) => against.map((bot) => duelOf(bot, { level: one, place }))),
        settings,
      );
  }
}

/** Writes an ordinary results file, and returns where it was saved. */
export function saveRows(rows: readonly Row[], path: string): string {
  return writeWhole(path, episodesCsv(rows));
}

/** Writes a page on which to watch the environment's latest episode, and returns where it was saved. */
export async function saveReplay(env: GameEnv, path: string): Promise<string> {
  const { filmPage } = await import("../studio/server/app-page.tsx");
  return writeWhole(path, filmPage(env.game, env.film()));
}
