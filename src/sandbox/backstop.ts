import { OvertimeError } from "../base/errors.ts";
import { startCpuTimer } from "./cpu-time.ts";
import { Engine } from "./engine.ts";
import { runForAtMost, wallClockLimits } from "./stoppable.ts";

/** The budget of work misses time spent inside one built-in function. This is far above what that budget allows. */
const BACKSTOP_SECONDS = 10;

/** Does some work on so many new engines, and throws an `OvertimeError` if it takes too much processor time. */
export function withBackstop<Value>(
  count: number,
  work: (engines: Engine[]) => Value,
  cpuLimitSeconds = Infinity,
): Promise<Value> {
  return withBackstopOn(() => Promise.all(Array.from({ length: count }, Engine.create)), work, cpuLimitSeconds);
}

/** Work that is stopped before it has had its processor time is tried again, on what `prepare` then gives. */
export async function withBackstopOn<Prepared, Value>(
  prepare: (isRetry: boolean) => Promise<Prepared>,
  work: (prepared: Prepared) => Value,
  cpuLimitSeconds = Infinity,
): Promise<Value> {
  const limitSeconds = Math.min(BACKSTOP_SECONDS, cpuLimitSeconds);
  for (const [tries, wallSeconds] of wallClockLimits(limitSeconds).entries()) {
    const prepared = await prepare(tries > 0);
    const cpuSeconds = startCpuTimer();
    const done = runForAtMost(wallSeconds, () => work(prepared));
    if (done) return done.value;
    if (cpuSeconds() >= limitSeconds) break;
  }
  throw new OvertimeError(
    `its code was stopped after ${limitSeconds} s of processor time. Look for an endless loop around a slow built-in function`,
  );
}
