// The file that an appeal is graded on.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isFolder } from "../../files/read-file.ts";
import type { Override } from "../overrides.ts";
import { fileEntry, folderEntries, isCalled, isZip, withZipsOpened } from "./entries.ts";
import type { Submission } from "./submission.ts";

/**
 * An override's file that the student did not hand in is looked for on this machine, from the folder of grades.
 * Returns the submission with that file, zip or folder in it, or nothing if the override is not of that kind.
 */
export async function withCorrectedFile(
  submission: Submission,
  { file }: Override,
  folder: string,
): Promise<Submission | undefined> {
  if (!file) return undefined;
  const path = resolve(folder, file.replaceAll("\\", "/"));
  if (!existsSync(path)) return undefined;
  const handedIn = [...submission.entries, ...(submission.earlier ?? [])];
  // A zip that cannot be opened is a reason to bring another file.
  const opened = await withZipsOpened(handedIn).catch(() => []);
  if ([...handedIn, ...opened].some((entry) => isCalled(entry, file))) return undefined;
  if (isFolder(path)) return { ...submission, entries: folderEntries(path), file: undefined };
  const entry = fileEntry(path, basename(path));
  if (isZip(path)) return { ...submission, entries: [entry], file: undefined };
  return {
    ...submission,
    entries: [entry, ...submission.entries.filter((other) => other.path !== entry.path)],
    file: entry.path,
  };
}
