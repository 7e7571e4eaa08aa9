import { BotError } from "../base/errors.ts";
import type { Status } from "../tree/status.ts";
import type { HostCall, LeafRunner } from "./script-runner.ts";

type Call = readonly [method: string, first: number | null, second: number | null];

/** What one start, tick or halt of a bot's own code asked of the game, and how it ended. */
export interface Turn {
  readonly calls: Call[];
  status?: Status;
  error?: string;
}

/** Enough to play an episode again without its bots' code. */
export type Recording = Turn[];

/** `questions` only look, so a replay need not repeat them. */
export function recorded(runner: LeafRunner, recording: Recording, questions: readonly string[]): LeafRunner {
  /** A composite's turn has its children's inside it. */
  const open: Turn[] = [];

  function turn<Result extends Status | void>(act: () => Result): Result {
    const current: Turn = { calls: [] };
    recording.push(current);
    open.push(current);
    try {
      const result = act();
      if (result) current.status = result;
      return result;
    } catch (error) {
      current.error = (error as Error).message;
      throw error;
    } finally {
      open.pop();
    }
  }
  return {
    start: (host) =>
      turn(() =>
        runner.start((method, first, second) => {
          if (!questions.includes(method)) open.at(-1)!.calls.push([method, first, second]);
          return host(method, first, second);
        }),
      ),
    tick: (leaf, gameTick) => turn(() => runner.tick(leaf, gameTick)),
    halt: (leaf) => turn(() => runner.halt(leaf)),
  };
}

/**
 * Makes runners that give the same results and orders as the recorded code did, with none of that code. They take their
 * turns from the one recording, in the order in which they are asked. A turn that threw fails, and calls `onError`.
 */
export function replayed(recording: Recording, onError: (error: BotError) => void): () => LeafRunner {
  let position = 0;
  return () => {
    let host: HostCall;
    function turn(): Status {
      // The recording ends at an error, which may have come as the code started.
      const { calls, error, status = "failure" } = recording[position++] ?? { calls: [] };
      // JSON has no NaN, and holds it as null.
      for (const [method, first, second] of calls) host(method, first ?? Number.NaN, second ?? Number.NaN);
      if (error !== undefined) onError(new BotError(error));
      return status;
    }
    return {
      start(given) {
        host = given;
        turn();
      },
      tick: turn,
      halt: turn,
    };
  };
}
