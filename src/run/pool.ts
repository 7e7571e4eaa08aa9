import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import type { Piscina } from "piscina";
import { WorkerError } from "../base/errors.ts";
import { MODULE_EXTENSION, packagePath } from "../files/package-files.ts";
import type { ThreadData } from "../sandbox/cpu-time.ts";
import type { Chunk } from "./chunk.ts";
import type { Executor, PlayedChunk } from "./executor.ts";

/** With less, a bot's deep recursion could exhaust V8's stack before the sandbox's, at a depth that varies from run to run. */
const STACK_MIB = 64;

const WORKER_URL = pathToFileURL(
  packagePath(MODULE_EXTENSION === ".ts" ? "src/entry/worker.ts" : "dist/worker/worker.js"),
);

/** Plays chunks on this machine's worker threads. They start as they are needed. */
export class Pool implements Executor {
  readonly capacity: number;
  readonly #workerUrl: URL;
  #piscina: Promise<Piscina<Chunk, PlayedChunk>> | undefined;
  #isClosed = false;
  readonly #busyThreads = new Int32Array(new SharedArrayBuffer(4));
  #unfinished = 0;

  constructor(workers = availableParallelism(), workerUrl = WORKER_URL) {
    this.capacity = workers;
    this.#workerUrl = workerUrl;
  }

  get isCold(): boolean {
    return !this.#piscina && !this.#isClosed;
  }

  /** Starts a thread now, so that it is ready when the input has been read. */
  warmUp(): void {
    this.#piscina ??= this.#start();
  }

  async #start(): Promise<Piscina<Chunk, PlayedChunk>> {
    const piscina = new (await import("piscina")).Piscina<Chunk, PlayedChunk>({
      filename: new URL("worker-entry.cjs", import.meta.url).href,
      workerData: { workerUrl: this.#workerUrl.href, busyThreads: this.#busyThreads } satisfies ThreadData,
      resourceLimits: { stackSizeMb: STACK_MIB },
      minThreads: 1,
      maxThreads: this.capacity,
      idleTimeout: 60_000,
      execArgv: MODULE_EXTENSION === ".ts" ? ["--import", new URL("register-tsx.mjs", import.meta.url).href] : [],
    });
    // A thread that dies with a chunk rejects that chunk. One that dies idle is replaced, and must not end the process.
    return piscina.on("error", () => {});
  }

  async play(chunk: Chunk, signal?: AbortSignal): Promise<PlayedChunk> {
    this.#count(1);
    try {
      if (this.#isClosed) throw new Error("its pool has been closed");
      return await (await (this.#piscina ??= this.#start())).run(chunk, { signal });
    } catch (cause) {
      throw new WorkerError(`a worker thread failed: ${(cause as Error).message}`, { cause });
    } finally {
      this.#count(-1);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#piscina)?.destroy();
  }

  #count(change: number): void {
    this.#unfinished += change;
    this.#busyThreads[0] = Math.min(this.capacity, this.#unfinished);
  }
}
