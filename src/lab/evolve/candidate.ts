import type { Bot } from "../../game/bot.ts";
import type { Row } from "../../game/row.ts";
import { type Fitness, fitnessOf } from "./fitness.ts";
import { sizeOf } from "./genome.ts";

/** A bot, and how it has done on the rounds that all its rivals have had too. */
export class Candidate {
  readonly bot: Bot;
  readonly size: number;
  readonly rows: Row[];
  readonly #fitness: Fitness;

  constructor(bot: Bot, fitness: Fitness, rows: Row[] = []) {
    this.bot = bot;
    this.size = sizeOf(bot);
    this.rows = rows;
    this.#fitness = fitness;
  }

  /** Another bot, by the same fitness. */
  with(bot: Bot, rows?: Row[]): Candidate {
    return new Candidate(bot, this.#fitness, rows);
  }

  get scores(): number[] {
    return this.rows.map(this.#fitness.score);
  }

  mean(of: (row: Row) => number): number {
    return this.rows.reduce((sum, row) => sum + of(row), 0) / this.rows.length;
  }

  get winRate(): number {
    return this.mean(({ win }) => win);
  }

  get score(): number {
    return this.mean(this.#fitness.score);
  }

  get fitness(): number {
    return this.#by(this.#fitness);
  }

  get gameFitness(): number {
    return this.#by(fitnessOf(this.bot.role));
  }

  #by({ nodeCost, score }: Fitness): number {
    return this.mean(score) - nodeCost * this.size;
  }
}

/** Below zero if the first is the better. */
export type Order = (a: Candidate, b: Candidate) => number;

/** The game's own fitness breaks ties, so that a user's which is flat at first, such as wins, still gives a slope. */
export const byScore: Order = (a, b) => b.score - a.score || b.gameFitness - a.gameFitness;
export const byWins: Order = (a, b) => b.winRate - a.winRate;

/** Trees over the limit come last, since a search may start from one. */
export function fittestFirst(candidates: readonly Candidate[], maxNodes: number): Candidate[] {
  const excess = ({ size }: Candidate): number => Math.max(0, size - maxNodes);
  return candidates.toSorted(
    (a, b) => excess(a) - excess(b) || b.fitness - a.fitness || byScore(a, b) || a.size - b.size,
  );
}

/** Those that do better than every other tree of their size or less, from the smallest. */
export function frontOf(candidates: readonly Candidate[], order: Order): Candidate[] {
  const front: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.size - b.size || order(a, b) || byScore(a, b)))
    if (front.length === 0 || order(candidate, front.at(-1)!) < 0) front.push(candidate);
  return front;
}
