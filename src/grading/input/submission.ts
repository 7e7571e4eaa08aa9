import { InputError } from "../../base/diagnostic.ts";
import { groupBy } from "../../base/group-by.ts";
import { quote } from "../../base/wording.ts";
import type { Entry } from "./entries.ts";

export interface Student {
  readonly student: string;
  readonly id: string;
  /** The other numbers in the file's name that could be read as the id. */
  readonly otherIds?: readonly string[];
}

/** What a download says of when work was handed in. */
export interface Timing {
  readonly late: boolean;
  /** In milliseconds on the platform's own clock, if the download says. */
  readonly handedInAt?: number;
  /** In place of both, from a folder of grades that kept only this. */
  readonly daysLate?: number;
}

/** The files that a student handed in at one time. */
export interface Attempt extends Timing {
  readonly entries: readonly Entry[];
  /** The file that was named, if the others only lie beside it. */
  readonly file?: string;
  /** Higher for a later attempt, on a platform whose names say which that is. */
  readonly order?: number;
  /** The path that feedback must have for the platform to take it back, if the platform can. */
  readonly returnPath?: string;
  /** A newer copy of its download has taken its place. Only an override can have it graded. */
  readonly isReplaced?: boolean;
}

export interface Submission extends Student {
  /** The oldest first. There is at least one. */
  readonly attempts: readonly Attempt[];
}

/** One file of a download, whose it is, and the attempt that it belongs to. */
export interface HandedIn extends Student, Pick<Attempt, "late" | "handedInAt" | "order" | "returnPath"> {
  readonly entry: Entry;
  /** The path as the student knew it. It is empty for a file that only shows that an attempt was made. */
  readonly path: string;
}

/** One submission for each id, with an attempt for each order. */
export function byStudent(files: readonly HandedIn[], platform: string): Submission[] {
  return Array.from(
    groupBy(files, ({ id }) => id),
    ([id, own]) => {
      const { otherIds, student } = own[0]!;
      const other = own.find((file) => file.student !== student);
      if (other)
        throw new InputError(
          `files for ${quote(student)} and ${quote(other.student)} both carry the ${platform} id ${id}. Rename them alike if they are one student's. If the names only look like ${platform}'s, give --layout folders.`,
        );
      const attempts = [...groupBy(own, ({ order }) => order).values()].map(attemptOf);
      return { student, id, otherIds, attempts: attempts.toSorted((a, b) => a.order! - b.order!) };
    },
  );
}

function attemptOf(files: readonly HandedIn[]): Attempt {
  const { handedInAt, order } = files[0]!;
  return {
    late: files.some(({ late }) => late),
    handedInAt,
    order,
    returnPath: files.find(({ returnPath }) => returnPath)?.returnPath,
    entries: files.flatMap(({ entry, path }) => (path === "" ? [] : { ...entry, path })),
  };
}

/** A submission of one attempt, on time, under one name. */
export function submissionOf(id: string, entries: readonly Entry[], file?: string): Submission {
  return { student: id, id, attempts: [{ late: false, entries, file }] };
}

export function returnPathOf({ attempts }: Submission): string | undefined {
  return attempts.findLast(({ returnPath }) => returnPath)?.returnPath;
}

export function labelOf({ id, student }: Student): string {
  return student === id ? id : `${student} (${id})`;
}
