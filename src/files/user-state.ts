// What btlab remembers for one user between commands. Losing it costs only time, or a question asked again.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

function pathOf(name: string): string {
  return join(process.env["XDG_STATE_HOME"] || join(homedir(), ".local/state"), "btlab", name);
}

export function readState(name: string): string | undefined {
  try {
    return readFileSync(pathOf(name), "utf8");
  } catch {
    return undefined;
  }
}

export function writeState(name: string, text: string): void {
  try {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), text);
  } catch {
    // There may be no home to write in.
  }
}
