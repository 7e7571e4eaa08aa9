import { setImmediate } from "node:timers/promises";
import { WorkerError } from "../base/errors.ts";
import { type SeedRange, seedsIn } from "../base/seeds.ts";
import type { Bot } from "../game/bot.ts";
import type { Level } from "../game/contract.ts";
import { hasScripts } from "../game/lineup.ts";
import { countRounds, Matchup, requestFor } from "../game/matchup.ts";
import {
  fullRequest,
  measuredBot,
  type Request,
  type RequestSettings,
  type Result,
  type SoloRequest,
} from "../game/play.ts";
import { BatchPlayer, type CpuAccount } from "./batch-player.ts";
import type { Executor } from "./executor.ts";
import { playChunk } from "./play-chunk.ts";

/** Large enough to hide the cost of sending it, and small enough to keep the last worker's tail short. */
const MAX_CHUNK = 50;
/** Fewer are played sooner than another thread could start. */
export const MIN_CHUNK = 4;
const CHUNKS_AHEAD_PER_WORKER = 8;

/** Requests that are made as they are needed, so that memory is flat in their number. */
export interface Batch<Each = Request | SoloRequest> {
  readonly size: number;
  readonly requests: Iterable<Each>;
  /** If it overdraws this, it is given up with an `OvertimeError`. */
  readonly account?: CpuAccount;
}

export interface ProgressBar {
  start(total: number, unit: string): void;
  advance(count: number): void;
  stop(): void;
}

export interface RunnerOptions {
  readonly signal?: AbortSignal;
  readonly progress?: ProgressBar;
}

interface Task {
  readonly player: BatchPlayer;
  readonly requests: readonly Request[];
}

/** The one way that batches of episodes are played. */
export class Runner {
  readonly #executor: Executor;
  readonly #options: RunnerOptions;
  #hasPlayedHere = false;

  constructor(executor: Executor, options: RunnerOptions = {}) {
    this.#executor = executor;
    this.#options = options;
  }

  /** Results come in the order of their requests, however the work was shared out. */
  async *play(batch: Batch): AsyncGenerator<Result> {
    for await (const results of this.#playChunks(this.#tasksOf([batch], this.#chunkSize(batch.size)), batch.size)) {
      if (results instanceof WorkerError) throw results;
      yield* results;
    }
  }

  /** Plays several batches as one, and gives each one's results, or the fault that spoilt that one alone. */
  async *playEach(batches: readonly Batch[]): AsyncGenerator<Result[] | WorkerError> {
    const total = batches.reduce((sum, { size }) => sum + size, 0);
    const chunkSize = this.#chunkSize(total);
    const played = this.#playChunks(this.#tasksOf(batches, chunkSize), total);
    try {
      for (const { size } of batches) {
        const parts: (Result[] | WorkerError)[] = [];
        while (parts.length * chunkSize < size) parts.push((await played.next()).value!);
        yield parts.find((part) => part instanceof WorkerError) ?? (parts as Result[][]).flat();
      }
    } finally {
      await played.return(undefined);
    }
  }

  async playAll(requests: readonly (Request | SoloRequest)[]): Promise<Result[]> {
    const results: Result[] = [];
    for await (const result of this.play({ size: requests.length, requests })) results.push(result);
    return results;
  }

  /** For work that plays many batches at once: a bar that counts its parts, and a runner that leaves the bar alone. */
  counting(total: number, unit: string): { runner: Runner; progress: ProgressBar | undefined } {
    if (total === 1) return { runner: this, progress: undefined };
    const { progress, signal } = this.#options;
    progress?.start(total, unit);
    return { runner: new Runner(this.#executor, { signal }), progress };
  }

  /** For long work between batches. A signal is heard only when the event loop gets a turn. */
  async stopIfInterrupted(): Promise<void> {
    await setImmediate();
    this.#options.signal?.throwIfAborted();
  }

  close(): Promise<void> {
    return this.#executor.close();
  }

  #chunkSize(total: number): number {
    return Math.max(MIN_CHUNK, Math.min(MAX_CHUNK, Math.ceil(total / (this.#executor.capacity * 4))));
  }

  *#tasksOf(batches: readonly Batch[], chunkSize: number): Generator<Task, undefined> {
    for (const batch of batches) {
      let player: BatchPlayer | undefined;
      for (const some of chunksOf(batch.requests, chunkSize)) {
        const requests = some.map(fullRequest);
        player ??= new BatchPlayer(
          batches.length === 1 ? this.#executorFor(batch, requests) : this.#executor,
          batch.account,
        );
        yield { player, requests };
      }
    }
  }

  /** The first tiny batch is played in this thread, unless it has code or a time limit that could need it stopped. */
  #executorFor({ account, size }: Batch, requests: readonly Request[]): Pick<Executor, "play"> {
    const { game } = measuredBot(requests[0]!);
    const isHarmless =
      !account && !game.code && requests.every((one) => !hasScripts(one.lineup) && measuredBot(one).game === game);
    if (size > MIN_CHUNK || !this.#executor.isCold || !isHarmless || this.#hasPlayedHere) return this.#executor;
    this.#hasPlayedHere = true;
    return { play: (chunk) => playChunk(chunk, game) };
  }

  async *#playChunks(
    tasks: Iterator<Task, undefined>,
    total: number,
  ): AsyncGenerator<Result[] | WorkerError, undefined> {
    const { progress } = this.#options;
    const executor = this.#executor;
    const pending: { size: number; outcome: Promise<Result[] | Error> }[] = [];
    progress?.start(total, "episodes");
    try {
      for (;;) {
        while (pending.length < executor.capacity * CHUNKS_AHEAD_PER_WORKER) {
          const task = tasks.next().value;
          if (!task) break;
          const { player, requests } = task;
          // A failure waits for its turn, and must not be an unhandled rejection meanwhile.
          pending.push({ size: requests.length, outcome: player.play(requests).catch((error: Error) => error) });
        }
        const oldest = pending.shift();
        if (!oldest) return undefined;
        const outcome = await this.#unlessAborted(oldest.outcome);
        if (outcome instanceof Error && !(outcome instanceof WorkerError)) throw outcome;
        progress?.advance(oldest.size);
        yield outcome;
      }
    } finally {
      progress?.stop();
    }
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

/** Every bot on every level with every seed, in that order. Where a matchup has several seats, each seed is played in each. */
export function everyEpisode(
  bots: readonly Bot[],
  levels: readonly (Matchup | Level)[],
  seeds: SeedRange,
  settings: RequestSettings = {},
): Batch<Request> {
  const matchups = levels.map((level) => (level instanceof Matchup ? level : new Matchup(bots[0]!.game, level)));
  function* requests(): Generator<Request> {
    for (const bot of bots)
      for (const matchup of matchups)
        for (const seed of seedsIn(seeds))
          for (const round of matchup.roundsOf(seed)) yield { ...requestFor(bot, round), ...settings };
  }
  return { size: bots.length * countRounds(matchups) * seeds.count, requests: { [Symbol.iterator]: requests } };
}
