import { digest } from "../../base/digest.ts";
import { GameError, WorkerError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import { memoize } from "../../base/memoize.ts";
import { type SeedRange, seedsIn } from "../../base/seeds.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import type { Lineup } from "../../game/lineup.ts";
import { countRounds, Matchup, requestFor, type Round } from "../../game/matchup.ts";
import type { Request, Result } from "../../game/play.ts";
import { type Role, seatsOf } from "../../game/role.ts";
import type { Row } from "../../game/row.ts";
import type { CpuAccount } from "../../run/batch-player.ts";
import type { Runner } from "../../run/runner.ts";
import { forReview } from "../open-work.ts";
import { defaultLimitSeconds } from "../time-limit.ts";
import type { Broken, Entrant } from "./entrants.ts";

/** All who entered one tree. It plays once, and so weighs no more in the others' ratings than any other. */
export type Group = readonly Entrant[];

/** What every row of the cross table meets: a tree in each level, or else one level as it is. */
export interface Column {
  /** Empty for a level. */
  readonly entrants: Group;
  readonly matchups: readonly Matchup[];
}

/** How a row's tree did against one column. */
export interface MatchScore {
  wins: number;
  losses: number;
  /** The first episode that ended in each way. */
  readonly examples: Partial<Record<"wins" | "losses" | "neither", Round>>;
}

export interface CrossTable {
  readonly rows: readonly Group[];
  readonly columns: readonly Column[];
  /** In a round robin the columns are the rows, and no tree meets itself. */
  readonly isRoundRobin: boolean;
  readonly tallies: readonly (readonly MatchScore[])[];
  readonly seeds: SeedRange;
}

export function byTree(entrants: readonly Entrant[]): Group[] {
  return [...groupBy(entrants, ({ bot }) => botHash(bot)).values()];
}

/** `usual` are the matchups with the game's own opponents. The rivals take these seats in them. */
export function columnsFor(
  usual: readonly Matchup[],
  rivals: readonly Entrant[],
  seatsIn: (level: Level) => readonly string[],
): Column[] {
  if (rivals.length === 0) return usual.map((matchup) => ({ entrants: [], matchups: [matchup] }));
  return byTree(rivals).map((entrants) => {
    const bot = botOfGroup(entrants);
    const seated = (level: Level): Lineup => Object.fromEntries(seatsIn(level).map((seat) => [seat, bot]));
    return {
      entrants,
      matchups: usual.map(
        ({ game, level, lineup, seats }) => new Matchup(game, level, seats, { ...lineup, ...seated(level) }),
      ),
    };
  });
}

const botOfGroup = memoize(([first]: Group): Bot => ({ ...first!.bot, name: first!.name }));

export function gamesInEach({ columns, seeds }: Pick<CrossTable, "columns" | "seeds">): number {
  return countRounds(columns[0]!.matchups) * seeds.count;
}

/** The cells whose episodes make one batch, and so fail together. */
type Cells = readonly (readonly [row: number, column: number])[];

/** Plays every match into the table's tallies. It adds to `failures` each batch that could not be finished. */
export async function* playMatches(
  table: CrossTable,
  runner: Runner,
  failures: Map<Cells, WorkerError>,
): AsyncGenerator<Result> {
  const { columns, isRoundRobin, rows, seeds, tallies } = table;
  const { role } = rows[0]![0]!.bot;
  // With two seats, one episode gives each of two trees its row.
  const isMutual = isRoundRobin && role.seats.length === 2;
  const cellsOf = (row: number): Cells =>
    [...columns.keys()].flatMap((column) =>
      isRoundRobin && (isMutual ? column <= row : column === row) ? [] : [[row, column] as const],
    );
  // A column that could be to blame for a failure has its batches to itself.
  const batchKeyOf = ([, column]: Cells[number]): number =>
    isRoundRobin || hasScript(columns[column]!.entrants) ? column : -1;
  const parts = [...rows.keys()].flatMap((row): Cells[] => [...groupBy(cellsOf(row), batchKeyOf).values()]);

  function roundsIn([row, column]: Cells[number]): Round[] {
    const { entrants, matchups } = columns[column]!;
    // With the same few seeds in every match, their luck would run through a whole rating.
    const hashes = [rows[row]!, entrants].flatMap(([first]) => (first ? botHash(first.bot) : []));
    if (isRoundRobin) hashes.sort();
    const seedFor = (seed: number): number =>
      entrants.length > 0 ? Number.parseInt(digest([...hashes, seed]).slice(1, 9), 16) : seed;
    return matchups.flatMap((matchup) => [...seedsIn(seeds)].flatMap((seed) => matchup.roundsOf(seedFor(seed))));
  }
  function* requestsOf(cells: Cells): Generator<Request> {
    for (const cell of cells)
      for (const round of roundsIn(cell)) {
        const others = isMutual ? role.seats.filter((seat) => seat !== round.seat) : [];
        yield { ...requestFor(botOfGroup(rows[cell[0]]!), round), measured: [round.seat, ...others] };
      }
  }

  const games = gamesInEach(table);
  const newAccount = (size: number): CpuAccount => ({ limitSeconds: defaultLimitSeconds(size), spentSeconds: 0 });
  const accountOf = memoize((group: Group) => newAccount((rows.includes(group) ? columns : rows).length * games));
  const batches = parts.map((cells) => {
    const [only, another] = suspectsIn(table, cells);
    return {
      size: cells.length * games,
      requests: requestsOf(cells),
      account: another === undefined ? accountOf(only!) : newAccount(games),
    };
  });

  let index = 0;
  for await (const results of runner.playEach(batches)) {
    const cells = parts[index++]!;
    // Only a tree's own code could have led the game astray. Otherwise no entrant must pay for the game's fault.
    if (results instanceof GameError && !suspectsIn(table, cells).some(hasScript)) throw results;
    if (results instanceof WorkerError) {
      failures.set(cells, results);
      continue;
    }
    for (const [place, cell] of cells.entries())
      for (const [game, round] of roundsIn(cell).entries()) {
        const { row, rows: both } = results[place * games + game]!;
        count(tallies[cell[0]]![cell[1]]!, row, role, round);
        if (both) count(tallies[cell[1]]![cell[0]]!, both[1]!, role);
      }
    yield* results;
  }
}

function count(tally: MatchScore, { outcome, win }: Row, role: Role, round?: Round): void {
  // An error in a bot's code forfeits to the game's other seats, but not to a level's.
  const isLoss = outcome === role.lossWord || (outcome === "error" && Object.keys(seatsOf(role.game)).length > 1);
  const ending = win ? "wins" : isLoss ? "losses" : "neither";
  if (ending !== "neither") tally[ending]++;
  if (round && outcome !== "error") tally.examples[ending] ??= round;
}

function hasScript([first]: Group): boolean {
  return first?.bot.script !== undefined;
}

function groupInColumn({ columns, isRoundRobin, rows }: CrossTable, column: number): Group {
  return isRoundRobin ? rows[column]! : columns[column]!.entrants;
}

/** Those who could be to blame if these cells fail. */
function suspectsIn(table: CrossTable, [cell]: Cells): Group[] {
  const pair = [table.rows[cell![0]]!, groupInColumn(table, cell![1])];
  return pair.some(hasScript) ? pair.filter(hasScript) : pair.slice(0, table.isRoundRobin ? 2 : 1);
}

/** The table without the trees whose matches failed. Where two could be to blame, it is the one with more failures. */
export function withoutFailures(
  table: CrossTable,
  failures: ReadonlyMap<Cells, WorkerError>,
): { table: CrossTable; broken: Broken[] } {
  const [dropped, broken] = [new Set<Group>(), [] as Broken[]];
  let left = Array.from(failures, ([cells, error]) => ({ suspects: suspectsIn(table, cells), error }));
  while (left.length > 0) {
    const mentions = groupBy(
      left.flatMap(({ suspects }) => suspects),
      (group) => group,
    );
    const [culprit] = [...mentions.values()].toSorted((a, b) => b.length - a.length)[0] as [Group];
    const { error } = left.find(({ suspects }) => suspects.includes(culprit))!;
    broken.push(...culprit.map(({ bot: _, ...who }) => ({ ...who, ...forReview(error) })));
    dropped.add(culprit);
    left = left.filter(({ suspects }) => !suspects.includes(culprit));
  }
  const keptRows = <Item>(items: readonly Item[]): Item[] => items.filter((_, row) => !dropped.has(table.rows[row]!));
  const keptColumns = <Item>(items: readonly Item[]): readonly Item[] =>
    items.filter((_, column) => !dropped.has(groupInColumn(table, column)));
  const kept = {
    rows: keptRows(table.rows),
    columns: keptColumns(table.columns),
    tallies: keptRows(table.tallies).map(keptColumns),
  };
  return { table: { ...table, ...kept }, broken };
}
