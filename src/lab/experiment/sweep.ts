import { formatSeeds, MAX_SEED, type SeedRange } from "../../base/seeds.ts";
import { percent } from "../../base/wording.ts";
import { rewardRange } from "../../game/role.ts";
import { type Challenge, type Comparison, proofOf } from "../compare/comparisons.ts";
import type { Goal, Pairing } from "../compare/pairing.ts";
import type { Standing } from "../summary.ts";
import type { Experiment } from "./load-experiment.ts";

/** Best first: by wins, then by reward. */
export function byRank(a: Standing, b: Standing): number {
  return b.winRate - a.winRate || b.reward - a.reward;
}

export function byReward(a: Standing, b: Standing): number {
  return b.reward - a.reward;
}

/** The best of many looks better than it is, so only seeds that played no part in choosing it can vouch for it. */
export function freshSeedsFor({ first, count }: SeedRange): SeedRange {
  return { first: first + 2 * count - 1 <= MAX_SEED ? first + count : first - count, count };
}

/** The winner is tested on the one measure that ranked it against the baseline, which is known before the fresh seeds are played. */
export function challengeOf(
  winner: Standing,
  baseline: Standing,
  pairing: Pairing,
  { measure, weights }: Pick<Experiment, "measure" | "weights">,
): Challenge {
  return {
    pairing,
    goals: [(measure as Goal | undefined) ?? (winner.winRate === baseline.winRate ? "reward" : "win")],
    rewardRange: rewardRange(weights),
  };
}

export function announce(
  { bot, winRate }: Standing,
  challenge: Challenge,
  comparisons: readonly Comparison[],
  seeds: SeedRange,
): string {
  const gain = challenge.goals[0] === "win" ? "wins more often" : "earns more reward";
  const where = challenge.pairing.byLevel.size > 1 ? ", over all the levels" : "";
  const confirm = proofOf(challenge, comparisons) ? "confirm" : "do not confirm";
  return `The sweep's best was ${bot}, at ${percent(winRate, 1)} wins. Fresh seeds (${formatSeeds(seeds)}) ${confirm} that it ${gain} than the baseline${where}:`;
}
