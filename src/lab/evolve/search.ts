import { type Bot, botHash } from "../../game/bot.ts";
import type { Matchup } from "../../game/matchup.ts";
import { breed, distinct, survivors } from "./breed.ts";
import { byScore, Candidate, fittestFirst } from "./candidate.ts";
import type { Fitness } from "./fitness.ts";
import { sizeOf } from "./genome.ts";
import { type Judge, roundsOn } from "./judge.ts";
import type { Parts } from "./parts.ts";

/** Each heat plays more rounds with a smaller share of the children. The parents play them all. */
const HEATS = [
  { share: 1, rounds: 2 },
  { share: 0.3, rounds: 4 },
  { share: 0.1, rounds: 12 },
];
/** Once trees win nearly always, the heats are too short to tell them apart, so the next parents play on. */
const FINAL = { fromWinRate: 0.9, rounds: 42 };
/** The most island populations, their share of the budget, and the generations that each needs. */
const ISLANDS = { most: 4, share: 0.75, generations: 45 };
const PARENT_SHARE = 0.08;
/** After this many generations with no win and no gain, children get many changes at once. */
const STUCK_GENERATIONS = 2;
/** The share of the budget after which the limit on size holds. */
const CLOSING_SHARE = 0.5;

const shareOf = (population: number, share: number): number => Math.ceil(population * share - 1e-9);

export function episodesAGeneration(population: number, parents = shareOf(population, PARENT_SHARE)): number {
  return HEATS.reduce((sum, { share, rounds }) => sum + (shareOf(population, share) + parents) * rounds, 0);
}

/** A point of the learning curve: the best bot of one generation, on that generation's rounds. */
export interface Generation {
  readonly episodes: number;
  readonly best: Candidate;
}

export interface Search {
  readonly matchups: readonly Matchup[];
  readonly firstSeed: number;
  readonly parts: Parts;
  readonly judge: Judge;
  readonly fitness: Fitness;
  /** The children of each generation. */
  readonly population: number;
  readonly maxNodes: number;
  readonly budget: number;
  readonly onGeneration?: (generation: Generation) => void;
}

export interface Searched {
  readonly curve: readonly Generation[];
  /** The last ones. */
  readonly parents: readonly Bot[];
  /** Of each size, the tree that did best in any generation. */
  readonly bestBySize: readonly Candidate[];
}

/** Breeds until the budget is spent. A population soon settles on one idea, so a large budget starts several islands, and then crosses them. */
export async function search(start: Bot, plan: Search): Promise<Searched> {
  const { budget, population } = plan;
  const state: State = { curve: [], bestBySize: new Map(), tried: new Set([botHash(start)]), roundCount: 0 };
  const apart = budget * ISLANDS.share;
  const islands = Math.min(ISLANDS.most, Math.floor(apart / (ISLANDS.generations * episodesAGeneration(population))));
  const founders: Bot[] = [];
  for (let island = 1; islands > 1 && island <= islands; island++)
    founders.push(...(await breedIsland([start], (apart * island) / islands, plan, state)));
  const parents = await breedIsland(islands > 1 ? founders : [start], budget, plan, state);
  return { curve: state.curve, parents, bestBySize: [...state.bestBySize.values()] };
}

interface State {
  readonly curve: Generation[];
  readonly bestBySize: Map<number, Candidate>;
  readonly tried: Set<string>;
  roundCount: number;
}

/** Breeds until the judge has played `until` episodes in all. Returns the last parents. */
async function breedIsland(
  founders: readonly Bot[],
  until: number,
  plan: Search,
  state: State,
): Promise<readonly Bot[]> {
  const { matchups, firstSeed, judge, fitness, population, onGeneration } = plan;
  const { bestBySize, curve, tried } = state;
  const race = async (candidates: readonly Candidate[], rounds: number): Promise<void> => {
    await judge.play(candidates, roundsOn(matchups, rounds, firstSeed + state.roundCount, state.roundCount));
    state.roundCount += rounds;
  };
  const from = judge.episodes;
  // A small tree is easier to reach by cutting down one that wins, so the limit starts wide and closes in.
  const slack = Math.max(plan.maxNodes, sizeOf(founders[0]!) - plan.maxNodes);
  let parents = founders;
  let stuckFor = 0;
  while (judge.episodes + episodesAGeneration(population, parents.length) <= until) {
    const progress = (judge.episodes + episodesAGeneration(population) - from) / (until - from);
    const maxNodes = Math.round(plan.maxNodes + slack * Math.max(0, 1 - progress / CLOSING_SHARE));
    const incumbents = parents.map((bot) => new Candidate(bot, fitness));
    let children = breed(
      parents,
      { population, maxNodes, isStuck: stuckFor >= STUCK_GENERATIONS },
      plan.parts,
      tried,
    ).map((bot) => new Candidate(bot, fitness));
    const rank = (): Candidate[] => distinct(fittestFirst([...incumbents, ...children], maxNodes));
    for (const { share, rounds } of HEATS) {
      if (share < 1)
        children = survivors(
          rank().filter((one) => !incumbents.includes(one)),
          shareOf(population, share),
        );
      await race([...incumbents, ...children], rounds);
    }
    const ranked = rank();
    for (const one of ranked) if (byScore(one, bestBySize.get(one.size) ?? one) <= 0) bestBySize.set(one.size, one);
    let next = survivors(ranked, shareOf(population, PARENT_SHARE));
    if (ranked[0]!.winRate > FINAL.fromWinRate && judge.episodes + next.length * FINAL.rounds <= until) {
      await race(next, FINAL.rounds);
      next = fittestFirst(next, maxNodes);
    }
    stuckFor = next[0]!.winRate === 0 && next[0]!.gameFitness <= incumbents[0]!.gameFitness ? stuckFor + 1 : 0;
    parents = next.map(({ bot }) => bot);
    curve.push({ episodes: judge.episodes, best: next[0]! });
    onGeneration?.(curve.at(-1)!);
  }
  return parents;
}
