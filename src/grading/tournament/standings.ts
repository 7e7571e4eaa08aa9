import { listSome, percent, plural, pluralOf } from "../../base/wording.ts";
import { botHash } from "../../game/bot.ts";
import { hasSeveralSides } from "../../game/role.ts";
import { rate, type Rating } from "../../stats/ratings.ts";
import type { Entrant } from "./entrants.ts";
import { type CrossTable, gamesInEach, type Group, type MatchScore } from "./matches.ts";
import type { NameOf } from "./pseudonyms.ts";

export interface Standing extends Rating {
  /** All who entered this tree. */
  readonly entrants: readonly Entrant[];
  /** Its row or its column in the cross table. */
  readonly index: number;
  readonly wins: number;
  readonly losses: number;
  readonly games: number;
}

export interface Standings {
  /** Best first: the rows of the cross table, and its columns. Those are levels with no entrants, or in a round robin the rows again. */
  readonly bots: readonly Standing[];
  readonly enemies: readonly Standing[];
}

type WinsAndLosses = Pick<MatchScore, "wins" | "losses">;

/** Two roles are each rated on their own wins, so that a timeout is a loss to both. In a round robin it is half a win, as a draw is. */
export function standingsOf(table: CrossTable): Standings {
  const { columns, isRoundRobin, rows, seeds, tallies } = table;
  const games = gamesInEach(table);
  // A seed's episodes in several seats share their luck, so together they count as one game.
  const units = columns[0]!.matchups.length * seeds.count;

  function ranked(records: readonly (readonly WinsAndLosses[])[], groups: readonly Group[]): Standing[] {
    const scoreOf = (row: number, column: number): number =>
      isRoundRobin
        ? (games + records[row]![column]!.wins - records[column]![row]!.wins) / 2
        : records[row]![column]!.wins;
    const scores = records.map((line, row) => line.map((_, column) => (scoreOf(row, column) * units) / games));
    const standings = rate(scores, units, { isRoundRobin, sizes: groups.map(({ length }) => length || 1) }).map(
      (rating, index) => {
        const total = (what: keyof WinsAndLosses): number =>
          records[index]!.reduce((sum, tally) => sum + tally[what], 0);
        const played = games * (records[index]!.length - Number(isRoundRobin));
        return {
          ...rating,
          index,
          entrants: groups[index]!,
          wins: total("wins"),
          losses: total("losses"),
          games: played,
        };
      },
    );
    // Among equals, the order of the download would give names away.
    return standings.toSorted(
      (a, b) => a.rank - b.rank || a.losses - b.losses || hashOf(a).localeCompare(hashOf(b), "en"),
    );
  }

  const bots = ranked(tallies, rows);
  if (isRoundRobin) return { bots, enemies: bots };
  const byColumn = columns.map((_, column) =>
    tallies.map((line) => ({ wins: line[column]!.losses, losses: line[column]!.wins })),
  );
  return {
    bots,
    enemies: ranked(
      byColumn,
      columns.map(({ entrants }) => entrants),
    ),
  };
}

/** Each role that has entrants, by the word for its trees. */
export function sidesOf({ bots, enemies }: Standings): [string, readonly Standing[]][] {
  return [...new Set([bots, enemies])].flatMap((side) =>
    side[0]!.entrants
      .slice(0, 1)
      .map(({ bot }): [string, readonly Standing[]] => [
        hasSeveralSides(bot.game) ? bot.role.name : bot.role.noun,
        side,
      ]),
  );
}

function hashOf({ entrants: [first] }: Standing): string {
  return first ? botHash(first.bot) : "";
}

/** As in "2 to 5", or nothing if its rank is settled. */
function describeTie({ bestRank, worstRank }: Standing): string {
  return bestRank === worstRank ? "" : `${bestRank} to ${worstRank}`;
}

/** The header first. Those who entered one tree share its rank. */
export function standingCells(standings: readonly Standing[], side: string, nameOf: NameOf): string[][] {
  const rows = standings.flatMap((one) =>
    one.entrants
      .map(nameOf)
      .toSorted()
      .map((name) => [
        String(one.rank),
        name,
        describeTie(one),
        String(Math.round(one.rating)),
        `${Math.round(one.low)} to ${Math.round(one.high)}`,
        ...[one.wins, one.losses, one.games - one.wins - one.losses].map((count) => percent(count / one.games)),
      ]),
  );
  return [["rank", side, "rank range", "rating", "95% interval", "wins", "losses", "neither"], ...rows];
}

/** One sentence on who won, which does not claim more than the games show. */
export function describeWinner(standings: readonly Standing[], side: string, nameOf: NameOf): string {
  const leaders = standings.filter(({ bestRank }) => bestRank === 1);
  const names = leaders.flatMap(({ entrants }) => entrants.map(nameOf).toSorted());
  if (names.length === 1)
    return standings.length === 1 ? `The only ${side} is ${names[0]}.` : `The best ${side} is ${names[0]}.`;
  return `${plural(names.length, side, pluralOf(side))} tie for first place, within sampling error: ${listSome(names, 6)}.`;
}
