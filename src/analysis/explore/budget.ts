/** The default number of situations that one search may visit. */
const DEFAULT_LIMIT = 300_000;
/** Work is counted in characters of keys and in replayed replies, which is about what both time and memory go by. */
const WORK_PER_SITUATION = 400;

export class OutOfBudget extends Error {}

/** Bounds a search by counting, and not by the clock, so that it ends the same way on every machine. */
export class Budget {
  situations = 0;
  readonly #limit: number;
  #work = 0;

  constructor(limit = DEFAULT_LIMIT) {
    this.#limit = limit;
  }

  /** For a small search after the main one, which may have used it all. */
  renew(): void {
    this.situations = this.#work = 0;
  }

  visit(): void {
    if (this.situations >= this.#limit) throw new OutOfBudget();
    this.situations++;
  }

  spend(work: number): void {
    if ((this.#work += work) > this.#limit * WORK_PER_SITUATION) throw new OutOfBudget();
  }
}
