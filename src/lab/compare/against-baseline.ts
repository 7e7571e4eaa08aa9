import type { Row } from "../../game/row.ts";
import { METRICS, Pairing, type Scores } from "./pairing.ts";

/** Pairs the rows of a batch whose first bot is the baseline, and whose bots all meet the same episodes in one order. */
export class AgainstBaseline {
  readonly pairings: Pairing[] = [];
  readonly #episodesEach: number;
  readonly #baselineScores: Float64Array;
  #baseline = "";
  #rowCount = 0;

  constructor(episodesEach: number) {
    this.#episodesEach = episodesEach;
    this.#baselineScores = new Float64Array(episodesEach * METRICS.length);
  }

  add(row: Row): void {
    const isBaseline = this.#rowCount < this.#episodesEach;
    const start = (this.#rowCount++ % this.#episodesEach) * METRICS.length;
    if (isBaseline) {
      this.#baseline = row.bot;
      this.#baselineScores.set(
        METRICS.map((metric) => row[metric]),
        start,
      );
      return;
    }
    if (start === 0) this.pairings.push(new Pairing(row.bot, this.#baseline));
    const scores = Object.fromEntries(
      METRICS.map((metric, index) => [metric, this.#baselineScores[start + index]!]),
    ) as Scores;
    this.pairings.at(-1)!.add(row.level, scores, row);
  }
}
