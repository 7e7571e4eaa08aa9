import { basename, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { MANIFEST } from "../../files/output-folder.ts";
import { isFolder, readBytes } from "../../files/read-file.ts";
import { GRADES_FILE } from "../output/grades-table.ts";
import { folders, withoutExtension } from "../platforms/folders.ts";
import type { Platform } from "../platforms/platform.ts";
import { archiveEntries, isArchive } from "./archives.ts";
import { checkFolders, checkNotDrafts } from "./check-folders.ts";
import { type Entry, folderEntries, MAX_DOWNLOAD_BYTES } from "./entries.ts";
import { TREE_NAME } from "./file-contents.ts";
import type { LayoutName } from "./layout-names.ts";
import { recognise } from "./recognise.ts";
import { singleFile } from "./single-file.ts";
import { type Submission, submissionOf } from "./submission.ts";
import { type IsStudent, studentsFiles, unwrapped } from "./top-level.ts";

/** All that a folder made by `btlab init` is likely to hold. With anything else, it may be a class. */
const STARTER_FOLDER =
  /^((schemas|levels|results|given|opponents)\/|(bot|enemy|spec|pinned|rubric|game)\.[^/]*$|[^/]+\.(html|csv|svg|md)$)/i;

export interface Download {
  /** That of its file or folder. */
  readonly name: string;
  readonly layout: Platform;
  /** In an order that does not depend on the machine. */
  readonly submissions: readonly Submission[];
  /** Files that are not named as the layout's are, and cannot hold a bot. */
  readonly ignored: readonly string[];
  /** It is laid out as a handout is, so only its own name says whose it is. */
  readonly isHandout?: boolean;
}

export interface DownloadOptions {
  /** Recognised from the names by default. */
  readonly layout?: LayoutName;
  /** The folder that grades are written to, which is no part of the download. */
  readonly out?: string;
}

export interface ReadOptions extends DownloadOptions {
  /** Other files and folders that the same command names. They are no part of this download, even if they lie in it. */
  readonly others?: readonly string[];
  /** A single file lies among its own student's files, whatever they are called. */
  readonly isOwnFolder?: boolean;
  /** The trees may all be one person's. */
  readonly mayBeDrafts?: boolean;
  /** For late work: whether a name is the id of a student in the first download. */
  readonly isKnownId?: (name: string) => boolean;
}

/** Everyone in a folder, an archive or a single file. */
export async function readDownload(input: string, options: ReadOptions = {}): Promise<Download> {
  const name = basename(resolve(input));
  if (!isFolder(input) && !isArchive(input)) return singleFile(input, options);
  const all = await entriesAt(input, [options.out ?? [], options.others ?? []].flat());
  const entries = withSources(await unwrapped(all, holdsOneStraggler(input, options)), name);
  const paths = entries.map(({ path }) => path);
  if ([MANIFEST, GRADES_FILE, "rubric/rubric.yaml"].every((path) => paths.includes(path)))
    throw new InputError("this is a folder of grades, and not a download.", input);
  if (paths.some((path) => TREE_NAME.test(path)) && paths.every((path) => STARTER_FOLDER.test(path))) {
    const id = isFolder(input) ? name : withoutExtension(name);
    return { name, layout: folders, submissions: [submissionOf(id, entries)], ignored: [], isHandout: true };
  }

  const { handedIn, outputFolders } = await studentsFiles(entries);
  const layout = await recognise(handedIn, options.layout);
  const claimed = new Set(layout.claim(handedIn));
  const submissions = await layout.read([...claimed]);
  if (submissions.length === 0) throw new InputError("holds no submissions.", input);
  if (layout === folders && options.layout === undefined) {
    await checkFolders(submissions);
    if (!options.mayBeDrafts) checkNotDrafts(submissions);
  }
  const ignored = handedIn.filter((entry) => !claimed.has(entry) && !entry.path.endsWith("/")).map(({ path }) => path);
  return { name, layout, submissions, ignored: [...outputFolders.map((folder) => `${folder}/`), ...ignored] };
}

/** The files in a folder or an archive. */
export async function entriesAt(input: string, skipped: readonly string[] = []): Promise<Entry[]> {
  return isFolder(input)
    ? folderEntries(input, skipped)
    : archiveEntries(readBytes(input, MAX_DOWNLOAD_BYTES), input, MAX_DOWNLOAD_BYTES);
}

/** Sorted, so that their order does not depend on the machine. */
export function withSources(entries: readonly Entry[], download: string): Entry[] {
  return entries
    .map((entry) => ({ ...entry, source: `${download}/${entry.path}` }))
    .toSorted((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
}

/** Late work is often one student's, so a lone folder in it may be that student's and not a wrapper. */
function holdsOneStraggler(input: string, { isKnownId, layout }: ReadOptions): IsStudent {
  return (name, inside) => {
    if (!isKnownId) return false;
    const files = inside.filter((path) => !path.endsWith("/"));
    const isNewStudent =
      layout === "folders" && files.length === 1 && !isKnownId(withoutExtension(files[0]!.split("/")[0]!));
    return isKnownId(name) || (isNewStudent && name !== withoutExtension(basename(input)));
  };
}
