import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../base/diagnostic.ts";
import { HarnessError, WorkerError } from "../../base/errors.ts";
import type { Game } from "../../game/contract.ts";
import { type Chunk, withGame } from "../chunk.ts";
import type { Executor, PlayedChunk } from "../executor.ts";
import {
  cannotUse,
  connect,
  type Connection,
  HEARTBEAT_MS,
  isRefusal,
  type Job,
  liveWorkers,
  type Member,
  probe,
  queueNameOf,
  type Reply,
} from "./protocol.ts";

/**
 * How long a run waits for Redis, or for a worker, to come back. It counts heartbeats and not the clock, since nothing
 * can be heard while this process is busy or suspended.
 */
const PATIENCE_BEATS = 20;
const MAX_SENDS = 8;

interface Pending {
  readonly job: Job;
  sends: number;
  resolve(played: PlayedChunk): void;
  reject(error: Error): void;
}

/**
 * Plays chunks on whichever machines run `btlab worker`. A job that Redis loses is sent again, and only the first
 * reply to each is taken. Episodes are pure, so it does not matter which that is.
 */
export class QueueExecutor implements Executor {
  capacity = 1;
  readonly #connection: Connection;
  readonly #game: Game;
  readonly #queue: Queue<Job>;
  readonly #listener: Redis;
  readonly #runId = randomUUID();
  readonly #pending = new Map<string, Pending>();
  readonly #timer: NodeJS.Timeout;
  #jobCount = 0;
  #beatsSinceHealthy = 0;
  /** Why the last check found that nothing can be played. */
  #fault = "";
  #isChecking = false;
  #trouble = "";

  static async open(url: string, game: Game): Promise<QueueExecutor> {
    const connection = await connect(url);
    const workers = await liveWorkers(connection.redis);
    const threads = threadsOf(workers, game);
    if (threads > 0) return new QueueExecutor(connection, game, threads);
    connection.redis.disconnect();
    throw new InputError(noWorker(connection.address, workers, game));
  }

  private constructor(connection: Connection, game: Game, threads: number) {
    this.#game = game;
    this.capacity = threads;
    this.#connection = connection;
    this.#queue = new connection.bullmq.Queue<Job>(queueNameOf(game), {
      connection: connection.redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    }).on("error", ignore);
    this.#listener = connection.redis.duplicate().on("error", ignore);
    this.#listen().catch(ignore);
    this.#timer = setInterval(() => this.#watch(), HEARTBEAT_MS);
  }

  play(chunk: Chunk, signal?: AbortSignal): Promise<PlayedChunk> {
    if (chunk.bots.some(({ game }) => game.code?.hash !== this.#game.code?.hash))
      throw new InputError("--queue plays one game in a run. Test each game's files apart.");
    const jobId = `${this.#runId}-${this.#jobCount++}`;
    const withdraw = (): void => {
      this.#settle({ jobId, error: "the chunk was withdrawn." });
      this.#queue.remove(jobId).catch(ignore);
    };
    signal?.addEventListener("abort", withdraw);
    return new Promise<PlayedChunk>((resolve, reject) => {
      this.#pending.set(jobId, {
        job: { ...withGame(chunk, { name: this.#game.name }), replyTo: this.#replyTo, loadId: this.#game.code?.loadId },
        sends: 0,
        resolve,
        reject,
      });
      this.#send(jobId);
    }).finally(() => signal?.removeEventListener("abort", withdraw));
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    const { redis } = this.#connection;
    const tidying = Promise.allSettled([
      ...[...this.#pending.keys()].map((jobId) => this.#queue.remove(jobId)),
      redis.del(this.#replyTo),
    ]);
    this.#pending.clear();
    // Redis may be the very thing that has gone, so tidying up is not waited for long.
    if (redis.status === "ready") await Promise.race([tidying, sleep(2000, undefined, { ref: false })]);
    for (const client of [redis, this.#listener]) client.disconnect();
  }

  get #replyTo(): string {
    return `btlab:replies:${this.#runId}`;
  }

  #send(jobId: string): void {
    const pending = this.#pending.get(jobId);
    if (!pending) return;
    if (pending.sends++ < MAX_SENDS)
      this.#queue.add("chunk", pending.job, { jobId }).catch((error: Error) => (this.#trouble = error.message));
    else this.#settle({ jobId, error: `a chunk was lost ${MAX_SENDS} times. ${this.#trouble}` });
  }

  async #listen(): Promise<void> {
    while (this.#listener.status !== "end") {
      const popped = await this.#listener.blpop(this.#replyTo, 5).catch(() => sleep(100, null));
      if (popped) this.#settle(JSON.parse(popped[1]) as Reply);
    }
  }

  #settle({ jobId, played, error }: Reply): void {
    const pending = this.#pending.get(jobId);
    this.#pending.delete(jobId);
    if (played) pending?.resolve(played);
    else pending?.reject(new WorkerError(`a queue worker failed: ${error}`));
  }

  /** A check hangs while Redis is away, so the time is watched from outside it. */
  #watch(): void {
    const { address, redis } = this.#connection;
    if (++this.#beatsSinceHealthy > PATIENCE_BEATS) {
      const error = new HarnessError(
        redis.status === "ready" && !this.#isChecking ? this.#fault : `lost Redis at ${address}.`,
      );
      for (const { reject } of this.#pending.values()) reject(error);
    }
    if (this.#isChecking) return;
    this.#isChecking = true;
    this.#check()
      .catch(
        (error: unknown) =>
          (this.#fault = isRefusal(error) ? cannotUse(address, error.message) : `lost Redis at ${address}.`),
      )
      .finally(() => (this.#isChecking = false));
  }

  async #check(): Promise<void> {
    const { address, redis } = this.#connection;
    await probe(redis);
    const workers = await liveWorkers(redis);
    const threads = threadsOf(workers, this.#game);
    if (threads === 0) {
      this.#fault = noWorker(address, workers, this.#game);
      return;
    }
    this.capacity = threads;
    this.#beatsSinceHealthy = 0;
    const jobIds = [...this.#pending.keys()];
    const exist = await Promise.all(jobIds.map((jobId) => redis.exists(this.#queue.toKey(jobId))));
    // A job is also gone when it has just been done, and its reply is on its way.
    if (exist.includes(0)) await sleep(HEARTBEAT_MS / 2, undefined, { ref: false });
    jobIds.forEach((jobId, index) => exist[index] || this.#send(jobId));
  }
}

function threadsOf(workers: readonly Member[], game: Game): number {
  return workers.reduce((sum, { queue, threads }) => sum + (queue === queueNameOf(game) ? threads : 0), 0);
}

function noWorker(address: string, workers: readonly Member[], game: Game): string {
  const refused =
    workers.length > 0 ? ` One running ${workers[0]!.queue} is refused, since this is ${queueNameOf(game)}.` : "";
  return `no worker is listening at ${address}.${refused} Start "btlab worker --queue" with that address${game.code ? ", this --game" : ""} and this version of btlab.`;
}

/** Connections reconnect by themselves, and `watch` reports one that stays broken. */
function ignore(): void {}
