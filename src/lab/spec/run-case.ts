import { printable } from "../../base/diagnostic.ts";
import { plural } from "../../base/wording.ts";
import type { Row } from "../../game/row.ts";
import type { CpuAccount } from "../../run/batch-player.ts";
import { everyEpisode, type Runner } from "../../run/runner.ts";
import { Moments } from "../../stats/moments.ts";
import { isAtLeast, isAtMost } from "../../stats/threshold.ts";
import type { PlayCase, SpecCase } from "./load-spec.ts";
import { runRuleCase } from "./rule-case.ts";
import type { Bounds } from "./schema.ts";
import { runTraceCase } from "./trace-case.ts";
import type { Verdict } from "./verdict.ts";

export async function runCase(specCase: SpecCase, runner: Runner, limit?: number): Promise<Verdict> {
  return "matchups" in specCase ? runPlayCase(specCase, runner) : runOnTree(specCase, limit);
}

/** For the cases that play no game. */
export function runOnTree(specCase: Exclude<SpecCase, PlayCase>, limit?: number): Verdict {
  if ("misfit" in specCase) return { specCase, failure: { at: specCase.misfit.at, text: specCase.misfit.message } };
  return "readings" in specCase ? runRuleCase(specCase, limit) : runTraceCase(specCase);
}

export async function runPlayCase(specCase: PlayCase, runner: Runner, account?: CpuAccount): Promise<Verdict> {
  const { bot, matchups, path, seeds, source } = specCase;
  const checks = Object.entries(specCase.expect).flatMap(([column, bounds]) =>
    bounds ? new ColumnCheck(column, bounds) : [],
  );
  for await (const { row } of runner.play({ ...everyEpisode([bot], matchups, seeds), account }))
    for (const check of checks) check.add(row);
  const broken = checks.filter((check) => check.problems.length > 0);
  if (broken.length === 0) return { specCase };
  const text = broken.flatMap((check) => check.problems.map(printable)).join("\n");
  return { specCase, failure: { at: source.keyAt([...path, "expect", broken[0]!.column]), text } };
}

class ColumnCheck {
  readonly column: string;
  readonly #bounds: Bounds;
  readonly #values = new Moments();
  #misses = 0;
  #firstMiss = "";

  constructor(column: string, bounds: Bounds) {
    this.column = column;
    this.#bounds = bounds;
  }

  add(row: Row): void {
    const { is, min = -Infinity, max = Infinity } = this.#bounds;
    const value = row[this.column];
    this.#values.add(Number(value));
    const differs = is !== undefined && String(is).toLowerCase() !== String(value).toLowerCase();
    const wanted = differs
      ? String(is)
      : Number(value) < min
        ? `at least ${min}`
        : Number(value) > max
          ? `at most ${max}`
          : undefined;
    if (wanted === undefined || this.#misses++ > 0) return;
    this.#firstMiss = `expected ${wanted}, but ${row.level} seed ${row.seed} gave ${value}${row.detail && ` (${row.detail})`}`;
  }

  get problems(): string[] {
    const { meanMin = -Infinity, meanMax = Infinity } = this.#bounds;
    const { count } = this.#values;
    // A column of text has no mean, and no bounds.
    const mean = this.#values.mean || 0;
    const shownBeside = (bound: number): number => Number(mean.toFixed(Math.abs(mean - bound) < 1e-4 ? 10 : 4));
    return [
      this.#misses > 0 && `${this.column}: ${this.#misses} of ${plural(count, "episode")} missed; ${this.#firstMiss}`,
      !isAtLeast(mean, meanMin) &&
        `${this.column}: expected a mean of at least ${meanMin}, but it was ${shownBeside(meanMin)}`,
      !isAtMost(mean, meanMax) &&
        `${this.column}: expected a mean of at most ${meanMax}, but it was ${shownBeside(meanMax)}`,
    ].filter((problem) => problem !== false);
  }
}
