/** The mean and variance of a stream of numbers, by Welford's method. */
export class Moments {
  count = 0;
  sum = 0;
  #mean = 0;
  #squares = 0;

  static of(values: Iterable<number>): Moments {
    const moments = new Moments();
    for (const value of values) moments.add(value);
    return moments;
  }

  /** A copy with one more value. */
  with(value: number): Moments {
    const copy = new Moments();
    [copy.count, copy.sum, copy.#mean, copy.#squares] = [this.count, this.sum, this.#mean, this.#squares];
    copy.add(value);
    return copy;
  }

  add(value: number): void {
    const step = value - this.#mean;
    this.sum += value;
    this.#mean += step / ++this.count;
    this.#squares += step * (value - this.#mean);
  }

  /** NaN when there are no values. */
  get mean(): number {
    return this.sum / this.count;
  }

  /** NaN with fewer than two values. */
  get standardError(): number {
    return Math.sqrt(this.#squares / (this.count - 1) / this.count);
  }
}
