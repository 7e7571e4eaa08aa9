/** The default number of states that one search may visit. */
export const DEFAULT_LIMIT = 300_000;
/** Work is counted in characters of keys and in replayed replies, which is about what both time and memory go by. */
const WORK_PER_STATE = 400;

export class OutOfBudget extends Error {}

/** Bounds a search by counting, and not by the clock, so that it ends the same way on every machine. */
export class Budget {
  states = 0;
  readonly #limit: number;
  #work = 0;

  constructor(limit = DEFAULT_LIMIT) {
    this.#limit = limit;
  }

  /** For a small search after the main one, which may have used it all. */
  renew(): void {
    this.states = this.#work = 0;
  }

  visit(): void {
    if (this.states >= this.#limit) throw new OutOfBudget();
    this.states++;
  }

  spend(work: number): void {
    if ((this.#work += work) > this.#limit * WORK_PER_STATE) throw new OutOfBudget();
  }
}
