import { timestampedPath } from "../files/default-path.ts";
import { freePath } from "../files/whole-file.ts";
import type { Runner } from "../run/runner.ts";
import { defaultCpuLimitSeconds, gradeAll } from "./grade.ts";
import { type GradebookOptions, openGradebook } from "./gradebook/gradebook.ts";
import { type Download, type DownloadOptions, readDownload } from "./input/download.ts";
import type { Graded } from "./output/grades-folder.ts";
import type { Rubric } from "./rubric.ts";

export interface ClassOptions extends DownloadOptions, GradebookOptions {
  /** A Canvas export or a Moodle worksheet, to fill in. */
  readonly gradebook?: string;
  /** Seconds of processor time for one submission, before it goes to review. */
  readonly timeLimit?: number;
}

/** A class that is ready to be graded. Every fault in its download and its gradebook has been found. */
export interface OpenClass {
  readonly download: Download;
  grade(runner: Runner): Promise<Graded>;
}

export async function openClass(input: string, rubric: Rubric, options: ClassOptions): Promise<OpenClass> {
  const { out = freePath(timestampedPath("grades")), timeLimit = defaultCpuLimitSeconds(rubric) } = options;
  const download = await readDownload(input, { ...options, out });
  const gradebook =
    options.gradebook === undefined
      ? undefined
      : await openGradebook(options.gradebook, options, download, rubric.maxScore);
  return {
    download,
    grade: async (runner) =>
      (await import("./output/grades-folder.ts")).gradeIntoFolder(out, {
        download,
        gradebook,
        rubric,
        grade: (overrides) => gradeAll(download.submissions, rubric, overrides, runner, timeLimit),
      }),
  };
}
