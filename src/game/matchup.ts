import { mapValues } from "../base/map-values.ts";
import { type Bot, type BotData, botFromData, botToData } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import { type Lineup, type Opposition, oppositionTo } from "./lineup.ts";
import type { Request } from "./play.ts";
import { roleOf } from "./role.ts";
import type { Row } from "./row.ts";

/** An episode that waits only for the tree to be measured. */
export interface Round {
  readonly matchup: Matchup;
  readonly seat: string;
  readonly seed: number;
}

export interface MatchupData extends Pick<Matchup, "level" | "seats"> {
  readonly lineup: Readonly<Record<string, BotData>>;
}

/** A level and the opponents in it, on which trees are measured. It is what the `level` column of their rows names. */
export class Matchup {
  readonly game: Game;
  readonly level: Level;
  /** The measured tree takes each of them in turn, on every seed. */
  readonly seats: readonly string[];
  /** Who has each seat when the measured tree does not. */
  readonly lineup: Lineup;
  #opposition: Opposition | undefined;

  constructor(game: Game, level: Level, seats = roleOf(game).seats, lineup: Lineup = {}) {
    this.game = game;
    this.level = level;
    this.seats = seats;
    this.lineup = lineup;
  }

  static fromData(game: Game, { level, lineup, seats }: MatchupData): Matchup {
    return new Matchup(
      game,
      level,
      seats,
      mapValues(lineup, (data) => botFromData(game, data)),
    );
  }

  toData(): MatchupData {
    return { level: this.level, seats: this.seats, lineup: mapValues(this.lineup, botToData) };
  }

  get opposition(): Opposition {
    return (this.#opposition ??= oppositionTo(this.game, this.seats[0]!, this.level, this.lineup));
  }

  get name(): string {
    return Object.keys(this.lineup).length === 0 ? this.level.name : this.opposition.name;
  }

  get hash(): string {
    return this.opposition.hash;
  }

  /** All of it that can show in a row, if that is more than its hash covers. */
  get fingerprint(): readonly unknown[] | undefined {
    const { level, opponents } = this.opposition;
    return opponents.length === 0 ? this.game.levelFingerprint?.(level) : undefined;
  }

  roundsOf(seed: number): Round[] {
    return this.seats.map((seat) => ({ matchup: this, seat, seed }));
  }
}

export function requestFor(bot: Bot, { matchup: { level, lineup }, seat, seed }: Round): Request {
  return { level, seed, lineup: { ...lineup, [seat]: bot }, measured: [seat] };
}

/** The round that a row of this matchup came from. */
export function roundOf(matchup: Matchup, { seat, seed }: Pick<Row, "seat" | "seed">): Round {
  return { matchup, seat: seat ?? matchup.seats[0]!, seed };
}

/** How many episodes one tree plays on one seed of them all. */
export function countRounds(matchups: readonly Matchup[]): number {
  return matchups.reduce((sum, { seats }) => sum + seats.length, 0);
}

/** Each seat of each matchup. */
export function bySeat(matchups: readonly Matchup[]): Omit<Round, "seed">[] {
  return matchups.flatMap((matchup) => matchup.seats.map((seat) => ({ matchup, seat })));
}

/** As in `field against rusher`, or with several seats, `field against rusher as red`. */
export function nameWithSeat({ matchup: { name, seats }, seat }: Omit<Round, "seed">): string {
  return seats.length > 1 ? `${name} as ${seat}` : name;
}
