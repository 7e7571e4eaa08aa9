import { figure, percent, pluralOf } from "../base/wording.ts";
import { comparedMeasuresOf, lossWordOf, type Row, type RowFormat } from "../game/row.ts";
import { csvLines, type ExtraColumns, rounded } from "../run/csv.ts";
import { clusteredWilson } from "../stats/clustered-wilson.ts";
import { Moments } from "../stats/moments.ts";
import { type Interval, wilson } from "../stats/wilson.ts";
import { scopesOf } from "./compare/scopes.ts";
import { describeErrorCount } from "./compare/verdicts.ts";

/** Counts of episodes, and sums of measures. */
interface Totals {
  readonly counts: Record<(typeof COUNTS)[number], number>;
  readonly sums: Record<string, number>;
  lastSeed?: number;
}

const COUNTS = ["episodes", "seeds", "win", "loss", "draw", "timeout", "error", "winSeconds"] as const;

/** How one bot did on one level or set. */
export interface Standing
  extends Interval, Readonly<Record<"episodes" | "win" | "loss" | "draw" | "timeout" | "error", number>> {
  readonly bot: string;
  readonly level: string;
  readonly winRate: number;
  /** Of the reward, and of each of the game's measures. */
  readonly reward: number;
  readonly means: Readonly<Record<string, number>>;
  /** The mean over wins only, or losing early would look fast. NaN with no wins. */
  readonly winSeconds: number;
}

/** Running totals by bot and level, in the order first met. */
export class Summary {
  readonly #byBot = new Map<string, Map<string, Totals>>();

  /** By bot, the first fault in its own code. */
  readonly #errors = new Map<string, string>();

  readonly #summed: readonly string[];

  constructor({ measures }: RowFormat) {
    this.#summed = ["reward", ...Object.keys(measures)];
  }

  add(row: Row): void {
    if (row.outcome === "error" && !this.#errors.has(row.bot))
      this.#errors.set(row.bot, `The first was on ${row.level}, seed ${row.seed}: ${row.detail}`);
    if (!this.#byBot.has(row.bot)) this.#byBot.set(row.bot, new Map());
    const byLevel = this.#byBot.get(row.bot)!;
    if (!byLevel.has(row.level)) byLevel.set(row.level, this.#sum([]));
    const totals = byLevel.get(row.level)!;
    const { counts, sums } = totals;
    counts.episodes++;
    // A seed's episodes in several seats come one after another.
    counts.seeds += Number(!row.seat || row.seed !== totals.lastSeed);
    totals.lastSeed = row.seed;
    counts[COUNTS.find((kind) => kind === row.outcome) ?? "loss"]++;
    counts.winSeconds += row.win * row.seconds;
    for (const column of this.#summed) sums[column]! += row[column]!;
  }

  /** Each bot on each level, or on the set where there are many. */
  get standings(): Standing[] {
    return [...this.#byBot].flatMap(([bot, byLevel]) =>
      scopesOf([...byLevel.keys()]).map(({ name, levels }) => this.over(bot, levels, name)),
    );
  }

  /** A line for each bot whose own code failed. */
  get errors(): string[] {
    return [...this.#errors].map(([bot, first]) => {
      const { error, episodes } = this.#sum([...this.#byBot.get(bot)!.values()]).counts;
      return `${describeErrorCount(bot, error, episodes)} ${first}`;
    });
  }

  get byLevel(): Standing[] {
    return [...this.#byBot].flatMap(([bot, byLevel]) => [...byLevel.keys()].map((level) => this.over(bot, [level])));
  }

  over(bot: string, levels: readonly string[], name = levels[0]!): Standing {
    const parts = levels.map((level) => this.#byBot.get(bot)!.get(level)!);
    const { counts, sums } = this.#sum(parts);
    const { episodes, win, winSeconds } = counts;
    const { reward, ...means } = Object.fromEntries(this.#summed.map((column) => [column, sums[column]! / episodes]));
    const rates = Moments.of(parts.map((part) => part.counts.win / part.counts.episodes));
    const [rate, { seeds }] = [win / episodes, counts];
    const interval = parts.length > 1 ? clusteredWilson(rates, rate, seeds) : wilson(rate * seeds, seeds);
    return {
      ...counts,
      ...interval,
      bot,
      level: name,
      winRate: rate,
      reward: reward!,
      means,
      winSeconds: winSeconds / win,
    };
  }

  #sum(parts: readonly Totals[]): Totals {
    const added = (keys: readonly string[], of: (part: Totals) => Record<string, number>): Record<string, number> =>
      Object.fromEntries(keys.map((key) => [key, parts.reduce((total, part) => total + of(part)[key]!, 0)]));
    return {
      counts: added(COUNTS, ({ counts }) => counts) as Totals["counts"],
      sums: added(this.#summed, ({ sums }) => sums),
    };
  }
}

function lossesOf(format: RowFormat): string {
  return pluralOf(lossWordOf(format));
}

export function summaryColumns(format: RowFormat, hasDraws = true): string[] {
  const counts = ["episodes", "wins", lossesOf(format), ...(hasDraws ? ["draws"] : []), "timeouts", "errors"];
  return [
    "bot",
    "level",
    ...counts,
    "win_rate",
    "win_low",
    "win_high",
    ...comparedMeasuresOf(format),
    "reward",
    "win_seconds",
  ];
}

export function summaryCsv(format: RowFormat, standings: readonly Standing[], extra?: ExtraColumns): string {
  const measures = comparedMeasuresOf(format);
  const hasDraws = format.hasSeatColumn || standings.some(({ draw }) => draw > 0);
  const rows = standings.map((one) => [
    one.bot,
    one.level,
    one.episodes,
    one.win,
    one.loss,
    ...(hasDraws ? [one.draw] : []),
    one.timeout,
    one.error,
    ...[one.winRate, one.low, one.high, ...measures.map((name) => one.means[name]!), one.reward, one.winSeconds].map(
      rounded,
    ),
    ...(extra?.cellsOf(one) ?? []),
  ]);
  return csvLines([[...summaryColumns(format, hasDraws), ...(extra?.names ?? [])], ...rows]);
}

/** The header and rows of the table that people read. */
export function summaryCells(format: RowFormat, standings: readonly Standing[]): string[][] {
  const measures = comparedMeasuresOf(format);
  const counts = (["loss", "draw", "timeout", "error"] as const).filter(
    (count) => count === "loss" || count === "timeout" || standings.some((one) => one[count] > 0),
  );
  const header = [
    "bot",
    "level",
    "wins",
    "95% interval",
    ...counts.map((count) => (count === "loss" ? lossesOf(format) : `${count}s`)),
    ...measures,
    "time to win",
  ];
  function meanOf({ means }: Standing, name: string): string {
    const { outOf } = format.measures[name]!;
    const decimals = standings.some((one) => Math.abs(one.means[name]!) >= 100) ? 0 : 1;
    return means[name]!.toFixed(decimals) + (outOf ? `/${figure(means[outOf]!, 1)}` : "");
  }
  const rows = standings.map((one) => [
    one.bot,
    one.level,
    percent(one.winRate, 1),
    `${(one.low * 100).toFixed(1)} to ${(one.high * 100).toFixed(1)}`,
    ...counts.map((count) => String(one[count])),
    ...measures.map((name) => meanOf(one, name)),
    one.win === 0 ? "-" : `${one.winSeconds.toFixed(1)} s`,
  ]);
  return [header, ...rows];
}
