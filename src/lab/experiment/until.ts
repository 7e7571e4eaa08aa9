import { figure, plural, signed } from "../../base/wording.ts";
import { countRounds } from "../../game/matchup.ts";
import type { Row } from "../../game/row.ts";
import { csvLines, rounded } from "../../run/csv.ts";
import { SequentialTest } from "../../stats/sequential.ts";
import type { Experiment } from "./load-experiment.ts";

/** A sequential test of each contrast's wins. It is given rows a seed at a time, and a seed's levels count as one pair. */
export class Decisions {
  readonly #experiment: Experiment;
  readonly #tests: readonly SequentialTest[];
  #wins: number[] = [];
  #rowCount = 0;

  constructor(experiment: Experiment) {
    const { contrasts, until } = experiment;
    this.#experiment = experiment;
    // The chance of calling any bot better in error is shared out among the contrasts.
    this.#tests = contrasts.map(() => new SequentialTest({ ...until!, alpha: until!.alpha / contrasts.length }));
  }

  /** Returns whether that row has completed a seed, with every contrast decided. */
  add({ win }: Row): boolean {
    const { contenders, contrasts, matchups } = this.#experiment;
    const rounds = countRounds(matchups);
    const bot = Math.floor(this.#rowCount / rounds) % contenders.length;
    this.#wins[bot] = (this.#wins[bot] ?? 0) + win;
    if (++this.#rowCount % (rounds * contenders.length) > 0) return false;
    contrasts.forEach(([own, baseline], index) =>
      this.#tests[index]!.add((this.#wins[own]! - this.#wins[baseline]!) / rounds),
    );
    this.#wins = [];
    return this.#tests.every(({ decision }) => decision !== "undecided");
  }

  get seedsPlayed(): number {
    return this.#rowCount / (countRounds(this.#experiment.matchups) * this.#experiment.contenders.length);
  }

  /** The gains come first. */
  get verdicts(): string[] {
    const margin = plural(Number(figure(100 * this.#experiment.until!.margin, 2)), "point");
    const sentences = this.#each((own, baseline, { decision, differences: { count, mean } }) => {
      const claims = {
        better: `${own} wins more often than ${baseline}`,
        "not better": `${own} does not win ${margin} more often than ${baseline}`,
        undecided: `it is undecided whether ${own} wins ${margin} more often than ${baseline}, so allow more seeds`,
      };
      return `After ${plural(count, "seed")}, ${claims[decision]}. The difference so far is ${signed(100 * mean)} points.`;
    });
    const isGain = (index: number): boolean => this.#tests[index]!.decision === "better";
    return [...sentences.filter((_, index) => isGain(index)), ...sentences.filter((_, index) => !isGain(index))];
  }

  get csv(): string {
    const rows = this.#each((own, baseline, { decision, differences, llr }) => [
      own,
      baseline,
      decision,
      differences.count,
      rounded(differences.mean),
      rounded(llr),
    ]);
    return csvLines([["bot", "baseline", "decision", "seeds", "difference", "llr"], ...rows]);
  }

  #each<Item>(make: (own: string, baseline: string, test: SequentialTest) => Item): Item[] {
    const { contenders, contrasts } = this.#experiment;
    return contrasts.map(([own, baseline], index) =>
      make(contenders[own]!.bot.name, contenders[baseline]!.bot.name, this.#tests[index]!),
    );
  }
}
