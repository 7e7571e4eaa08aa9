import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Request, Result } from "../game/play.ts";
import { type Executor, WorkerError } from "./executor.ts";
import { MODULE_EXTENSION } from "./package-files.ts";

/** Plays chunks on this machine's worker threads. One starts at once, and the others as they are needed. */
export class Pool implements Executor {
  readonly capacity: number;
  readonly #piscina: Piscina<readonly Request[], Result[]>;

  constructor(workers = availableParallelism(), workerUrl = new URL(`worker${MODULE_EXTENSION}`, import.meta.url)) {
    this.capacity = workers;
    this.#piscina = new Piscina({
      filename: new URL("worker-entry.cjs", import.meta.url).href,
      workerData: workerUrl.href,
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: 60_000,
      execArgv: MODULE_EXTENSION === ".ts" ? ["--import", new URL("register-tsx.mjs", import.meta.url).href] : [],
    });
    // A thread that dies with a chunk rejects that chunk. One that dies idle is replaced, and must not end the process.
    this.#piscina.on("error", () => {});
  }

  async play(chunk: readonly Request[]): Promise<Result[]> {
    try {
      return await this.#piscina.run(chunk);
    } catch (cause) {
      throw new WorkerError(`a worker thread failed: ${(cause as Error).message}`, { cause });
    }
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }
}
