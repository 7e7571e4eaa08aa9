import { setMaxListeners } from "node:events";
import { GameError, OvertimeError } from "../base/errors.ts";
import type { Request, Result } from "../game/play.ts";
import { chunkOf } from "./chunk.ts";
import type { Executor } from "./executor.ts";

/** Plays the chunks of one batch. When one fails, or together they take too long, the rest are withdrawn. */
export class BatchPlayer {
  readonly #executor: Executor;
  readonly #cpuLimitSeconds: number | undefined;
  readonly #failure = new AbortController();
  #cpuSeconds = 0;

  constructor(executor: Executor, cpuLimitSeconds?: number) {
    this.#executor = executor;
    this.#cpuLimitSeconds = cpuLimitSeconds;
    setMaxListeners(0, this.#failure.signal);
  }

  /** Gives a result for every request, or throws the batch's first fault. */
  async play(requests: readonly Request[]): Promise<Result[]> {
    const { signal } = this.#failure;
    const cpuLimitSeconds = this.#cpuLimitSeconds;
    try {
      signal.throwIfAborted();
      const { results, cpuSeconds, stopped } = await this.#executor.play(chunkOf(requests, cpuLimitSeconds), signal);
      if (stopped !== undefined) {
        const { bot, level, seed } = requests[results.length]!;
        throw new (stopped.by === "game" ? GameError : OvertimeError)(
          stopped.reason,
          `${bot.name} on ${level.name}, seed ${seed}`,
        );
      }
      this.#cpuSeconds += cpuSeconds;
      if (this.#cpuSeconds > (cpuLimitSeconds ?? Infinity))
        throw new OvertimeError(
          `its episodes took over ${cpuLimitSeconds} s of processor time, which --time-limit can raise`,
        );
      return results;
    } catch (error) {
      this.#failure.abort(error);
      throw signal.reason;
    }
  }
}
