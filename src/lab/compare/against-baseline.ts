import type { Row } from "../../game/row.ts";
import { OUTCOMES } from "../../games/shooter/reward.ts";
import { type Metric, METRICS, Pairing } from "./pairing.ts";

/** Pairs the rows of a batch whose first bot is the baseline, and whose bots all meet the same episodes in one order. */
export class AgainstBaseline {
  readonly pairings: Pairing[] = [];
  readonly #episodesEach: number;
  readonly #baselineScores: Float64Array;
  readonly #baselineOutcomes: Uint8Array;
  readonly #options: { bySeed?: boolean };
  #baseline = "";
  #rowCount = 0;

  constructor(episodesEach: number, options: { bySeed?: boolean } = {}) {
    this.#options = options;
    this.#baselineOutcomes = new Uint8Array(episodesEach);
    this.#episodesEach = episodesEach;
    this.#baselineScores = new Float64Array(episodesEach * METRICS.length);
  }

  add(row: Row): void {
    const isBaseline = this.#rowCount < this.#episodesEach;
    const episode = this.#rowCount++ % this.#episodesEach;
    const start = episode * METRICS.length;
    if (isBaseline) {
      this.#baseline = row.bot;
      this.#baselineOutcomes[episode] = OUTCOMES.indexOf(row.outcome);
      this.#baselineScores.set(
        METRICS.map((metric) => row[metric]),
        start,
      );
      return;
    }
    if (start === 0) this.pairings.push(new Pairing(row.bot, this.#baseline, this.#options));
    const scores = Object.fromEntries(
      METRICS.map((metric, index) => [metric, this.#baselineScores[start + index]!]),
    ) as Record<Metric, number>;
    this.pairings.at(-1)!.add({ ...scores, outcome: OUTCOMES[this.#baselineOutcomes[episode]!]! }, row);
  }
}
