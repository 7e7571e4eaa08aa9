import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { scratch } from "../support/files.ts";

/** A scratch copy of what a release wrote. The folders beside this file are never edited. */
export function storedWith(release) {
  const folder = scratch();
  cpSync(fileURLToPath(new URL(release, import.meta.url)), folder.path(), { recursive: true });
  return folder;
}

/** A stored file that is compared with itself is spoilt first, or a run that wrote nothing would pass. */
export function spoil(folder, ...names) {
  for (const name of names) folder.write(name, "stale");
}
