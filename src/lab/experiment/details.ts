import type { Game } from "../../game/contract.ts";
import type { Role } from "../../game/role.ts";
import type { Row } from "../../game/row.ts";
import { Counts } from "../../stats/counts.ts";

/** What the report shows of one bot beyond its means. Counts keep it small, however many episodes there are. */
export class Details {
  worst: Row | undefined;
  readonly #measures: Game["measures"];
  readonly #counts = new Map<string, Counts>();

  constructor({ measures }: Role) {
    this.#measures = measures;
  }

  add(row: Row, scopes: readonly string[]): void {
    if (!this.worst || row.reward < this.worst.reward) this.worst = row;
    for (const scope of scopes) {
      if (row.win) this.countsOf("seconds", scope).add(Math.floor(row.seconds));
      for (const [name, { barWidth }] of Object.entries(this.#measures))
        if (barWidth) this.countsOf(name, scope).add(Math.ceil(row[name]! / barWidth) - 1);
    }
  }

  /** The bars of a measure's histogram, or for "seconds", the whole seconds of each win. */
  countsOf(column: string, scope: string): Counts {
    const key = `${column} ${scope}`;
    if (!this.#counts.has(key)) this.#counts.set(key, new Counts());
    return this.#counts.get(key)!;
  }
}
