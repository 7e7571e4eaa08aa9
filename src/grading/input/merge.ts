import type { Download } from "./download.ts";
import type { Attempt } from "./submission.ts";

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
export function merged(downloads: readonly Received[]): Pick<Download, "layout" | "submissions"> {
  const onTime = downloads.filter(({ isLate }) => !isLate);
  const main = onTime.at(-1) ?? downloads[0]!;
  const byId = new Map(
    main.submissions.map((submission) => [submission.id, { ...submission, attempts: [] as Attempt[] }]),
  );
  for (const { isLate, layout, submissions } of [...onTime, ...downloads.filter((download) => download.isLate)]) {
    for (const submission of submissions) {
      const before = byId.get(submission.id) ?? { ...submission, attempts: [] };
      const kept = isLate ? before.attempts : before.attempts.map((old) => replacedBy(submission.attempts, old));
      const attempts = [...kept];
      for (const attempt of submission.attempts)
        attempts.splice(
          placeFor(attempt, attempts),
          0,
          isLate && layout.lateness !== "by a mark" ? { ...attempt, late: true } : attempt,
        );
      byId.set(submission.id, { ...before, attempts });
    }
  }
  return { layout: main.layout, submissions: [...byId.values()] };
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
