import type { Level } from "../game/contract.ts";
import type { Request } from "../game/play.ts";
import type { Rubric } from "./rubric/rubric.ts";

/** Where grades rest on hidden episodes, this many public ones are played too, since only they can be shown. */
const PRACTICE_EPISODES = 20;

export type Plan = readonly Pick<Request, "level" | "seed">[];

/** The episodes that each bot plays. Criteria that share an episode have it played once. */
export function planEpisodes({ criteria }: Rubric): Plan {
  const plan = new Map<Level, Set<number>>();
  function add(level: Level, seeds: readonly number[]): void {
    plan.set(level, new Set([...(plan.get(level) ?? []), ...seeds]));
  }
  for (const { practice, graded } of criteria.flatMap(({ episodes }) => episodes ?? [])) {
    const shown = practice.levels.slice(0, PRACTICE_EPISODES);
    for (const level of graded.levels) add(level, graded.seeds);
    for (const level of shown) add(level, practice.seeds.slice(0, Math.ceil(PRACTICE_EPISODES / shown.length)));
  }
  return [...plan].flatMap(([level, seeds]) => [...seeds].toSorted((a, b) => a - b).map((seed) => ({ level, seed })));
}
