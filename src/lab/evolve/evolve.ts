import { InputError } from "../../base/diagnostic.ts";
import { Random } from "../../base/random.ts";
import { type Bot, botHash, vocabularyOf } from "../../game/bot.ts";
import { countRounds, type Matchup } from "../../game/matchup.ts";
import type { Runner } from "../../run/runner.ts";
import { Moments } from "../../stats/moments.ts";
import { compareMeans } from "../../stats/paired.ts";
import { ALPHA, type Comparison } from "../compare/comparisons.ts";
import type { Pairing } from "../compare/pairing.ts";
import { wholeScope } from "../compare/scopes.ts";
import { byWins, Candidate, fittestFirst, frontOf } from "./candidate.ts";
import { type FinalTest, judgeFinalTest, pairForFinalTest } from "./final-test.ts";
import type { Fitness } from "./fitness.ts";
import { tidied } from "./genome.ts";
import { Judge, roundsOn } from "./judge.ts";
import type { Material } from "./leaves.ts";
import { Parts } from "./parts.ts";
import { prune } from "./prune.ts";
import { episodesAGeneration, type Generation, search } from "./search.ts";

/** Training, selection and the final test each have their own seeds, and none has the low ones that people use. */
const FIRST_SEEDS = { training: 1_000_000_000, selection: 2_000_000_000, test: 3_000_000_000 };
const TEST_ROUNDS = 400;
/** Shares of the budget. What is left goes to pruning. */
const SEARCH_SHARE = 0.8;
const SELECTION_SHARE = 0.08;
const RECENT_GENERATIONS = 6;

export interface Evolution {
  readonly start: Bot;
  readonly matchups: readonly Matchup[];
  /** For the final test only. */
  readonly unseenMatchups: readonly Matchup[];
  /** For all but the final test. */
  readonly episodes: number;
  readonly seed: number;
  readonly fitness: Fitness;
  readonly material: Material;
  readonly population: number;
  readonly maxNodes: number;
  /** Whether to test the best tree of each size too. */
  readonly front: boolean;
}

export interface Evolved extends FinalTest {
  readonly bot: Bot;
  readonly curve: readonly Generation[];
  /** The mean scores in the final test on the training levels, with no cost for nodes. */
  readonly score: { readonly before: number; readonly after: number };
  readonly onFitness: Comparison;
  /** From the smallest, each tree that won more than all smaller ones, with its rows from that test. Empty unless asked for. */
  readonly front: readonly Candidate[];
}

export function checkBudget({ episodes, population }: Pick<Evolution, "episodes" | "population">): void {
  const least = Math.ceil(episodesAGeneration(population) / SEARCH_SHARE);
  if (episodes < least)
    throw new InputError(`a population of ${population} needs at least ${least} episodes, for even one generation.`);
}

/** `journals` is a folder that belongs to this very evolution. */
export async function runEvolution(
  evolution: Evolution,
  runner: Runner,
  journals: string,
  onGeneration?: (generation: Generation) => void,
): Promise<Evolved> {
  const { episodes, fitness, matchups, material, maxNodes, seed, start, unseenMatchups } = evolution;
  const judge = new Judge(runner, journals);
  const random = new Random(seed, 0);
  const ancestor = tidied(start);
  const enter = (bots: readonly Bot[]): Candidate[] => bots.map((bot) => new Candidate(bot, fitness));
  const { bestBySize, curve, parents } = await search(ancestor, {
    ...evolution,
    firstSeed: FIRST_SEEDS.training + random.between(0, 500_000) * 1000,
    parts: new Parts(vocabularyOf(start), random, material),
    judge,
    budget: episodes * SEARCH_SHARE,
    onGeneration,
  });

  // The last generation's order is partly luck, so the finalists meet again on many more rounds.
  const notable = [
    ...curve.slice(-RECENT_GENERATIONS).map((generation) => generation.best),
    ...frontOf(bestBySize, byWins),
  ];
  const bots = [ancestor, ...parents, ...notable.map(({ bot }) => bot)];
  const finalists = enter([...new Map(bots.map((bot) => [botHash(bot), bot])).values()]);
  const rounds = roundsOn(matchups, Math.ceil((episodes * SELECTION_SHARE) / finalists.length), FIRST_SEEDS.selection);
  await judge.play(finalists, rounds);
  const { best, played } = await prune(fittestFirst(finalists, maxNodes)[0]!, rounds, judge, episodes);
  const { bot } = best;

  const test = async (set: readonly Matchup[], tested: readonly Bot[]): Promise<Candidate[]> => {
    const candidates = enter(tested);
    const count = set.length && Math.ceil(TEST_ROUNDS / countRounds(set)) * countRounds(set);
    await judge.play(candidates, roundsOn(set, count, FIRST_SEEDS.test), { isFinal: true });
    return candidates;
  };
  const paired = (set: readonly Matchup[], [before, after]: readonly Candidate[]): Pairing =>
    pairForFinalTest(start.role, start.name, before!.rows, after!.rows, set);
  const trained = await test(matchups, [start, bot]);
  const onTrained = paired(matchups, trained);
  const unseen = await test(unseenMatchups, [start, bot]);
  const front = evolution.front
    ? frontOf([...finalists, ...played], byWins).flatMap((one) => (one.size <= maxNodes ? one.bot : []))
    : [];
  return {
    bot,
    curve,
    score: { before: trained[0]!.score, after: trained[1]!.score },
    onFitness: compareScores(onTrained, trained[0]!, trained[1]!),
    front: await test(matchups, front),
    ...judgeFinalTest(start.role, onTrained, paired(unseenMatchups, unseen)),
  };
}

function compareScores(pairing: Pairing, { scores: before }: Candidate, { scores: after }: Candidate): Comparison {
  const estimate = compareMeans(Moments.of(after.map((score, index) => score - before[index]!)));
  const levels = [...pairing.byLevel.keys()];
  return {
    ...estimate,
    pairing,
    scope: levels.length > 1 ? wholeScope(levels) : { name: levels[0]!, levels },
    metric: "fitness",
    unit: "episode",
    units: after.length,
    adjustedP: estimate.p,
    significant: estimate.p < ALPHA,
  };
}
