import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { columnsOf, type Row, type RowFormat, rowOf, seedLabel } from "../../game/row.ts";

/** Five times what an experiment may hold. Each bot on each level costs a kilobyte or two to compare. */
const MAX_GROUPS = 250_000;
const TAKEN = "";

export interface Run {
  readonly file: string;
  readonly format: RowFormat;
  /** It can be gone through more than once. */
  readonly rows: AsyncIterable<Row> | Iterable<Row>;
}

/** One bot's rows on one level. */
export interface Group {
  readonly bot: string;
  readonly level: string;
  /** Each row is kept as JSON, which takes a fraction of the memory of an object. */
  readonly bySeed: Map<string, string>;
  untaken: number;
}

/** The rows of a run, waiting to be taken by their partners. */
export class StoredRun {
  readonly #groups = new Map<string, Group>();
  readonly #columns: readonly string[];

  constructor(format: RowFormat) {
    this.#columns = columnsOf(format);
  }

  /** Throws if the run has this episode already. */
  add(row: Row, file: string): void {
    const [{ bot, level }, seed] = [row, seedLabel(row)];
    const key = JSON.stringify([bot, level]);
    const group = this.#groups.get(key) ?? { bot, level, bySeed: new Map<string, string>(), untaken: 0 };
    if (this.#groups.set(key, group).size > MAX_GROUPS)
      throw new InputError(`bots times levels is over the limit of ${MAX_GROUPS}.`, file);
    if (group.bySeed.has(seed)) throw repeated(row, file);
    group.bySeed.set(seed, JSON.stringify(this.#columns.map((column) => row[column])));
    group.untaken++;
  }

  /** That bot's row for the same level and seed as this row of another file. Each can be taken once. */
  take(bot: string, partner: Row, file: string): Row | undefined {
    const group = this.#groups.get(JSON.stringify([bot, partner.level]));
    const stored = group?.bySeed.get(seedLabel(partner));
    if (!group || stored === undefined) return undefined;
    if (stored === TAKEN) throw repeated(partner, file);
    group.bySeed.set(seedLabel(partner), TAKEN);
    group.untaken--;
    return rowOf(this.#columns, JSON.parse(stored) as unknown[]);
  }

  get groups(): Group[] {
    return [...this.#groups.values()];
  }
}

function repeated({ bot, level, seed }: Row, file: string): InputError {
  return new InputError(`has two rows for ${quote(bot)} on ${quote(level)} with seed ${seed}. Keep one.`, file);
}
