import type { Outcome } from "../game/reward.ts";
import type { Row } from "../game/row.ts";
import { Moments } from "../stats/moments.ts";
import { type Interval, wilson } from "../stats/wilson.ts";

/** The running summary of a group of episodes. */
export class Tally {
  episodes = 0;
  readonly outcomes: Record<Outcome, number> = { win: 0, death: 0, timeout: 0, error: 0 };
  readonly health = new Moments();
  readonly items = new Moments();
  readonly itemsTotal = new Moments();
  readonly reward = new Moments();
  /** Over wins only, or dying early would look fast. */
  readonly winSeconds = new Moments();

  add(row: Row): void {
    this.episodes++;
    this.outcomes[row.outcome]++;
    this.health.add(row.health);
    this.items.add(row.items);
    this.itemsTotal.add(row.items_total);
    this.reward.add(row.reward);
    if (row.win) this.winSeconds.add(row.seconds);
  }

  get winRate(): number {
    return this.outcomes.win / this.episodes;
  }

  get winInterval(): Interval {
    return wilson(this.outcomes.win, this.episodes);
  }
}

export interface Group {
  readonly bot: string;
  readonly level: string;
  readonly tally: Tally;
}

/** One tally for each bot on each level, in the order first met. */
export class Tallies {
  readonly #groups = new Map<string, Group>();

  add(row: Row): void {
    const { bot, level } = row;
    const key = JSON.stringify([bot, level]);
    if (!this.#groups.has(key)) this.#groups.set(key, { bot, level, tally: new Tally() });
    this.#groups.get(key)!.tally.add(row);
  }

  get groups(): Group[] {
    return [...this.#groups.values()];
  }
}
