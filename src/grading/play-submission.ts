import { memoize } from "../base/memoize.ts";
import { type Bot, botHash } from "../game/bot.ts";
import { countRounds, requestFor, type Round } from "../game/matchup.ts";
import type { Row } from "../game/row.ts";
import type { Runner } from "../run/runner.ts";
import { type Doubt, doubtsOf, marginOf } from "./margin.ts";
import { type Mark, markOf } from "./marks.ts";
import { distinctRounds, rowFinder } from "./plan.ts";
import { type EpisodeSet, roundsIn } from "./rubric/episode-sets.ts";
import type { Rubric } from "./rubric/rubric.ts";
import type { TimeLimit } from "./time-limit.ts";

// Plays one tree's episodes for a rubric: those that everyone plays, and then more until its total is precise enough.

/** How much a criterion's seeds grow at a time. */
const GROWTH = 1.3;

export interface Played {
  /** For the criteria that rest on episodes. */
  readonly marks: readonly Mark[];
  /** Every episode, starting with the rubric's plan, and those of them that the student may see. */
  readonly rows: readonly Row[];
  readonly publicRows: readonly Row[];
  /** How many of them had to be played. */
  readonly played: number;
}

export interface Playing {
  readonly bot: Bot;
  /** For the criteria that need no episodes. */
  readonly marks: readonly Mark[];
  /** From an earlier run. They save work, and have no say in which episodes count. */
  readonly stored: readonly Row[];
  readonly limit: TimeLimit;
}

export async function playSubmission(
  { bot, limit, marks: otherMarks, stored }: Playing,
  { criteria }: Rubric,
  plan: readonly Round[],
  precision: number | undefined,
  runner: Runner,
): Promise<Played> {
  // An error's row has a line number, which may have moved.
  const findStored = rowFinder(
    stored.filter(({ bot_hash, outcome }) => bot_hash === botHash(bot) && outcome !== "error"),
  );
  const rows: Row[] = [];
  let played = 0;
  for (let rounds = plan; ;) {
    const missing = rounds.filter((round) => !findStored(round));
    const requests = missing.map((round) => requestFor(bot, round));
    const fresh: Row[] = [];
    for await (const { row } of runner.play({ size: requests.length, requests, account: limit })) fresh.push(row);
    played += fresh.length;
    fresh.reverse();
    for (const round of rounds) rows.push(findStored(round) ?? fresh.pop()!);

    const findRow = rowFinder(rows);
    const extraCountOf = memoize(({ matchups, moreSeeds }: EpisodeSet): number => {
      const isPlayed = (seed: number): boolean => roundsIn({ matchups, seeds: [seed] }).every(findRow);
      const count = precision === undefined ? 0 : moreSeeds().findIndex((seed) => !isPlayed(seed));
      return count < 0 ? moreSeeds().length : count;
    });
    // A criterion also counts what was played for another's sake, as far as that follows on from its own seeds.
    const rowsOf = (set: EpisodeSet): Row[] => {
      const seeds = extraCountOf(set) > 0 ? [...set.seeds, ...set.moreSeeds().slice(0, extraCountOf(set))] : set.seeds;
      return roundsIn({ matchups: set.matchups, seeds }).flatMap((round) => findRow(round) ?? []);
    };
    const marks = criteria.flatMap((one) => (one.markEpisodes ? markOf(one, one.markEpisodes(rowsOf)) : []));
    const all = criteria.flatMap((one) => [...otherMarks, ...marks].find(({ criterion }) => criterion === one) ?? []);

    const wanted = precision === undefined ? [] : nextRounds(doubtsOf(all, criteria), precision, extraCountOf);
    rounds = wanted.filter((round) => !findRow(round));
    if (rounds.length === 0) {
      const publicRows = new Set(criteria.flatMap(({ episodes }) => (episodes ? rowsOf(episodes.practice) : [])));
      return { marks, rows, publicRows: [...publicRows], played };
    }
    limit.allowFor(rounds.length);
  }
}

/** More seeds for the criteria on which an episode does most to settle the total. None, if it is settled. */
function nextRounds(doubts: readonly Doubt[], precision: number, extraCountOf: (set: EpisodeSet) => number): Round[] {
  const setOf = ({ criterion }: Doubt): EpisodeSet => criterion.episodes!.graded;
  const open = doubts.filter((doubt) => extraCountOf(setOf(doubt)) < setOf(doubt).moreSeeds().length);
  // What is still in doubt at the cap must not drive every other criterion there too.
  if (marginOf(doubts) <= precision || marginOf(open) <= precision / 2) return [];
  const seedCountOf = (set: EpisodeSet): number => set.seeds.length + extraCountOf(set);
  const worthOf = (doubt: Doubt): number =>
    doubt.points ** 2 / (seedCountOf(setOf(doubt)) * countRounds(setOf(doubt).matchups));
  const best = Math.max(...open.map(worthOf));
  return distinctRounds(
    open
      .filter((doubt) => worthOf(doubt) >= best / 2)
      .map(setOf)
      .map((set) => ({
        matchups: set.matchups,
        seeds: set.moreSeeds().slice(extraCountOf(set), Math.ceil(seedCountOf(set) * GROWTH) - set.seeds.length),
      })),
  );
}
