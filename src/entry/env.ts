// The environment, for a program. The shooter is the default game.
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { type EnvSettings, GameEnv } from "../game/env.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { Seating } from "../load/seating.ts";

export interface EnvOptions extends EnvSettings {
  readonly game?: Game;
  /** One level, or a set of them. */
  readonly level?: Level;
  readonly levels?: readonly Level[];
  /** The learner's seat, or with `enemy` one of the level's. By default, each seat of the game's first role in turn. */
  readonly seat?: string;
  readonly enemy?: string;
  readonly role?: string;
  /** The trees for the other seats. */
  readonly against?: readonly Bot[];
}

export class Env extends GameEnv {
  constructor({
    against = [],
    enemy,
    seat = enemy,
    game = shooter,
    level,
    levels = level ? [level] : [],
    role,
    ...settings
  }: EnvOptions) {
    const seating = Seating.ofBots(game, seat, against, role);
    super(seating.role, seating.matchupsOn(levels), settings);
  }
}
