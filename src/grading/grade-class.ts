import { timestampedPath } from "../files/default-path.ts";
import { freePath } from "../files/whole-file.ts";
import type { Runner } from "../run/runner.ts";
import { readEarlierClasses } from "./copying/earlier-classes.ts";
import { type GradebookOptions, openGradebook } from "./gradebook/gradebook.ts";
import { type Download, type DownloadOptions, readDownload } from "./input/download.ts";
import { withLateWork } from "./input/merge.ts";
import type { Graded } from "./output/grades-folder.ts";
import type { Rubric } from "./rubric/rubric.ts";

export interface ClassOptions extends DownloadOptions, GradebookOptions {
  /** A Canvas export or a Moodle worksheet, to fill in. */
  readonly gradebook?: string;
  /** Seconds of processor time for one submission, before it goes to review. */
  readonly timeLimit?: number;
  /** More downloads, whose new or changed work is merged in as late. */
  readonly late?: readonly string[];
  /** Earlier years' downloads or folders of grades, to look for copies of. */
  readonly earlier?: readonly string[];
}

/** A class that is ready to be graded. Every fault in its download and its gradebook has been found. */
export interface OpenClass {
  readonly download: Download;
  grade(runner: Runner): Promise<Graded>;
}

export async function openClass(input: string, rubric: Rubric, options: ClassOptions): Promise<OpenClass> {
  const { out = freePath(timestampedPath("grades")), late = [], timeLimit } = options;
  let download = await readDownload(input, { ...options, out, others: [...late, ...(options.earlier ?? [])] });
  for (const path of late) download = await withLateWork(download, path, rubric.game, out);
  const earlier = await readEarlierClasses(options.earlier ?? []);
  const gradebook =
    options.gradebook === undefined
      ? undefined
      : await openGradebook(options.gradebook, options, download, rubric.maxScore);
  return {
    download,
    grade: async (runner) =>
      (await import("./output/grades-folder.ts")).gradeIntoFolder(
        out,
        {
          download,
          gradebook,
          rubric,
          earlier,
          lateDownloads: late.length,
          cpuLimitSeconds: timeLimit,
        },
        runner,
      ),
  };
}
