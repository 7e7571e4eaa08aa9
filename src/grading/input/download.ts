import { basename, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { isFolder, readBytes } from "../../files/read-file.ts";
import { checkFolders } from "./check-folders.ts";
import { folderEntries, isZip, MAX_DOWNLOAD_BYTES, zipEntries } from "./entries.ts";
import { TREE_NAME } from "./file-role.ts";
import type { LayoutName } from "./layout-names.ts";
import { folders, withoutExtension } from "./layouts/folders.ts";
import type { Layout } from "./layouts/layout.ts";
import { recognise } from "./recognise.ts";
import { singleFile } from "./single-file.ts";
import type { Submission } from "./submission.ts";
import { type IsStudent, studentsFiles, unwrapped } from "./top-level.ts";

/** All that a folder made by `btlab init` is likely to hold. With anything else, it may be a class. */
const STARTER_FOLDER =
  /^((schemas|levels|results|given|opponents)\/|(bot|enemy|spec|pinned|rubric|game)\.[^/]*$|[^/]+\.(html|csv|svg|md)$)/i;

export interface Download {
  readonly layout: Layout;
  /** In an order that does not depend on the machine. */
  readonly submissions: readonly Submission[];
  /** Files that are not named as the layout's are, and cannot hold a bot. */
  readonly ignored: readonly string[];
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
  /** For late work: whether a name is the id of a student in the first download. */
  readonly isKnownId?: (name: string) => boolean;
}

/** Everyone in a folder, a zip or a single file. */
export async function readDownload(input: string, options: ReadOptions = {}): Promise<Download> {
  const { layout: wanted, others = [], out = [] } = options;
  if (!isFolder(input) && !isZip(input)) return singleFile(input, options);
  const all = isFolder(input)
    ? folderEntries(input, [out, others].flat())
    : await zipEntries(readBytes(input, MAX_DOWNLOAD_BYTES), input);
  const entries = (await unwrapped(all, holdsOneStraggler(input, options))).toSorted((a, b) =>
    a.path < b.path ? -1 : a.path > b.path ? 1 : 0,
  );
  const paths = entries.map(({ path }) => path);
  if (paths.some((path) => TREE_NAME.test(path)) && paths.every((path) => STARTER_FOLDER.test(path))) {
    const id = isFolder(input) ? basename(resolve(input)) : withoutExtension(basename(input));
    return { layout: folders, submissions: [{ student: id, id, late: false, entries }], ignored: [] };
  }

  const { handedIn, outputFolders } = studentsFiles(entries);
  const layout = await recognise(handedIn, wanted);
  const claimed = new Set(layout.claim(handedIn));
  const submissions = await layout.read([...claimed]);
  if (submissions.length === 0) throw new InputError("holds no submissions.", input);
  if (layout === folders && wanted === undefined) await checkFolders(submissions);
  const ignored = handedIn.filter((entry) => !claimed.has(entry) && !entry.path.endsWith("/")).map(({ path }) => path);
  return { layout, submissions, ignored: [...outputFolders.map((name) => `${name}/`), ...ignored] };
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
