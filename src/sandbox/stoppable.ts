// V8 can stop running code only by the wall clock. So work that was stopped before it had used its processor time, as
// after a suspension or under load, is started again with longer. It must therefore be safe to repeat.
import { isMainThread } from "node:worker_threads";
import { createContext, Script } from "node:vm";
import { Interrupted } from "../base/errors.ts";

/** A busy thread gets a little less processor time than the wall clock shows. */
const WALL_CLOCK_MARGIN = 1.1;
const MAX_TRIES = 10;
/** The longest timeout that Node takes. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const timed = { context: createContext({ work: undefined }), script: new Script("work()") };

/** The seconds on the wall clock to allow in each try. */
export function wallClockLimits(cpuSeconds: number): number[] {
  return Array.from({ length: MAX_TRIES }, (_, tries) => cpuSeconds * WALL_CLOCK_MARGIN * 2 ** tries);
}

/** Nothing, if it had to be stopped. On the main thread, Ctrl-C stops it too. */
export function runForAtMost<Value>(wallSeconds: number, work: () => Value): { value: Value } | undefined {
  try {
    timed.context["work"] = work;
    const timeout = Math.min(MAX_TIMEOUT_MS, Math.max(1, Math.ceil(wallSeconds * 1000)));
    return { value: timed.script.runInContext(timed.context, { timeout, breakOnSigint: isMainThread }) as Value };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw new Interrupted("Interrupted.");
    if (code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return undefined;
  } finally {
    timed.context["work"] = undefined;
  }
}
