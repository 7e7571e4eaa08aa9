import { workerData } from "node:worker_threads";

/** What a pool gives each of its threads. */
export interface ThreadData {
  readonly workerUrl: string;
  /** One shared number: how many of the pool's threads have work. */
  readonly busyThreads: Int32Array;
}

/**
 * Returns a function that gives this thread's processor time from now on, in seconds. Unlike the wall clock, it stands
 * still while the process is suspended or waits for a core. Node 20 counts only the whole process's time, so that is
 * divided among the threads that were busy.
 */
export function startCpuTimer(): () => number {
  const start = process.cpuUsage();
  const busyAtStart = countBusyThreads();
  return () => {
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6 / Math.max(1, busyAtStart, countBusyThreads());
  };
}

function countBusyThreads(): number {
  return (workerData as Partial<ThreadData> | null)?.busyThreads?.[0] ?? 1;
}
