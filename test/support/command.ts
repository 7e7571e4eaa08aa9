import { isMainThread } from "node:worker_threads";
import { format } from "node:util";
import { vi } from "vitest";
import { runCommand } from "../../src/cli/run-command.ts";

/** Runs the command in this process, as if started in a folder. A real start costs a second or two, mostly in warming up. */
export async function runHere(folder, words) {
  const output = { stdout: "", stderr: "" };
  const spies = [
    ["log", "stdout"],
    ["error", "stderr"],
  ].flatMap(([method, stream]) => [
    vi.spyOn(console, method).mockImplementation((...parts) => (output[stream] += `${format(...parts)}\n`)),
    vi.spyOn(process[stream], "write").mockImplementation((text) => (output[stream] += text)),
  ]);
  const home = process.cwd();
  enter(folder);
  try {
    await runCommand(words);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    enter(home);
    for (const spy of spies) spy.mockRestore();
  }
}

/** Mutation testing runs in threads, which cannot change their folder. The tests that it runs give whole paths. */
function enter(folder) {
  if (isMainThread) process.chdir(folder);
}
