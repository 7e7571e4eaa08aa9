import { createContext, Script } from "node:vm";
import { isMainThread } from "node:worker_threads";
import { Interrupted, OvertimeError } from "../base/errors.ts";
import { startCpuTimer } from "./cpu-time.ts";
import { newEngine } from "./engine.ts";
import type { Engine } from "./sandbox.ts";

/** The budget of work misses time spent inside one built-in function. This is far above what that budget allows. */
const BACKSTOP_SECONDS = 10;
/** A busy thread gets a little less processor time than the wall clock shows. */
const WALL_CLOCK_MARGIN = 1.1;
const MAX_ATTEMPTS = 10;

const timed = { context: createContext({ work: undefined }), script: new Script("work()") };

/**
 * Does some work on a new engine, and throws an `OvertimeError` if it takes too much processor time.
 * V8 can stop WebAssembly only by the wall clock, so work that was stopped before it had used its time, as after a
 * suspension or under load, is started again with longer. It must therefore be safe to repeat.
 */
export async function withBackstop<Value>(work: (engine: Engine) => Value, cpuLimitSeconds = Infinity): Promise<Value> {
  const limitSeconds = Math.min(BACKSTOP_SECONDS, cpuLimitSeconds);
  let wallSeconds = limitSeconds * WALL_CLOCK_MARGIN;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++, wallSeconds *= 2) {
    const engine = await newEngine();
    const cpuSeconds = startCpuTimer();
    try {
      timed.context["work"] = () => work(engine);
      const options = { timeout: Math.ceil(wallSeconds * 1000), breakOnSigint: isMainThread };
      return timed.script.runInContext(timed.context, options) as Value;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw new Interrupted("Interrupted.");
      if (code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (cpuSeconds() >= limitSeconds) break;
    }
  }
  throw new OvertimeError(
    `its code was stopped after ${limitSeconds} s of processor time. Look for an endless loop around a slow built-in function`,
  );
}
