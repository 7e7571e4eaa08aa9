import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import type { Entry } from "./entries.ts";

export interface Identity {
  readonly student: string;
  readonly id: string;
  readonly late: boolean;
  /** The file's name could also be read with another number as the id. */
  readonly isIdUncertain?: boolean;
  /** The path that feedback must have for the platform to take it back, if the platform can. */
  readonly returnPath?: string;
}

export interface Submission extends Identity {
  readonly entries: readonly Entry[];
  /** The files of earlier attempts, newest first. Only an override can have one graded. */
  readonly earlier?: readonly Entry[];
  /** The bot among them, if that is already known. */
  readonly file?: string;
}

/** One file of a download, and whose it is. */
export interface HandedIn {
  readonly identity: Identity;
  readonly entry: Entry;
  /** The path as the student knew it. It is empty for a file that only shows that an attempt was made. */
  readonly path: string;
  /** Higher for a later attempt. */
  readonly attempt?: number;
}

/** One submission for each id, holding the files of its latest attempt. */
export function byStudent(files: readonly HandedIn[], platform: string): Submission[] {
  const students = new Map<string, { identity: Identity; attempt: number; entries: Entry[] }>();
  for (const { identity, entry, path, attempt = 0 } of files) {
    const { id, student } = identity;
    const known = students.get(id);
    if (known && known.identity.student !== student) {
      throw new InputError(
        `files for ${quote(known.identity.student)} and ${quote(student)} both carry the ${platform} id ${id}. Rename them alike if they are one student's. If the names only look like ${platform}'s, give --layout folders.`,
      );
    }
    if (known && known.attempt > attempt) continue;
    const kept = known?.attempt === attempt ? known : { identity, attempt, entries: [] };
    kept.identity = { ...kept.identity, late: kept.identity.late || identity.late };
    if (path !== "") kept.entries.push({ ...entry, path });
    students.set(id, kept);
  }
  const earlier = new Map<string, Entry[]>();
  for (const {
    identity: { id },
    entry,
    path,
    attempt = 0,
  } of files.toSorted((a, b) => (b.attempt ?? 0) - (a.attempt ?? 0)))
    if (path !== "" && attempt < students.get(id)!.attempt)
      earlier.set(id, [...(earlier.get(id) ?? []), { ...entry, path }]);
  return [...students.values()].map(({ identity, entries }) => ({
    ...identity,
    entries,
    earlier: earlier.get(identity.id),
  }));
}
