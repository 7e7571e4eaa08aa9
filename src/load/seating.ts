import { resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { groupBy } from "../base/group-by.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import { builtInFile, findFiles, loadEach, splitLists, withUniqueNames } from "../files/references.ts";
import { type Bot, idleBot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { type Lineup, withEmptySeats } from "../game/lineup.ts";
import { Matchup } from "../game/matchup.ts";
import { describeTreeOf, hasSeveralSides, isNpcSeat, type Role, roleInSeat, roleOf, seatsOf } from "../game/role.ts";
import { formatOf } from "../language/formats.ts";
import { type Path, type Source, valueUnder } from "../language/source.ts";
import { botsOf, isIdle, loadBot, loadBots, roleOfBuiltIn } from "./load-bots.ts";
import { builtInName, loadLevels } from "./load-levels.ts";
import { readInOwnRole } from "./open-tree.ts";

/** Who sits where, as a command's flags or a file's keys say it. */
export interface SeatOptions {
  /** `blue=theirs.yaml` puts that tree in that seat. With `blue` alone, the trees that are measured take it. */
  readonly seat?: readonly string[];
  /** Another name for `seat`. */
  readonly enemy?: readonly string[];
  /** The trees for the game's other seats. Each is met in turn. */
  readonly against?: readonly string[];
  /** The role of the trees that are measured, if no seat says it. */
  readonly role?: string;
}

/** The one place where those options are read. It turns levels into matchups. */
export class Seating {
  /** The role of the trees that are measured, and their files or names. */
  readonly role: Role;
  readonly references: readonly string[];
  /** Their seat, if one was named. Otherwise they take each free seat of their role in turn. */
  readonly seat: string | undefined;
  /** By seat, the trees that were given one. */
  readonly fixed: Lineup;
  readonly opponents: readonly Bot[];

  private constructor(
    role: Role,
    references: readonly string[],
    seat: string | undefined,
    fixed: Lineup,
    opponents: readonly Bot[],
  ) {
    this.role = role;
    this.references = references;
    this.seat = seat;
    this.fixed = fixed;
    this.opponents = opponents;
  }

  /** A tree that is given a seat is itself measured there if no other tree is named. */
  static async of(game: Game, named: readonly string[], options: SeatOptions, base = "."): Promise<Seating> {
    const entries = [...(options.seat ?? []), ...(options.enemy ?? [])].map((text) => entryOf(game, text));
    const measured = measuredEntry(entries, named, base);
    const role = measured ? roleInSeat(game, measured.seat) : await roleOfTrees(game, named, options.role, base);
    if (options.role !== undefined && roleOf(game, options.role) !== role)
      throw new InputError(`the seat ${quote(measured!.seat)} has the role ${role.name}, and not ${options.role}.`);
    const stray = named.find(
      (one) => ![undefined, role].includes(roleOfBuiltIn(game, one, base)) && !builtInFile(botsOf(role), one),
    );
    if (stray && measured)
      throw new InputError(
        `${stray} is ${describeTreeOf(roleOfBuiltIn(game, stray, base)!)}, so it cannot be ${measured.seat}. Opponents go after --against.`,
      );

    const given = entries.filter((entry) => entry !== measured);
    const fixed = Object.fromEntries(
      await loadEach(
        given,
        async ({ seat, tree }) => [seat, await loadBot(roleInSeat(game, seat), tree!, base)] as const,
      ),
    );
    const references = named.length === 0 && measured?.tree !== undefined ? [measured.tree] : named;
    const roles = new Seating(role, references, measured?.seat, fixed, []).#emptyRoles;
    if (roles.length === 0 && options.against)
      throw new InputError(
        `--against names the trees for the other seats, and none is free.${game.npcs ? " To measure a tree in one of the level's seats, name that seat with --enemy." : ""}`,
      );
    return new Seating(
      role,
      references,
      measured?.seat,
      fixed,
      await loadOpponents(roles, options.against ?? [], base),
    );
  }

  /** For trees that are already loaded. */
  static ofBots(game: Game, seat: string | undefined, against: readonly Bot[], roleName?: string): Seating {
    const own = seat === undefined ? undefined : entryOf(game, seat).seat;
    const role = own === undefined ? roleOf(game, roleName) : roleInSeat(game, own);
    const roles = new Seating(role, [], own, {}, []).#emptyRoles;
    const stray = against.find((bot) => !roles.includes(bot.role));
    if (stray) throw new InputError(`this is ${describeTreeOf(stray.role)}, and no seat is free for that.`, stray.name);
    const idle = roles.filter((empty) => against.every((bot) => bot.role !== empty)).map(idleBot);
    return new Seating(role, [], own, {}, [...against, ...idle]);
  }

  get #emptyRoles(): Role[] {
    return [...new Set(this.#emptySeats.map((seat) => roleInSeat(this.role.game, seat)))];
  }

  /** Those that the measured trees take in turn. */
  get seats(): readonly string[] {
    return this.seat === undefined ? this.role.seats.filter((seat) => !this.fixed[seat]) : [this.seat];
  }

  /** The game's seats that need an opponent, in one turn or another. */
  get #emptySeats(): string[] {
    const { fixed, role, seats } = this;
    return Object.keys(seatsOf(role.game)).filter((seat) => !fixed[seat] && (seats.length > 1 || seat !== seats[0]));
  }

  /** Of the levels that would be played by default, those that have one of the level's seats that are named. */
  async suitable(references: readonly string[]): Promise<readonly string[]> {
    const { game } = this.role;
    const named = this.seat !== undefined && isNpcSeat(game, this.seat) ? [this.seat] : Object.keys(this.fixed);
    const seats = named.filter((seat) => isNpcSeat(game, seat));
    if (seats.length === 0) return references;
    const suits = async (reference: string): Promise<boolean> =>
      (await loadLevels(game, [reference])).every((level) => seats.some((seat) => seatIn(game, level, seat)));
    for (const candidates of [references, [game.library?.arena ?? []].flat()]) {
      const verdicts = await loadEach(candidates, suits);
      if (verdicts.includes(true)) return candidates.filter((_, index) => verdicts[index]);
    }
    return references;
  }

  /** Each level with each choice of opponents. A tree for a level's seat stands in wherever there is one. */
  matchupsOn(levels: readonly Level[]): Matchup[] {
    const { game, name } = this.role;
    if (this.seats.length === 0)
      throw new InputError(
        game.npcs?.role === name
          ? `name the seat that this ${name} takes, with --enemy.`
          : `${game.name} has no free seat for the role ${name}.`,
      );
    for (const seat of Object.keys(this.fixed))
      if (!levels.some((level) => seatIn(game, level, seat))) throw unknownSeat(game, levels, seat);

    const roleIn = (seat: string): Role => roleInSeat(game, seat);
    const choices = [...groupBy(this.opponents, ({ role }) => role)].reduce<Lineup[]>(
      (lineups, [role, bots]) => {
        const seats = this.#emptySeats.filter((seat) => roleIn(seat) === role);
        return lineups.flatMap((lineup) =>
          bots.map((bot) => ({ ...lineup, ...Object.fromEntries(seats.map((seat) => [seat, bot])) })),
        );
      },
      [{}],
    );
    return levels.flatMap((written) => {
      const present = Object.entries(this.fixed).flatMap(([seat, bot]) => {
        const own = seatIn(game, written, seat);
        return own === undefined ? [] : [[own, bot] as const];
      });
      const seats = this.seats.map((seat) => (isNpcSeat(game, seat) ? npcSeatIn(game, written, seat) : seat));
      const secret = builtInName(written) ? [] : seats.filter((seat) => isNpcSeat(game, seat));
      const level = withEmptySeats(game, written, secret);
      return choices.map((lineup) => new Matchup(game, level, seats, { ...Object.fromEntries(present), ...lineup }));
    });
  }

  /** The options that give the same seating again, from the files that `pathOf` names. */
  toOptions(pathOf: (bot: Bot) => string): SeatOptions {
    const seat = [this.seat ?? [], Object.entries(this.fixed).map(([name, bot]) => `${name}=${pathOf(bot)}`)].flat();
    return {
      ...(seat.length > 0 && { seat }),
      ...(this.opponents.length > 0 && { against: this.opponents.map(pathOf) }),
      ...(this.role !== roleOf(this.role.game) && { role: this.role.name }),
    };
  }
}

/** The flags that choose the other trees of one matchup, and a seat in it. */
export function seatFlags({ game, lineup, seats }: Matchup, seat: string, pathOf: (bot: Bot) => string): string[] {
  const others = Object.entries(lineup).filter(([other]) => other !== seat);
  const flag = game.npcs ? "--enemy" : "--seat";
  const own = seats.length > 1 || seat !== Object.keys(seatsOf(game))[0] ? [flag, seat] : [];
  const isPlain = others.length === 1 && !isNpcSeat(game, others[0]![0]);
  return [
    ...own,
    ...others.flatMap(([other, bot]) => (isPlain ? ["--against", pathOf(bot)] : [flag, `${other}=${pathOf(bot)}`])),
  ];
}

/** The seat as the level spells it. It throws if the level has none of that name. */
export function npcSeatIn(game: Game, level: Level, seat: string): string {
  const found = seatIn(game, level, seat);
  if (found === undefined) throw unknownSeat(game, [level], seat);
  return found;
}

function seatIn(game: Game, level: Level, seat: string): string | undefined {
  return isNpcSeat(game, seat) ? matchName(seat, game.npcs?.seatsIn(level) ?? []) : seat;
}

function unknownSeat({ npcs }: Game, levels: readonly Level[], seat: string): InputError {
  const known = [...new Set(levels.flatMap((level) => npcs?.seatsIn(level) ?? []))];
  const where = listed(levels.slice(0, 3).map(({ name }) => name));
  return new InputError(`in ${where}, ${unknownName(npcs?.role ?? "seat", seat, known)} Or name a level that has it.`);
}

interface SeatEntry {
  readonly seat: string;
  readonly tree: string | undefined;
}

function entryOf(game: Game, text: string): SeatEntry {
  const [, seat, tree] = /^\s*([^=]*[^=\s])\s*(?:=\s*(\S.*))?$/s.exec(text) ?? [];
  if (seat === undefined || /[/\\]/.test(seat) || formatOf(seat))
    throw new InputError(`a seat is given by its name, or as SEAT=FILE, and not as ${quote(text)}.`);
  return { seat: matchName(seat, Object.keys(seatsOf(game))) ?? seat, tree };
}

function measuredEntry(entries: readonly SeatEntry[], named: readonly string[], base: string): SeatEntry | undefined {
  const twice = entries.find(({ seat }, index) => entries.slice(0, index).some((one) => matchName(seat, [one.seat])));
  if (twice) throw new InputError(`the seat ${quote(twice.seat)} is given twice.`);
  const isOnlyTree = ({ tree }: SeatEntry): boolean =>
    named.every((one) => resolve(base, one) === resolve(base, tree!));
  const open = entries.filter(({ tree }) => tree === undefined);
  const [measured, another] = open.length > 0 ? open : entries.filter(isOnlyTree).slice(0, named.length ? 1 : 2);
  if (another)
    throw new InputError(
      `only one seat is measured at a time, and this could be ${measured!.seat} or ${another.seat}. Name its file first, and give the other its own, as in ${another.seat}=FILE.`,
    );
  return measured;
}

/** Only where the game's own seats have several roles is there a choice, which the first tree then makes. */
export async function roleOfTrees(
  game: Game,
  named: readonly string[],
  given: string | undefined,
  base: string,
): Promise<Role> {
  if (given !== undefined || !hasSeveralSides(game)) return roleOf(game, given);
  // Every role has an idle tree.
  const first = splitLists(named, base).find((reference) => !isIdle(roleOf(game), reference, base));
  if (first === undefined) return roleOf(game);
  // Whatever is wrong with the file is reported when it is loaded.
  const open = async (): Promise<Role> =>
    (await readInOwnRole(game, findFiles(botsOf(roleOf(game)), first, base)[0]!)).role;
  return (
    roleOfBuiltIn(game, first, base) ??
    open().catch((error: unknown) => (error instanceof InputError ? roleOf(game) : Promise.reject(error)))
  );
}

/** A role that is given no opponent gets the best of the game's own, or else one that does nothing. */
async function loadOpponents(roles: readonly Role[], against: readonly string[], base: string): Promise<Bot[]> {
  const byRole = new Map(roles.map((role) => [role, [] as string[]]));
  for (const reference of splitLists(against, base)) {
    const role = roles.length > 1 ? await roleOfTrees(roles[0]!.game, [reference], undefined, base) : roles[0]!;
    (byRole.get(role) ?? byRole.get(roles[0]!)!).push(reference);
  }
  const loaded = await loadEach([...byRole], ([role, references]) =>
    loadBots(role, references.length > 0 ? references : defaultOpponents(role).slice(-1), base),
  );
  return withUniqueNames(loaded.flat());
}

/** From the weakest. */
export function defaultOpponents(role: Role): readonly string[] {
  return (role === roleOf(role.game) && role.game.library?.opponents) || ["idle"];
}

/** Where a file names its seats. */
export function seatPath({ data }: Source): Path {
  return [valueUnder(data, "seat") === undefined ? "enemy" : "seat"];
}
