import type { Matchup, Round } from "../game/matchup.ts";
import type { Row } from "../game/row.ts";
import { type EpisodeSet, roundsIn } from "./rubric/episode-sets.ts";
import type { Rubric } from "./rubric/rubric.ts";

/** Where grades rest on hidden episodes, this many public ones are played too, since only they can be shown. */
const PRACTICE_EPISODES = 20;

/** The episodes that each bot plays. Criteria that share an episode have it played once. */
export function planEpisodes({ criteria }: Rubric): Round[] {
  return distinctRounds(
    criteria
      .flatMap(({ episodes }) => episodes ?? [])
      .flatMap(({ graded, practice }) => {
        const matchups = practice.matchups.slice(0, PRACTICE_EPISODES);
        return [graded, { matchups, seeds: practice.seeds.slice(0, Math.ceil(PRACTICE_EPISODES / matchups.length)) }];
      }),
  );
}

/** The rounds of all these sets, each once. */
export function distinctRounds(sets: readonly Pick<EpisodeSet, "matchups" | "seeds">[]): Round[] {
  const seedsOf = new Map<Matchup, Set<number>>();
  for (const { matchups, seeds } of sets)
    for (const matchup of matchups) seedsOf.set(matchup, new Set([...(seedsOf.get(matchup) ?? []), ...seeds]));
  return [...seedsOf].flatMap(([matchup, seeds]) =>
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
