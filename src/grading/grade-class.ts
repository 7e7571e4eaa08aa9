import { existsSync } from "node:fs";
import { InputError } from "../base/diagnostic.ts";
import { timestampedPath } from "../files/default-path.ts";
import { restoreFolder } from "../files/output-folder.ts";
import { realPath } from "../files/read-file.ts";
import { freePath } from "../files/whole-file.ts";
import type { GameChoice } from "../load/load-game.ts";
import type { Runner } from "../run/runner.ts";
import { assignmentPath } from "./assignment.ts";
import { readEarlierClasses } from "./copying/earlier-classes.ts";
import { type GradebookOptions, openGradebook } from "./gradebook/gradebook.ts";
import { downloadFilesIn, readDownloads } from "./history/downloads.ts";
import { isGradedFolder, readGradesManifest } from "./history/manifest.ts";
import { rebuiltDownload } from "./history/migrate.ts";
import { type ChosenRubric, rememberedRubric } from "./history/remembered-rubric.ts";
import { type Download, type DownloadOptions, readDownload } from "./input/download.ts";
import { readLateDownload } from "./input/late-download.ts";
import { merged, type Received } from "./input/merge.ts";
import { checkDue } from "./late.ts";
import type { Graded, Grading } from "./output/grades-folder.ts";
import { loadRubricFile } from "./rubric/rubric.ts";

export interface ClassOptions extends DownloadOptions, GradebookOptions {
  /** A Canvas export or a Moodle worksheet, to fill in. */
  readonly gradebook?: string;
  /** Seconds of processor time for one submission, before it goes to review. */
  readonly timeLimit?: number;
  /** More downloads, whose new or changed work is added as late. */
  readonly late?: readonly string[];
  /** Earlier years' downloads or folders of grades, to look for copies of. */
  readonly earlier?: readonly string[];
}

/** A class that is ready to be graded. Every fault in its downloads and its gradebook has been found. */
export interface OpenClass {
  /** All its downloads as one. */
  readonly download: Omit<Download, "name">;
  readonly downloadCount: number;
  grade(runner: Runner): Promise<Graded>;
}

/** The folder of grades that a command adds to, if there is one: its input, or else where it writes. */
export async function gradedFolderOf(input: string, out: string | undefined): Promise<string | undefined> {
  const candidates = [input, out ?? []].flat();
  for (const path of candidates)
    if (path === out || !existsSync(path) || isGradedFolder(path)) await restoreFolder(path);
  return candidates.find(isGradedFolder);
}

/** The rubric that is named, or else the one that the folder of grades remembers, or else the game's own. */
export async function chooseRubric(
  input: string,
  { assignment, out, rubric: path }: { readonly rubric?: string; readonly assignment?: string; readonly out?: string },
  choice: GameChoice,
): Promise<ChosenRubric> {
  const folder = (path ?? assignment) === undefined ? await gradedFolderOf(input, out) : undefined;
  if (folder !== undefined) return rememberedRubric(folder, choice);
  const file = assignment === undefined ? path : assignmentPath(choice.chosen ?? choice.fallback, assignment);
  // A built-in rubric is not read again, so that an upgrade of btlab changes no mark.
  const sources = { rubric: assignment === undefined ? path : undefined, game: choice.chosen?.code?.file };
  return { rubric: await loadRubricFile(file, choice), path: file, sources };
}

/** `input` is a download, or a folder of grades to grade again. */
export async function openClass(
  input: string,
  { originalCopy, rubric, sources }: ChosenRubric,
  options: ClassOptions,
): Promise<OpenClass> {
  const from = await gradedFolderOf(input, options.out);
  const isRegrade = from === input;
  const { out = isRegrade ? input : freePath(timestampedPath("grades")), late = [] } = options;
  if (isRegrade && realPath(out) !== realPath(input))
    throw new InputError(
      "a folder of grades is graded again where it is. Leave out --out, or copy the folder first.",
      input,
    );
  const remembered = from === undefined ? undefined : readGradesManifest(from)!.settings;
  const { earlier = remembered?.earlier?.filter(existsSync), timeLimit = remembered?.timeLimit } = options;
  const gone = options.earlier ? [] : (remembered?.earlier ?? []).filter((path) => !existsSync(path));

  const kept = from === undefined ? [] : readDownloads(from);
  const added: Received[] = [];
  if (!isRegrade)
    added.push({
      ...(await readDownload(input, { ...options, out, others: [...late, ...(earlier ?? [])] })),
      isLate: false,
    });
  else if (kept.length === 0) added.push(await rebuiltDownload(input));
  const all = (): Received[] => [...kept.filter(({ rebuilt }) => isRegrade || !rebuilt), ...added];
  for (const path of late) added.push({ ...(await readLateDownload(path, all(), out)), isLate: true });

  const download = { ...merged(all()), ignored: added.flatMap(({ ignored }) => ignored) };
  const notes = [
    ...checkDue(rubric.file.late, all().some(({ rebuilt }) => rebuilt) ? undefined : download.layout),
    ...gone.map((path) => `${path} is no longer there, so nothing was compared with it.`),
  ];
  const grading: Grading = {
    rubric,
    added,
    keptNames: downloadFilesIn(out),
    isRegrade,
    settings: { ...sources, earlier, timeLimit },
    originalCopy,
    notes,
    earlier: await readEarlierClasses(earlier ?? []),
    gradebook:
      options.gradebook === undefined
        ? undefined
        : await openGradebook(options.gradebook, options, download, rubric.maxScore),
  };
  return {
    download,
    downloadCount: all().length,
    grade: async (runner) => (await import("./output/grades-folder.ts")).gradeIntoFolder(out, grading, runner),
  };
}
