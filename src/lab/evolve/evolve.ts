import { withoutNode } from "../../analysis/edit.ts";
import { Random } from "../../base/random.ts";
import { type Bot, botHash, vocabularyOf } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import { rewardRange } from "../../game/reward.ts";
import type { Runner } from "../../run/runner.ts";
import type { Pairing } from "../compare/pairing.ts";
import { type FinalTest, judgeFinalTest, pairForFinalTest } from "./final-test.ts";
import { tidied } from "./genome.ts";
import { Entrant, fittestFirst, Judge, type LevelAndSeed, trialsOn } from "./judge.ts";
import { Parts } from "./parts.ts";
import { type Generation, search } from "./search.ts";
import { removableIds } from "./vary.ts";

/** Training, selection and the final test each have their own seeds, and none has the low ones that people use. */
const FIRST_SEEDS = { training: 1_000_000_000, selection: 2_000_000_000, test: 3_000_000_000 };
const TEST_TRIALS = 400;
/** Shares of the budget. What is left goes to pruning. */
const SEARCH_SHARE = 0.82;
const SELECTION_SHARE = 0.06;
const RECENT_GENERATIONS = 6;

export interface Evolution {
  readonly start: Bot;
  readonly levels: readonly Level[];
  /** For the final test only. */
  readonly unseenLevels: readonly Level[];
  /** For all but the final test. */
  readonly episodes: number;
  readonly seed: number;
}

export interface Evolved extends FinalTest {
  readonly bot: Bot;
  readonly curve: readonly Generation[];
}

/** `journals` is a folder that belongs to this very evolution. */
export async function runEvolution(
  evolution: Evolution,
  runner: Runner,
  journals: string,
  onGeneration?: (generation: Generation) => void,
): Promise<Evolved> {
  const { episodes, levels, seed, start, unseenLevels } = evolution;
  const judge = new Judge(runner, journals);
  const random = new Random(seed, 0);
  const ancestor = tidied(start);
  const firstSeed = FIRST_SEEDS.training + random.between(0, 500_000) * 1000;
  const { curve, parents } = await search(ancestor, {
    levels,
    firstSeed,
    parts: new Parts(vocabularyOf(start), random, start.game.evolution?.leavesFor?.(levels)),
    judge,
    budget: episodes * SEARCH_SHARE,
    onGeneration,
  });

  // The last generation's order is partly luck, so the finalists meet again on many more trials.
  const finalists = [ancestor, ...parents, ...curve.slice(-RECENT_GENERATIONS).map(({ best }) => best.bot)];
  const entrants = [...new Map(finalists.map((bot) => [botHash(bot), new Entrant(bot)])).values()];
  const trials = trialsOn(levels, Math.floor((episodes * SELECTION_SHARE) / entrants.length), FIRST_SEEDS.selection);
  await judge.play(entrants, trials);
  const bot = await prune(fittestFirst(entrants)[0]!, trials, judge, episodes);

  const pairings: Pairing[] = [];
  for (const set of [levels, unseenLevels]) {
    const [before, after] = [new Entrant(start), new Entrant(bot)];
    await judge.play(
      [before, after],
      trialsOn(set, set.length && Math.ceil(TEST_TRIALS / set.length) * set.length, FIRST_SEEDS.test),
      { isFinal: true },
    );
    pairings.push(pairForFinalTest(start.game, start.name, before.rows, after.rows, set));
  }
  return { bot, curve, ...judgeFinalTest(start.game, pairings[0]!, pairings[1]!) };
}

const PROBE_TRIALS = 8;
/** What a removal may lose on the first few trials, and still be given the rest, as a share of the reward's range. */
const PROBE_SLACK = 3 / 17;

/** Takes out, from the top down, whatever costs no fitness on the selection's trials. */
async function prune(winner: Entrant, trials: readonly LevelAndSeed[], judge: Judge, budget: number): Promise<Bot> {
  let best = winner;
  let ids = removableIds(best.bot);
  for (let index = 0; index < ids.length && judge.episodes + trials.length <= budget; index++) {
    const pruned = new Entrant(tidied(withoutNode(best.bot, ids[index]!, vocabularyOf(best.bot))));
    const yardstick = new Entrant(best.bot);
    yardstick.rows.push(...best.rows.slice(0, PROBE_TRIALS));
    await judge.play([pruned], trials.slice(0, PROBE_TRIALS));
    if (pruned.fitness < yardstick.fitness - PROBE_SLACK * rewardRange(best.bot.game.reward)) continue;
    await judge.play([pruned], trials.slice(PROBE_TRIALS));
    if (pruned.fitness < best.fitness) continue;
    best = pruned;
    ids = removableIds(best.bot);
    index--;
  }
  return best.bot;
}
