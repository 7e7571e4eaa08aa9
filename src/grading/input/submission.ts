import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import type { Entry } from "./entries.ts";

export interface Identity {
  readonly student: string;
  readonly id: string;
  readonly late: boolean;
  /** In milliseconds on the platform's own clock, if the download says. */
  readonly handedInAt?: number;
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
  const filesById = new Map<string, HandedIn[]>();
  for (const file of files) {
    const { id, student } = file.identity;
    const own = filesById.get(id) ?? [];
    const known = own[0]?.identity.student ?? student;
    if (known !== student) {
      throw new InputError(
        `files for ${quote(known)} and ${quote(student)} both carry the ${platform} id ${id}. Rename them alike if they are one student's. If the names only look like ${platform}'s, give --layout folders.`,
      );
    }
    own.push(file);
    filesById.set(id, own);
  }
  return [...filesById.values()].map(submissionOf);
}

function submissionOf(files: readonly HandedIn[]): Submission {
  const newestFirst = files.toSorted((a, b) => (b.attempt ?? 0) - (a.attempt ?? 0));
  const latest = newestFirst.filter(({ attempt }) => attempt === newestFirst[0]!.attempt);
  const entriesOf = (some: readonly HandedIn[]): Entry[] =>
    some.flatMap(({ entry, path }) => (path === "" ? [] : { ...entry, path }));
  return {
    ...latest[0]!.identity,
    late: latest.some(({ identity }) => identity.late),
    entries: entriesOf(latest),
    earlier: entriesOf(newestFirst.slice(latest.length)),
  };
}

export function labelOf({ id, student }: Pick<Identity, "id" | "student">): string {
  return student === id ? id : `${student} (${id})`;
}
