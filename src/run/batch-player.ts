import { setMaxListeners } from "node:events";
import { GameError, OvertimeError } from "../base/errors.ts";
import { botNames } from "../game/lineup.ts";
import type { Request, Result } from "../game/play.ts";
import { chunkOf } from "./chunk.ts";
import type { Executor } from "./executor.ts";

/** Processor time that may be used, and that has been. Several batches may draw on one. */
export interface CpuAccount {
  readonly limitSeconds: number;
  spentSeconds: number;
}

export function overtime({ limitSeconds }: CpuAccount): OvertimeError {
  return new OvertimeError(`it took over ${limitSeconds} s of processor time, which --time-limit can raise`);
}

/** Plays the chunks of one batch. When one fails, or together they take too long, the rest are withdrawn. */
export class BatchPlayer {
  readonly #executor: Pick<Executor, "play">;
  readonly #account: CpuAccount | undefined;
  readonly #failure = new AbortController();

  constructor(executor: Pick<Executor, "play">, account?: CpuAccount) {
    this.#executor = executor;
    this.#account = account;
    setMaxListeners(0, this.#failure.signal);
  }

  /** Gives a result for every request, or throws the batch's first fault. */
  async play(requests: readonly Request[]): Promise<Result[]> {
    const { signal } = this.#failure;
    const account = this.#account;
    try {
      signal.throwIfAborted();
      if (account && account.spentSeconds > account.limitSeconds) throw overtime(account);
      const { results, cpuSeconds, stopped } = await this.#executor.play(
        chunkOf(requests, account?.limitSeconds),
        signal,
      );
      if (stopped !== undefined) {
        if (account && stopped.by === "overtime") account.spentSeconds = Infinity;
        const { level, lineup, seed } = requests[results.length]!;
        throw new (stopped.by === "game" ? GameError : OvertimeError)(
          stopped.reason,
          `${botNames(Object.values(lineup))} on ${level.name}, seed ${seed}`,
        );
      }
      if (account && (account.spentSeconds += cpuSeconds) > account.limitSeconds) throw overtime(account);
      return results;
    } catch (error) {
      this.#failure.abort(error);
      throw signal.reason;
    }
  }
}
