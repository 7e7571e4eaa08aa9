// The environment, for a program. The shooter is the default game.
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { duelOf, enemySideOf } from "../game/enemy-side.ts";
import { type EnvSettings, GameEnv } from "../game/env.ts";
import { shooter } from "../games/shooter/shooter.ts";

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
