import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../formats/diagnostic.ts";
import { explainingFileErrors, readText } from "./read-file.ts";

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024;
export const MANIFEST = "manifest.json";

/**
 * Makes sure that writing into a folder destroys nothing: it must be empty, or hold a manifest with this
 * fingerprint, which means the same job, finished or not. Clears away the drafts that a killed run left.
 */
export function claimFolder(folder: string, fingerprint: string, what: string): void {
  if (!existsSync(folder)) return;
  const names = explainingFileErrors(folder, "write into", () =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }),
  );
  const manifest = join(folder, MANIFEST);
  const isOurs =
    existsSync(manifest) && readText(manifest, MAX_MANIFEST_BYTES).includes(`"fingerprint": "${fingerprint}"`);
  if (!isOurs && names.some((name) => !name.startsWith("."))) {
    const holds = existsSync(manifest) ? `the results of a different ${what}` : "other files";
    throw new InputError(`this folder holds ${holds}. Give --out a new or empty folder.`, folder);
  }
  for (const name of names) {
    const writer = /\.(\d+)\.partial$/.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
