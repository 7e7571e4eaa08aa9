import { percent } from "../base/wording.ts";
import type { Row } from "../game/row.ts";
import type { Outcome } from "../games/shooter/reward.ts";
import { csvLines, rounded } from "../run/csv.ts";
import { Moments } from "../stats/moments.ts";
import { type Interval, wilson } from "../stats/wilson.ts";
import { scopesOf } from "./compare/scopes.ts";
import { describeErrorCount } from "./compare/verdicts.ts";

const TOTALS = [
  "episodes",
  "win",
  "death",
  "timeout",
  "error",
  "health",
  "items",
  "itemsTotal",
  "reward",
  "winSeconds",
] as const;
type Totals = Record<(typeof TOTALS)[number], number>;

/** How one bot did on one level or set. All but the counts are means. */
export interface Standing extends Interval, Readonly<Record<Outcome, number>> {
  readonly bot: string;
  readonly level: string;
  readonly episodes: number;
  readonly winRate: number;
  readonly health: number;
  readonly items: number;
  readonly itemsTotal: number;
  readonly reward: number;
  /** Over wins only, or dying early would look fast. NaN with no wins. */
  readonly winSeconds: number;
}

/** Running totals by bot and level, in the order first met. */
export class Summary {
  readonly #byBot = new Map<string, Map<string, Totals>>();

  /** By bot, the first fault in its own code. */
  readonly #errors = new Map<string, string>();

  add(row: Row): void {
    if (row.outcome === "error" && !this.#errors.has(row.bot))
      this.#errors.set(row.bot, `The first was on ${row.level}, seed ${row.seed}: ${row.detail}`);
    if (!this.#byBot.has(row.bot)) this.#byBot.set(row.bot, new Map());
    const byLevel = this.#byBot.get(row.bot)!;
    if (!byLevel.has(row.level)) byLevel.set(row.level, sum([]));
    const totals = byLevel.get(row.level)!;
    totals.episodes++;
    totals[row.outcome]++;
    totals.health += row.health;
    totals.items += row.items;
    totals.itemsTotal += row.items_total;
    totals.reward += row.reward;
    totals.winSeconds += row.win * row.seconds;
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
      const { error, episodes } = sum([...this.#byBot.get(bot)!.values()]);
      return `${describeErrorCount(bot, error, episodes)} ${first}`;
    });
  }

  get byLevel(): Standing[] {
    return [...this.#byBot].flatMap(([bot, byLevel]) => [...byLevel.keys()].map((level) => this.over(bot, [level])));
  }

  over(bot: string, levels: readonly string[], name = levels[0]!): Standing {
    const parts = levels.map((level) => this.#byBot.get(bot)!.get(level)!);
    const totals = sum(parts);
    const { episodes, win } = totals;
    return {
      ...totals,
      bot,
      level: name,
      winRate: win / episodes,
      ...winInterval(parts, win / episodes),
      health: totals.health / episodes,
      items: totals.items / episodes,
      itemsTotal: totals.itemsTotal / episodes,
      reward: totals.reward / episodes,
      winSeconds: totals.winSeconds / win,
    };
  }
}

function sum(parts: readonly Totals[]): Totals {
  return Object.fromEntries(TOTALS.map((key) => [key, parts.reduce((total, part) => total + part[key], 0)])) as Totals;
}

/** Wilson's interval. Over a set, the level is the unit: it counts as many trials as the spread between levels is worth. */
function winInterval(levels: readonly Totals[], rate: number): Interval {
  const { episodes } = sum(levels);
  const rates = Moments.of(levels.map((level) => level.win / level.episodes));
  const worth = (rate * (1 - rate)) / (rates.standardError * rates.standardError);
  const trials = levels.length === 1 ? episodes : Math.min(episodes, Number.isNaN(worth) ? levels.length : worth);
  return wilson(rate * trials, trials);
}

export function summaryCsv(standings: readonly Standing[]): string {
  const header = [
    "bot",
    "level",
    "episodes",
    "wins",
    "deaths",
    "timeouts",
    "errors",
    "win_rate",
    "win_low",
    "win_high",
    "health",
    "items",
    "reward",
    "win_seconds",
  ];
  const rows = standings.map((one) => [
    one.bot,
    one.level,
    one.episodes,
    one.win,
    one.death,
    one.timeout,
    one.error,
    ...[one.winRate, one.low, one.high, one.health, one.items, one.reward, one.winSeconds].map(rounded),
  ]);
  return csvLines([header, ...rows]);
}

/** The header and rows of the table that people read. */
export function summaryCells(standings: readonly Standing[]): string[][] {
  const anyErrors = standings.some(({ error }) => error > 0);
  const header = [
    "bot",
    "level",
    "wins",
    "95% interval",
    "deaths",
    "timeouts",
    ...(anyErrors ? ["errors"] : []),
    "items",
    "health",
    "time to win",
  ];
  const rows = standings.map((one) => [
    one.bot,
    one.level,
    percent(one.winRate, 1),
    `${(one.low * 100).toFixed(1)} to ${(one.high * 100).toFixed(1)}`,
    ...[one.death, one.timeout, ...(anyErrors ? [one.error] : [])].map(String),
    `${one.items.toFixed(1)}/${Number(one.itemsTotal.toFixed(1))}`,
    one.health.toFixed(0),
    one.win === 0 ? "-" : `${one.winSeconds.toFixed(1)} s`,
  ]);
  return [header, ...rows];
}
