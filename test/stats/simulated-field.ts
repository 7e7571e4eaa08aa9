import { Random } from "../../src/base/random.ts";
import { MEAN_RATING, POINTS_PER_LOGIT, rate } from "../../src/stats/ratings.ts";

/**
 * Rates fields whose true strengths are known. `tied` players of each are exactly as strong as each other.
 * `extreme` is the share that win or lose nearly everything.
 */
export function recovery({ players, opponents, games, fields, tied = 0, extreme = 0 }) {
  const random = new Random(1);
  const sums = { squaredError: 0, inInterval: 0, inRanks: 0 };
  for (let field = 0; field < fields; field++) {
    const strengths = Array.from({ length: players }, (_, index) => (index < tied ? 0 : random.within(2.5)));
    for (let index = 0; index < extreme * players; index++)
      strengths[players - 1 - index] = random.pick([-12, -6, 6, 12]);
    const others = Array.from({ length: opponents }, () => random.within(2.5));
    const play = (lead) => Array.from({ length: games }).filter(() => random.next() < 1 / (1 + Math.exp(-lead))).length;
    const mean = strengths.reduce((sum, one) => sum + one) / players;
    rate(
      strengths.map((own) => others.map((other) => play(own - other))),
      games,
    ).forEach(({ bestRank, high, low, rating, worstRank }, index) => {
      const truth = MEAN_RATING + POINTS_PER_LOGIT * (strengths[index] - mean);
      const [better, worse] = [1, -1].map(
        (sign) => strengths.filter((other) => sign * (other - strengths[index]) > 0).length,
      );
      sums.squaredError += (rating - truth) ** 2;
      sums.inInterval += Number(low <= truth && truth <= high);
      sums.inRanks += Number(bestRank <= 1 + better && players - worse <= worstRank);
    });
  }
  const count = players * fields;
  return {
    error: Math.sqrt(sums.squaredError / count),
    inInterval: sums.inInterval / count,
    inRanks: sums.inRanks / count,
  };
}
