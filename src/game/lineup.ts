import { InputError } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import { listed, unknownName } from "../base/wording.ts";
import { type Bot, botHash, expandBot, idleBot } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import { levelHashOf } from "./level.ts";
import { isNpcSeat, roleInSeat, seatsOf } from "./role.ts";
import { labelWith } from "./with-params.ts";

// Who sits where, and what a row calls that.

/** A tree for each of the game's seats, and for any of the level's seats whose own tree it replaces. */
export type Lineup = Readonly<Record<string, Bot>>;

const copiesOf = memoize((_level: Level) => memoize((_bot: Bot) => new Map<string, Level>()));

/** The level with the line-up's trees in its own seats. */
export function levelWith(level: Level, lineup: Lineup): Level {
  let filled = level;
  for (const [seat, bot] of Object.entries(lineup)) {
    if (!isNpcSeat(bot.game, seat)) continue;
    const copies = copiesOf(filled)(bot);
    if (!copies.has(seat)) {
      const seats = bot.game.npcs?.seatsIn(level) ?? [];
      if (!seats.includes(seat))
        throw new InputError(unknownName("seat", seat, [...Object.keys(seatsOf(bot.game)), ...seats]), level.name);
      copies.set(seat, bot.game.npcs!.withTree(filled, seat, expandBot(bot)));
    }
    filled = copies.get(seat)!;
  }
  return filled;
}

/** A level's own tree may be the model solution, so it is taken out of handouts and pages. */
export function withEmptySeats(game: Game, level: Level, seats: readonly string[]): Level {
  return levelWith(level, Object.fromEntries(seats.map((seat) => [seat, idleBot(roleInSeat(game, seat))])));
}

/** What one seat meets: the level with its own seats as they are filled, and the trees in the game's other seats. */
export interface Opposition {
  /** As in `arena (gunner=mine) against champion`. */
  readonly name: string;
  /** Covers all that decides play, but for the tree in the seat. */
  readonly hash: string;
  readonly level: Level;
  readonly opponents: readonly Bot[];
}

/** The trees in the game's other seats. */
export function opponentsOf(game: Game, seat: string, lineup: Lineup): Bot[] {
  return Object.keys(seatsOf(game)).flatMap((other) => (other !== seat && lineup[other]) || []);
}

export function oppositionTo(game: Game, seat: string, written: Level, { [seat]: _, ...others }: Lineup): Opposition {
  const standIns = Object.keys(others).filter((other) => isNpcSeat(game, other));
  const opponents = opponentsOf(game, seat, others);
  const level = withEmptySeats(game, levelWith(written, others), isNpcSeat(game, seat) ? [seat] : []);
  const name = labelWith(written.name, Object.fromEntries(standIns.map((other) => [other, others[other]!.name])));
  if (opponents.length === 0) return { name, hash: levelHashOf(game, level), level, opponents };
  // Seats that are alike share a hash, and rows tell them apart by a column.
  const role = roleInSeat(game, seat);
  return {
    name: `${name} against ${botNames(opponents)}`,
    hash: digest([levelHashOf(game, level), role.hasSeatColumn ? role.name : seat, ...opponents.map(botHash)]),
    level,
    opponents,
  };
}

export function hasScripts(lineup: Lineup): boolean {
  return Object.values(lineup).some(({ nodes, script }) => script ?? nodes);
}

export function botNames(bots: readonly Bot[]): string {
  return listed([...new Set(bots.map(({ name }) => name))]);
}
