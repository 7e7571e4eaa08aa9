import { Interrupted } from "../base/errors.ts";
import type { Game } from "../game/contract.ts";
import { Pool } from "../run/pool.ts";
import { type ProgressBar, Runner } from "../run/runner.ts";

export interface RunnerFlags {
  readonly workers?: number;
  readonly queue?: string;
}

export const RESUMABLE = "Run the same command to go on from here.";

interface Options<Loaded> {
  /** Reads the input while the threads start. Nothing needs tidying yet, so Ctrl-C ends the process at once. */
  readonly load?: () => Promise<Loaded>;
  /** Unless this is set, a thread starts while `load` reads. */
  readonly mayBeTiny?: boolean;
  readonly afterInterrupt?: string;
  readonly bar?: boolean;
}

/** Creates a runner that shows its progress and stops cleanly on Ctrl-C, uses it, and closes it. */
export async function withRunner<Value, Loaded = undefined>(
  flags: RunnerFlags,
  game: Game,
  use: (runner: Runner, loaded: Loaded) => Promise<Value>,
  { load, mayBeTiny, afterInterrupt = "Nothing was written.", bar = true }: Options<Loaded> = {},
): Promise<Value> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Interrupted(`Interrupted. ${afterInterrupt}`));
  const executor =
    flags.queue === undefined
      ? new Pool(flags.workers)
      : await (await import("../run/queue/queue-executor.ts")).QueueExecutor.open(flags.queue, game);
  if (load && !mayBeTiny && executor instanceof Pool) executor.warmUp();
  const runner = new Runner(executor, {
    signal: controller.signal,
    progress: bar && process.stderr.isTTY ? await progressBar() : undefined,
  });
  try {
    const loaded = (await load?.()) as Loaded;
    process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
    return await use(runner, loaded);
  } finally {
    await runner.close();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

async function progressBar(): Promise<ProgressBar> {
  const { SingleBar } = (await import("cli-progress")).default;
  const bar = new SingleBar({
    format: "{bar} {value}/{total} {unit}, {eta_formatted} left",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    linewrap: true,
  });
  return {
    start: (total, unit) => bar.start(total, 0, { unit }),
    advance: (count) => bar.increment(count),
    stop: () => bar.stop(),
  };
}
