import { join } from "node:path";
import { bySeat, type Matchup, requestFor, type Round } from "../../game/matchup.ts";
import { playResumably } from "../../run/journal.ts";
import type { Runner } from "../../run/runner.ts";
import type { Candidate } from "./candidate.ts";

const STALL_SECONDS = 20;
const GOLDEN_RATIO = 1.618034;

/** Rounds that take the matchups and their seats in turn, starting at `firstLevel`, with seeds that count up. */
export function roundsOn(matchups: readonly Matchup[], count: number, firstSeed: number, firstLevel = 0): Round[] {
  const levels = bySeat(matchups);
  // Neighbours are often alike, as tiers are. Sorted by multiples of the golden ratio, any few in a row are a fair sample.
  const order = [...levels.keys()].toSorted((a, b) => ((a * GOLDEN_RATIO) % 1) - ((b * GOLDEN_RATIO) % 1));
  return Array.from({ length: count }, (_, index) => ({
    ...levels[order[(firstLevel + index) % levels.length]!]!,
    seed: firstSeed + index,
  }));
}

/**
 * Plays the search's batches, and keeps each in a journal. The search depends only on its seed and these results,
 * so running it again from the start over the journals is all that resuming takes.
 */
export class Judge {
  episodes = 0;
  readonly #runner: Runner;
  readonly #journals: string;
  #batches = 0;

  constructor(runner: Runner, journals: string) {
    this.#runner = runner;
    this.#journals = journals;
  }

  /** Adds a row for each round to each candidate. A final test lets stalled episodes run their full time. */
  async play(candidates: readonly Candidate[], rounds: readonly Round[], { isFinal = false } = {}): Promise<void> {
    // A chunk is then mostly one level, which is the larger part of a request.
    const requests = rounds.flatMap((round) =>
      candidates.map(({ bot }) => ({ ...requestFor(bot, round), stallSeconds: isFinal ? undefined : STALL_SECONDS })),
    );
    let index = 0;
    for await (const { row } of playResumably(
      this.#runner,
      { size: requests.length, requests },
      join(this.#journals, String(this.#batches++)),
    )) {
      candidates[index++ % candidates.length]!.rows.push(row);
    }
    this.episodes += requests.length;
  }
}
