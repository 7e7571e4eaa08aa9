import type { Level } from "../game/level.ts";
import type { Bot } from "../game/bot.ts";
import type { Request, Result } from "../game/play.ts";
import { type SeedRange, seedsIn } from "../formats/seeds.ts";
import type { Executor } from "./executor.ts";

/** Large enough to hide the cost of sending it, and small enough to keep the last worker's tail short. */
const MAX_CHUNK = 50;
const CHUNKS_AHEAD_PER_WORKER = 8;

/** Requests that are made as they are needed, so that memory is flat in their number. */
export interface Batch {
  readonly size: number;
  readonly requests: Iterable<Request>;
}

export interface Progress {
  start(total: number): void;
  advance(episodes: number): void;
  stop(): void;
}

export interface RunnerOptions {
  readonly signal?: AbortSignal;
  readonly progress?: Progress;
}

/** The one way that batches of episodes are played. */
export class Runner {
  readonly #executor: Executor;
  readonly #options: RunnerOptions;

  constructor(executor: Executor, options: RunnerOptions = {}) {
    this.#executor = executor;
    this.#options = options;
  }

  /** Results come in the order of their requests, however the work was shared out. */
  async *play({ size, requests }: Batch): AsyncGenerator<Result> {
    const { progress } = this.#options;
    const executor = this.#executor;
    const chunkSize = Math.min(MAX_CHUNK, Math.ceil(size / (executor.capacity * 4)));
    const chunks = chunksOf(requests, chunkSize);
    const pending: Promise<Result[]>[] = [];
    progress?.start(size);
    try {
      for (;;) {
        while (pending.length < executor.capacity * CHUNKS_AHEAD_PER_WORKER) {
          const chunk = chunks.next().value;
          if (!chunk) break;
          const results = executor.play(chunk);
          // Its failure is thrown when its turn comes, not as an unhandled rejection before.
          results.catch(() => {});
          pending.push(results);
        }
        if (pending.length === 0) return;
        const results = await this.#unlessAborted(pending.shift()!);
        progress?.advance(results.length);
        yield* results;
      }
    } finally {
      progress?.stop();
    }
  }

  async playAll(requests: readonly Request[]): Promise<Result[]> {
    const results: Result[] = [];
    for await (const result of this.play({ size: requests.length, requests })) results.push(result);
    return results;
  }

  close(): Promise<void> {
    return this.#executor.close();
  }

  #unlessAborted<Value>(promise: Promise<Value>): Promise<Value> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal!.reason as Error);
      signal?.addEventListener("abort", abort);
      promise.finally(() => signal?.removeEventListener("abort", abort)).then(resolve, reject);
    });
  }
}

function* chunksOf<Item>(items: Iterable<Item>, size: number): Generator<Item[], undefined> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** Every bot on every level with every seed, in that order. */
export function everyEpisode(
  bots: readonly Bot[],
  levels: readonly Level[],
  seeds: SeedRange,
  settings: Omit<Request, "bot" | "level" | "seed"> = {},
): Batch {
  function* requests(): Generator<Request> {
    for (const bot of bots)
      for (const level of levels) for (const seed of seedsIn(seeds)) yield { bot, level, seed, ...settings };
  }
  return { size: bots.length * levels.length * seeds.count, requests: { [Symbol.iterator]: requests } };
}
