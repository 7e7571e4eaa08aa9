import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Request, Result } from "../game/play.ts";
import { type Executor, HarnessError } from "./executor.ts";

const FROM_SOURCE = import.meta.url.endsWith(".ts");

/** Plays chunks on this machine's worker threads, which start as they are needed. */
export class Pool implements Executor {
  readonly capacity: number;
  readonly #piscina: Piscina<readonly Request[], Result[]>;

  constructor(
    workers = availableParallelism(),
    workerUrl = new URL(FROM_SOURCE ? "worker.ts" : "worker.js", import.meta.url),
  ) {
    this.capacity = workers;
    this.#piscina = new Piscina({
      filename: workerUrl.href,
      minThreads: 0,
      maxThreads: workers,
      idleTimeout: 60_000,
      execArgv: FROM_SOURCE ? ["--import", new URL("register-tsx.mjs", import.meta.url).href] : [],
    });
    // A thread that dies with a chunk rejects that chunk. One that dies idle is replaced, and must not end the process.
    this.#piscina.on("error", () => {});
  }

  async play(chunk: readonly Request[]): Promise<Result[]> {
    try {
      return await this.#piscina.run(chunk);
    } catch (cause) {
      throw new HarnessError(`a worker thread failed: ${(cause as Error).message}`, { cause });
    }
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }
}
