import type { Matchup, Round } from "../game/matchup.ts";
import type { Row } from "../game/row.ts";
import { roundsIn } from "./rubric/episode-sets.ts";
import type { Rubric } from "./rubric/rubric.ts";

/** Where grades rest on hidden episodes, this many public ones are played too, since only they can be shown. */
const PRACTICE_EPISODES = 20;

/** The episodes that each bot plays. Criteria that share an episode have it played once. */
export function planEpisodes({ criteria }: Rubric): Round[] {
  const plan = new Map<Matchup, Set<number>>();
  function add(matchup: Matchup, seeds: readonly number[]): void {
    plan.set(matchup, new Set([...(plan.get(matchup) ?? []), ...seeds]));
  }
  for (const { practice, graded } of criteria.flatMap(({ episodes }) => episodes ?? [])) {
    const shown = practice.matchups.slice(0, PRACTICE_EPISODES);
    for (const matchup of graded.matchups) add(matchup, graded.seeds);
    for (const matchup of shown) add(matchup, practice.seeds.slice(0, Math.ceil(PRACTICE_EPISODES / shown.length)));
  }
  return [...plan].flatMap(([matchup, seeds]) =>
    roundsIn({ matchups: [matchup], seeds: [...seeds].toSorted((a, b) => a - b) }),
  );
}

/** Finds the row of a round among these. */
export function rowFinder(rows: readonly Row[]): (round: Round) => Row | undefined {
  const byEpisode = new Map(rows.map((row) => [`${row.seed} ${row.seat ?? ""} ${row.level}`, row]));
  return ({ matchup: { hash, name }, seat, seed }) => {
    const row = byEpisode.get(`${seed} ${seat} ${name}`) ?? byEpisode.get(`${seed}  ${name}`);
    return row?.level_hash === hash ? row : undefined;
  };
}
