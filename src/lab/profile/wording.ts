import { listed, percent } from "../../base/wording.ts";
import type { BotProfile, Score } from "./scores.ts";
import { OVERALL } from "./trials.ts";

const BOTS_ACROSS = 5;

/** As in "78 (71 to 84)". A score rounds to 0 or 100 only if it is exactly that. */
export function describeScore({ score, low, high }: Score): string {
  const whole = score > 0 && score < 100 ? Math.min(99, Math.max(1, Math.round(score))) : score;
  return `${whole} (${Math.floor(low)} to ${Math.ceil(high)})`;
}

/** A row for each skill and one for the whole, with a column for each bot. */
export function scoreCells(bots: readonly BotProfile[]): string[][] {
  return [
    ["skill", ...bots.map(({ bot }) => bot.name)],
    ...bots[0]!.skills.map(({ trial }, index) => [
      trial.name,
      ...bots.map(({ skills }) => describeScore(skills[index]!)),
    ]),
    [OVERALL, ...bots.map(({ overall }) => describeScore(overall))],
  ];
}

/** The bots in groups that fit side by side. */
export function sideBySide(bots: readonly BotProfile[]): BotProfile[][] {
  return Array.from({ length: Math.ceil(bots.length / BOTS_ACROSS) }, (_, group) =>
    bots.slice(group * BOTS_ACROSS, (group + 1) * BOTS_ACROSS),
  );
}

export function describeWeakest({ bot, skills, weakest }: BotProfile): string {
  if (!weakest) return `${bot.name} won every episode.`;
  const { skill, tier } = weakest;
  const tied = skills.filter(({ score }) => score === skill.score).map(({ trial }) => trial.name);
  const which =
    tied.length > 1
      ? `The weakest skills of ${bot.name} are ${listed(tied)}, which tie. It wins`
      : `The weakest skill of ${bot.name} is ${skill.trial.name}, and it wins`;
  const task = skill.trial.description && ` The task there: ${skill.trial.description}`;
  return `${which} ${percent(tier.winRate)} of ${tier.level.name}.${task}`;
}
