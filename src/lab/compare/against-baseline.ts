import { outcomesOf, type Row, type RowFormat, rowOf } from "../../game/row.ts";
import { metricsOf, Pairing } from "./pairing.ts";

/** Pairs the rows of a batch whose first bot is the baseline, and whose bots all meet the same episodes in one order. */
export class AgainstBaseline {
  readonly pairings: Pairing[] = [];
  readonly #format: RowFormat;
  readonly #metrics: readonly string[];
  readonly #episodesEach: number;
  readonly #baselineScores: Float64Array;
  readonly #baselineOutcomes: Uint8Array;
  readonly #options: { bySeed?: boolean };
  #baseline = "";
  #rowCount = 0;

  constructor(format: RowFormat, episodesEach: number, options: { bySeed?: boolean } = {}) {
    this.#format = format;
    this.#metrics = metricsOf(format);
    this.#options = options;
    this.#baselineOutcomes = new Uint8Array(episodesEach);
    this.#episodesEach = episodesEach;
    this.#baselineScores = new Float64Array(episodesEach * this.#metrics.length);
  }

  add(row: Row): void {
    const isBaseline = this.#rowCount < this.#episodesEach;
    const episode = this.#rowCount++ % this.#episodesEach;
    const start = episode * this.#metrics.length;
    if (isBaseline) {
      this.#baseline = row.bot;
      this.#baselineOutcomes[episode] = outcomesOf(this.#format).indexOf(row.outcome);
      this.#baselineScores.set(
        this.#metrics.map((metric) => row[metric]!),
        start,
      );
      return;
    }
    if (start === 0) this.pairings.push(new Pairing(this.#format, row.bot, this.#baseline, this.#options));
    const scores = [
      ...this.#baselineScores.subarray(start, start + this.#metrics.length),
      outcomesOf(this.#format)[this.#baselineOutcomes[episode]!],
    ];
    this.pairings.at(-1)!.add(rowOf([...this.#metrics, "outcome"], scores), row);
  }
}
