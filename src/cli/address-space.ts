import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";

/** Without it, each WebAssembly memory reserves about 10 GB of addresses. It can only be given when Node starts. */
const FLAG = "--disable-wasm-trap-handler";
const LIMITS_FILE = "/proc/self/limits";

/** Whether this process has a limit, as `ulimit -v` sets on a shared cluster, that WebAssembly could exceed. */
export function lacksAddressSpace(): boolean {
  const hasFlag = [...process.execArgv, process.env["NODE_OPTIONS"]].some((words) => words?.includes(FLAG));
  return !hasFlag && existsSync(LIMITS_FILE) && /^Max address space +\d/m.test(readFileSync(LIMITS_FILE, "utf8"));
}

/** Runs the same command in a process that needs less, and returns its exit status. */
export async function restartWithLessAddressSpace(): Promise<number> {
  const child = spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  const [status, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  return status ?? 128 + constants.signals[signal];
}
