import { groupBy } from "../../base/group-by.ts";
import { folders } from "../platforms/folders.ts";
import type { Download } from "./download.ts";
import type { Attempt, Student } from "./submission.ts";

/** A download, and whether it was given as late work. */
export interface Received extends Download {
  readonly isLate: boolean;
  /** Set on one that was made from the graded files of a folder that kept no downloads. */
  readonly rebuilt?: { readonly lateDownloads: number };
}

/**
 * Each student with all their attempts. The downloads are in the order in which they were given. The result is that of
 * giving the last one that was on time, and then all the late ones.
 */
export function merged(
  downloads: readonly Received[],
): Pick<Download, "layout" | "submissions"> & { shadowed: Student[] } {
  const onTime = downloads.filter(({ isLate }) => !isLate);
  const main = onTime.at(-1) ?? downloads[0]!;
  const byId = new Map(
    main.submissions.map((submission) => [submission.id, { ...submission, attempts: [] as Attempt[] }]),
  );
  // By id, what the student had in the latest copy of the whole class, or from its platform.
  const inClass = new Map<string, readonly Attempt[]>();
  for (const download of [...onTime, ...downloads.filter(({ isLate }) => isLate)]) {
    const { isLate, layout, submissions } = download;
    const isClass = !isLate || isCopyOf(main, download);
    for (const submission of submissions) {
      const before = byId.get(submission.id) ?? { ...submission, attempts: [] };
      const attempts = isLate
        ? [...before.attempts]
        : before.attempts.map((old) => replacedBy(submission.attempts, old));
      // A fresh copy of the class repeats old work, which must not take the place of what was mailed since.
      const known = isLate && isClass ? (inClass.get(submission.id) ?? []) : [];
      for (const attempt of submission.attempts.filter((one) => !known.some((other) => isSame(one, other))))
        attempts.splice(
          placeFor(attempt, attempts),
          0,
          isLate && layout.lateness !== "by a mark" ? { ...attempt, late: true } : attempt,
        );
      byId.set(submission.id, { ...before, attempts });
      if (isClass) inClass.set(submission.id, submission.attempts);
    }
  }
  return { layout: main.layout, submissions: [...byId.values()], shadowed: shadowedIn(downloads) };
}

function isCopyOf(main: Download, { layout, submissions }: Download): boolean {
  const ids = new Set(submissions.map(({ id }) => id));
  return (
    layout === main.layout && (layout !== folders || (ids.size > 1 && main.submissions.every(({ id }) => ids.has(id))))
  );
}

function isSame(first: Attempt, second: Attempt): boolean {
  const contentsOf = ({ entries, order }: Attempt): string =>
    JSON.stringify([order, entries.map(({ hash, path }) => [path, hash])]);
  return first.entries.every(({ hash }) => hash) && contentsOf(first) === contentsOf(second);
}

/** Those whose work is new in the latest download, if that is a first one, and whose late work cannot be ordered against it. */
function shadowedIn(downloads: readonly Received[]): Student[] {
  const [last, earlier] = [
    downloads.at(-1)!,
    groupBy(
      downloads.slice(0, -1).flatMap(({ isLate, submissions }) => submissions.map((one) => ({ ...one, isLate }))),
      ({ id }) => id,
    ),
  ];
  return (last.isLate ? [] : last.submissions).filter(({ attempts, id }) => {
    const own = earlier.get(id) ?? [];
    const isNew = own.every((one) => one.attempts.every((old) => !isSame(old, attempts.at(-1)!)));
    return isNew && own.some((one) => one.isLate && one.attempts.some(({ order }) => order === undefined));
  });
}

/** An attempt that the platform numbers stays a part of the student's history, even if a newer download lacks it. */
function replacedBy(newer: readonly Attempt[], old: Attempt): Attempt {
  const isKept = old.order !== undefined && newer.every(({ order }) => order !== undefined && order !== old.order);
  return isKept ? old : { ...old, isReplaced: true };
}

/** An attempt goes last, unless its platform says that it is older. On Canvas, an old file can be handed in late. */
function placeFor({ late, order }: Attempt, attempts: readonly Attempt[]): number {
  const place = attempts.findIndex((other) => order! < other.order! && (other.late || !late));
  return place < 0 ? attempts.length : place;
}
