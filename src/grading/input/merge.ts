// Work that arrives after the first download.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { idFinder } from "../../files/cells.ts";
import { isFolder } from "../../files/read-file.ts";
import type { Override } from "../overrides.ts";
import type { Download } from "./download.ts";
import { type Entry, fileEntry, folderEntries, isZip } from "./entries.ts";
import type { Submission } from "./submission.ts";

/** What is new or changed in the second download takes its student's place, and is late unless its platform says otherwise. */
export async function withLateWork(first: Download, second: Download, path: string): Promise<Download> {
  const isAlike = second.layout === first.layout;
  if (!isAlike && second.layout.name !== "folders")
    throw new InputError(
      `this is ${second.layout.description}, and the first is ${first.layout.description}, so their ids need not be the same people's.`,
      path,
    );
  const byId = new Map(first.submissions.map((submission) => [submission.id, submission]));
  const findIds = idFinder(byId.keys());
  for (const submission of second.submissions) {
    const before = byId.get(isAlike ? submission.id : (findIds(submission.id)[0] ?? submission.id));
    if (before && (await holdsAll(before.entries, submission.entries))) continue;
    const late = second.layout.name === "canvas" ? submission.late : true;
    const identity = isAlike || !before ? submission : { ...before, handedInAt: undefined };
    const earlier = [...(submission.earlier ?? []), ...(before?.entries ?? []), ...(before?.earlier ?? [])];
    byId.set(identity.id, { ...identity, entries: submission.entries, file: submission.file, earlier, late });
  }
  return { layout: first.layout, submissions: [...byId.values()], ignored: [...first.ignored, ...second.ignored] };
}

async function holdsAll(earlier: readonly Entry[], later: readonly Entry[]): Promise<boolean> {
  // A file that cannot be read is flagged when it is graded.
  const bytesOf = (entry: Entry): Promise<Uint8Array> => entry.read().catch(() => new Uint8Array());
  const byPath = new Map(earlier.map((entry) => [entry.path, entry]));
  for (const entry of later) {
    const other = byPath.get(entry.path);
    if (other?.size !== entry.size) return false;
    if (Buffer.compare(await bytesOf(entry), await bytesOf(other)) !== 0) return false;
  }
  return true;
}

/**
 * An override's file that the student did not hand in is looked for on this machine, from the folder of grades.
 * Returns the submission with that file, zip or folder in it, or nothing if the override is not of that kind.
 */
export function withCorrectedFile(submission: Submission, { file }: Override, folder: string): Submission | undefined {
  const handedIn = [...submission.entries, ...(submission.earlier ?? [])];
  if (file === undefined || handedIn.some(({ path }) => path === file || path.endsWith(`/${file}`))) return undefined;
  const path = [folder, "."].map((base) => resolve(base, file.replaceAll("\\", "/"))).find((one) => existsSync(one));
  if (path === undefined) return undefined;
  if (isFolder(path)) return { ...submission, entries: folderEntries(path), file: undefined };
  const entry = fileEntry(path, basename(path));
  if (isZip(path)) return { ...submission, entries: [entry], file: undefined };
  return {
    ...submission,
    entries: [entry, ...submission.entries.filter((other) => other.path !== entry.path)],
    file: entry.path,
  };
}
