import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../formats/diagnostic.ts";
import { explainingFileErrors, readText } from "./read-file.ts";

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024;
export const MANIFEST = "manifest.json";

/**
 * Makes sure that writing into a folder destroys nothing: it must be empty but for `inputs`, or hold a manifest with this
 * fingerprint, which means the same job, finished or not. Clears away the drafts that a killed run left.
 */
export function claimFolder(folder: string, fingerprint: string, what: string, inputs: readonly string[] = []): void {
  if (!existsSync(folder)) return;
  const names = explainingFileErrors(folder, "write into", () => readdirSync(folder));
  const manifest = readManifest(folder);
  const found = manifest["fingerprint"] ?? (manifest["manifest"] as typeof manifest | undefined)?.["fingerprint"];
  if (found !== fingerprint && names.some((name) => !name.startsWith(".") && !inputs.includes(name))) {
    const holds = found ? `the results of a different ${what}` : "other files";
    throw new InputError(`this folder holds ${holds}. Give --out a new or empty folder.`, folder);
  }
  for (const name of readdirSync(folder, { recursive: found === fingerprint, encoding: "utf8" })) {
    const writer = /\.(\d+)\.partial$/.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

/** Empty if the folder has none of ours. */
export function readManifest(folder: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(readText(join(folder, MANIFEST), MAX_MANIFEST_BYTES)) as object) };
  } catch {
    return {};
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
