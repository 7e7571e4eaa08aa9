import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { ThreadData } from "./cpu-time.ts";
import { type Chunk, type Executor, type PlayedChunk, WorkerError } from "./executor.ts";
import { MODULE_EXTENSION } from "./package-files.ts";

/** With less, a bot's deep recursion could exhaust V8's stack before the sandbox's, at a depth that varies from run to run. */
const STACK_MIB = 64;

/** Plays chunks on this machine's worker threads. One starts at once, and the others as they are needed. */
export class Pool implements Executor {
  readonly capacity: number;
  readonly #piscina: Piscina<Chunk, PlayedChunk>;
  readonly #busyThreads = new Int32Array(new SharedArrayBuffer(4));
  #unfinished = 0;

  constructor(workers = availableParallelism(), workerUrl = new URL(`worker${MODULE_EXTENSION}`, import.meta.url)) {
    this.capacity = workers;
    this.#piscina = new Piscina({
      filename: new URL("worker-entry.cjs", import.meta.url).href,
      workerData: { workerUrl: workerUrl.href, busyThreads: this.#busyThreads } satisfies ThreadData,
      resourceLimits: { stackSizeMb: STACK_MIB },
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: 60_000,
      execArgv: MODULE_EXTENSION === ".ts" ? ["--import", new URL("register-tsx.mjs", import.meta.url).href] : [],
    });
    // A thread that dies with a chunk rejects that chunk. One that dies idle is replaced, and must not end the process.
    this.#piscina.on("error", () => {});
  }

  async play(chunk: Chunk, signal?: AbortSignal): Promise<PlayedChunk> {
    this.#count(1);
    try {
      return await this.#piscina.run(chunk, { signal });
    } catch (cause) {
      throw new WorkerError(`a worker thread failed: ${(cause as Error).message}`, { cause });
    } finally {
      this.#count(-1);
    }
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }

  #count(change: number): void {
    this.#unfinished += change;
    this.#busyThreads[0] = Math.min(this.capacity, this.#unfinished);
  }
}
