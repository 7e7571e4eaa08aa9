import type { SeedRange } from "../../base/seeds.ts";
import type { Bot } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import type { Row } from "../../game/row.ts";
import { clusteredWilson } from "../../stats/clustered-wilson.ts";
import { Moments } from "../../stats/moments.ts";
import type { Interval } from "../../stats/wilson.ts";
import type { Tier, Trial } from "./trials.ts";

/** From 0 to 100, with its 95% interval. */
export interface Score extends Interval {
  readonly score: number;
}

export interface TierResult extends Tier {
  readonly level: Level;
  readonly winRate: number;
  readonly firstLoss: Row | undefined;
}

export interface SkillScore extends Score {
  readonly trial: Trial;
  readonly tiers: readonly TierResult[];
  /** Its easiest tier that is lost. Missing if no episode was. */
  readonly lost?: TierResult;
}

export interface BotProfile {
  readonly bot: Bot;
  readonly skills: readonly SkillScore[];
  /** The mean of the skills' scores. */
  readonly overall: Score;
  /** The first of the lowest skills, with its easiest tier that is lost. Missing if no episode was lost. */
  readonly weakest?: { readonly skill: SkillScore; readonly tier: TierResult };
}

export interface Profile {
  readonly trials: readonly Trial[];
  readonly seeds: SeedRange;
  /** In the order in which the bots were given. */
  readonly bots: readonly BotProfile[];
  /** A line for each bot whose own code failed. */
  readonly errors: readonly string[];
}

/** Gathers one bot's rows, which come in the order of the trials, their tiers and the seeds. */
export class Scorer {
  readonly #bot: Bot;
  readonly #trials: readonly Trial[];
  readonly #seeds: SeedRange;
  readonly #byLevel = new Map<string, { readonly wins: number[]; firstLoss?: Row }>();

  constructor(bot: Bot, trials: readonly Trial[], seeds: SeedRange) {
    this.#bot = bot;
    this.#trials = trials;
    this.#seeds = seeds;
  }

  add(row: Row): void {
    if (!this.#byLevel.has(row.level)) this.#byLevel.set(row.level, { wins: [] });
    const results = this.#byLevel.get(row.level)!;
    const [{ seats }, place] = [this.#trials[0]!.tiers[0]!.matchup, row.seed - this.#seeds.first];
    results.wins[place] = (results.wins[place] ?? 0) + row.win / seats.length;
    if (!row.win) results.firstLoss ??= row;
  }

  get profile(): BotProfile {
    const { count } = this.#seeds;
    const bySeed = this.#trials.map(({ tiers }) =>
      meansBySeed(tiers.map(({ matchup }) => this.#byLevel.get(matchup.name)!.wins)),
    );
    const skills = this.#trials.map((trial, index) => {
      const tiers = trial.tiers.map((tier) => {
        const { firstLoss, wins } = this.#byLevel.get(tier.matchup.name)!;
        return { ...tier, level: tier.matchup.level, winRate: Moments.of(wins).mean, firstLoss };
      });
      // A tier that is nearly always won shows bad luck, and not a lack of skill.
      const lost = tiers.find(({ winRate }) => winRate <= 0.5) ?? tiers.find(({ firstLoss }) => firstLoss);
      return { ...scoreOf(bySeed[index]!, trial.tiers.length * count), trial, tiers, lost };
    });
    const skill = skills.toSorted((a, b) => a.score - b.score)[0]!;
    return {
      bot: this.#bot,
      skills,
      overall: scoreOf(meansBySeed(bySeed), this.#byLevel.size * count),
      weakest: skill.lost && { skill, tier: skill.lost },
    };
  }
}

function meansBySeed(lists: readonly (readonly number[])[]): number[] {
  return lists[0]!.map((_, seed) => Moments.of(lists.map((list) => list[seed]!)).mean);
}

/** One seed brings much the same luck to every tier, so the seed is the cluster. */
export function scoreOf(winRatesBySeed: readonly number[], episodes: number): Score {
  const rates = Moments.of(winRatesBySeed);
  // Without the rounding, equal scores could differ in their last bit, and the weakest skill would be a matter of chance.
  const rate = Number(rates.mean.toPrecision(12));
  const { low, high } = clusteredWilson(rates, rate, episodes);
  return { score: 100 * rate, low: 100 * low, high: 100 * high };
}
