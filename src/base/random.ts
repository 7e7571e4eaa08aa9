import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { mix } from "./mix.ts";

/** One of a seed's many independent streams of random numbers. Stream 0 is the bot's. */
export class Random {
  readonly #generator: RandomGenerator;

  constructor(seed: number, stream = 1) {
    this.#generator = xoroshiro128plusFromState(
      [1, 2, 3, 4].map((word) => mix(mix(seed + mix(word)) ^ mix(stream * 4 + word))),
    );
  }

  /** Uniform in [0, 1). */
  next(): number {
    return uniformFloat32(this.#generator);
  }

  /** Uniform in [-limit, limit). */
  within(limit: number): number {
    return (this.next() * 2 - 1) * limit;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }
}
