import { outcomesOf, type Row, type RowFormat, rowOf } from "../../game/row.ts";
import { metricsOf, Pairing } from "./pairing.ts";

/** Two bots to compare, by their places in a batch. */
export type Contrast = readonly [own: number, baseline: number];

/** Each of so many bots against the first. */
export function againstFirst(count: number): Contrast[] {
  return Array.from({ length: count - 1 }, (_, index) => [index + 1, 0]);
}

/** Pairs the rows of a batch in which the bots take turns, each playing the same `episodesEach` episodes in one order. */
export class PairedRows {
  /** One for each contrast. */
  readonly pairings: readonly Pairing[];
  readonly #format: RowFormat;
  readonly #metrics: readonly string[];
  readonly #episodesEach: number;
  /** For each bot that a later one is paired with, its metrics and then its outcome, for each episode of its turn. */
  readonly #kept: (Float64Array | undefined)[];
  /** For each bot, the contrasts that its rows complete. */
  readonly #completed: readonly (readonly {
    readonly pairing: Pairing;
    readonly partner: number;
    readonly isOwn: boolean;
  }[])[];
  #rowCount = 0;

  constructor(
    format: RowFormat,
    names: readonly string[],
    contrasts: readonly Contrast[],
    episodesEach: number,
    options: { bySeed?: boolean } = {},
  ) {
    const partners = new Set(contrasts.map((pair) => Math.min(...pair)));
    this.#format = format;
    this.#metrics = metricsOf(format);
    this.#episodesEach = episodesEach;
    this.pairings = contrasts.map(([own, baseline]) => new Pairing(format, names[own]!, names[baseline]!, options));
    this.#kept = names.map((_, bot) =>
      partners.has(bot) ? new Float64Array(episodesEach * (this.#metrics.length + 1)) : undefined,
    );
    this.#completed = names.map((_, bot) =>
      contrasts.flatMap((pair, index) =>
        Math.max(...pair) === bot
          ? { pairing: this.pairings[index]!, partner: Math.min(...pair), isOwn: pair[0] === bot }
          : [],
      ),
    );
  }

  add(row: Row): void {
    const [metrics, outcomes] = [this.#metrics, outcomesOf(this.#format)];
    const bot = Math.floor(this.#rowCount / this.#episodesEach) % this.#kept.length;
    const start = (this.#rowCount++ % this.#episodesEach) * (metrics.length + 1);
    this.#kept[bot]?.set([...metrics.map((metric) => row[metric]!), outcomes.indexOf(row.outcome)], start);
    for (const { isOwn, pairing, partner } of this.#completed[bot]!) {
      const cells = [...this.#kept[partner]!.subarray(start, start + metrics.length + 1)];
      const other = rowOf(
        [...metrics, "outcome", "level", "seed"],
        [...cells.slice(0, -1), outcomes[cells.at(-1)!], row.level, row.seed],
      );
      if (isOwn) pairing.add(other, row);
      else pairing.add(row, other);
    }
  }
}
