import { digest } from "../../base/digest.ts";
import { WorkerError } from "../../base/errors.ts";
import { type SeedRange, seedsIn } from "../../base/seeds.ts";
import { botHash, expandBot } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import { enemyPlacesOf } from "../../game/enemy-side.ts";
import type { Request, Result } from "../../game/play.ts";
import { lossWordOf } from "../../game/row.ts";
import { labelWith } from "../../game/with-params.ts";
import type { Runner } from "../../run/runner.ts";
import { forReview } from "../open-work.ts";
import { defaultLimitSeconds } from "../time-limit.ts";
import type { Broken, Entrant } from "./entrants.ts";

/** What every bot meets: one enemy's tree in each level, or else one level as it is. */
export interface Opposition {
  /** All who entered that tree. */
  readonly enemies: readonly Entrant[];
  readonly levels: readonly Level[];
}

/** How one bot did against one opposition. Running out of time is a win for neither. */
export interface Tally {
  wins: number;
  losses: number;
  /** The first episode that ended in each of those ways. */
  readonly examples: Partial<Record<"wins" | "losses" | "neither", Pick<Request, "level" | "seed">>>;
}

export interface Line {
  /** All who entered that tree. */
  readonly bots: readonly Entrant[];
  readonly tallies: readonly Tally[];
}

/** A tree that many hand in plays once, and so weighs no more in the others' ratings than any other. */
export function byTree(entrants: readonly Entrant[]): Entrant[][] {
  const groups = new Map<string, Entrant[]>();
  for (const entrant of entrants)
    groups.set(botHash(entrant.bot), [...(groups.get(botHash(entrant.bot)) ?? []), entrant]);
  return [...groups.values()];
}

export function oppositionsOf(
  enemies: readonly Entrant[],
  levels: readonly Level[],
  place: string | undefined,
): Opposition[] {
  if (place === undefined) return levels.map((level) => ({ enemies: [], levels: [level] }));
  return byTree(enemies).map((group) => {
    const { bot, name } = group[0]!;
    const filled = levels.map((level) => ({
      ...enemyPlacesOf(bot.game).fill({ level, place }, expandBot(bot)),
      name: labelWith(level.name, { [place]: name }),
    }));
    return { enemies: group, levels: filled };
  });
}

/** Plays every match, and adds to `lines` and `broken` as each bot's results arrive. */
export async function* playMatches(
  bots: readonly Entrant[],
  oppositions: readonly Opposition[],
  seeds: SeedRange,
  runner: Runner,
  { broken, lines }: { readonly broken: Broken[]; readonly lines: Line[] },
): AsyncGenerator<Result> {
  function* requestsOf(entrant: Entrant): Generator<Request> {
    const bot = { ...entrant.bot, name: entrant.name };
    for (const {
      enemies: [enemy],
      levels,
    } of oppositions) {
      // With the same few seeds in every match, their luck would run through a whole rating.
      const seedFor = (seed: number): number =>
        enemy ? Number.parseInt(digest([botHash(bot), botHash(enemy.bot), seed]).slice(1, 9), 16) : seed;
      for (const level of levels) for (const seed of seedsIn(seeds)) yield { bot, level, seed: seedFor(seed) };
    }
  }

  const groups = byTree(bots);
  const games = oppositions[0]!.levels.length * seeds.count;
  const size = oppositions.length * games;
  const batches = groups.map(([entrant]) => ({
    size,
    requests: requestsOf(entrant!),
    account: { limitSeconds: defaultLimitSeconds(size), spentSeconds: 0 },
  }));
  let index = 0;
  for await (const results of runner.playEach(batches)) {
    const group = groups[index++]!;
    if (results instanceof WorkerError) {
      broken.push(...group.map(({ bot: _, ...who }) => ({ ...who, ...forReview(results) })));
      continue;
    }
    const tallies = oppositions.map((): Tally => ({ wins: 0, losses: 0, examples: {} }));
    for (const [place, { row }] of results.entries()) {
      const column = Math.floor(place / games);
      const ending = row.win ? "wins" : row.outcome === lossWordOf(group[0]!.bot.game) ? "losses" : "neither";
      if (ending !== "neither") tallies[column]![ending]++;
      const level = oppositions[column]!.levels.find(({ name }) => name === row.level)!;
      if (row.outcome !== "error") tallies[column]!.examples[ending] ??= { level, seed: row.seed };
    }
    lines.push({ bots: group, tallies });
    yield* results;
  }
}
