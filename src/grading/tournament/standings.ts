import { listSome, percent, plural } from "../../base/wording.ts";
import { botHash } from "../../game/bot.ts";
import { ENEMY } from "../../game/enemy-side.ts";
import { rate, type Rating } from "../../stats/ratings.ts";
import type { Entrant } from "./entrants.ts";
import type { Line, Opposition } from "./matches.ts";
import type { NameOf } from "./pseudonyms.ts";

export interface Standing extends Rating {
  /** All who entered this tree. */
  readonly entrants: readonly Entrant[];
  /** Its place among the lines, for a bot, or among the oppositions. */
  readonly index: number;
  readonly wins: number;
  readonly losses: number;
  readonly games: number;
}

export interface Standings {
  /** Best first. Where bots play levels, `enemies` has those, with no entrants. */
  readonly bots: readonly Standing[];
  readonly enemies: readonly Standing[];
}

/** Each side is rated on its own wins, so that a timeout is a loss to both. */
export function standingsOf(lines: readonly Line[], oppositions: readonly Opposition[], gamesEach: number): Standings {
  const byBot = lines.map(({ tallies }) => tallies);
  const byEnemy = oppositions.map((_, column) =>
    byBot.map((row) => ({ wins: row[column]!.losses, losses: row[column]!.wins })),
  );

  function ranked(
    table: readonly (readonly { wins: number; losses: number }[])[],
    groups: readonly (readonly Entrant[])[],
  ): Standing[] {
    const ratings = rate(
      table.map((row) => row.map(({ wins }) => wins)),
      gamesEach,
    );
    return (
      ratings
        .map((rating, index) => {
          const total = (what: "wins" | "losses"): number => table[index]!.reduce((sum, tally) => sum + tally[what], 0);
          return {
            ...rating,
            index,
            entrants: groups[index]!,
            wins: total("wins"),
            losses: total("losses"),
            games: gamesEach * table[index]!.length,
          };
        })
        // Among equals, the order of the download would give names away.
        .toSorted((a, b) => a.rank - b.rank || a.losses - b.losses || hashOf(a).localeCompare(hashOf(b), "en"))
    );
  }
  return {
    bots: ranked(
      byBot,
      lines.map(({ bots }) => bots),
    ),
    enemies: ranked(
      byEnemy,
      oppositions.map(({ enemies }) => enemies),
    ),
  };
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
  return [["rank", side, "could be", "rating", "95% interval", "wins", "losses", "neither"], ...rows];
}

/** One sentence on who won, which does not claim more than the games show. */
export function describeWinner(standings: readonly Standing[], side: string, nameOf: NameOf): string {
  const leaders = standings.filter(({ bestRank }) => bestRank === 1);
  const names = leaders.flatMap(({ entrants }) => entrants.map(nameOf).toSorted());
  if (names.length === 1) return `The best ${side} is ${names[0]}.`;
  return `${plural(names.length, side, side === ENEMY ? "enemies" : undefined)} tie for first place, within sampling error: ${listSome(names, 6)}.`;
}
