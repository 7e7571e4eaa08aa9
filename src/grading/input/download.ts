import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { MANIFEST } from "../../files/output-folder.ts";
import { filesIn, isFolder, readBytes } from "../../files/read-file.ts";
import { XML_FILE, YAML_FILE } from "../../files/references.ts";
import { SCRIPT_FILE } from "../../load/load-bots.ts";
import { checkFolders } from "./check-folders.ts";
import {
  type Entry,
  fileEntry,
  folderEntries,
  isZip,
  MAX_DOWNLOAD_BYTES,
  MAX_INNER_ZIP_BYTES,
  zipEntries,
} from "./entries.ts";
import { isSpec } from "./file-role.ts";
import type { LayoutName } from "./layout-names.ts";
import { folders, withoutExtension } from "./layouts/folders.ts";
import type { Layout } from "./layouts/layout.ts";
import { PLATFORMS, recognise } from "./recognise.ts";
import type { Submission } from "./submission.ts";

const MAX_WRAPPERS = 10;

/** Beside the students' own files at the top of a download, these are nobody's submission. */
const NOBODYS =
  /^((readme|licen[cs]e|index)(\.(md|txt|html?|pdf))?|rubric\.ya?ml|game\.js|(grades|gradebook|overrides)\.csv)$/i;

/** What `btlab init` calls a tree. */
const TREE_NAME = /^(bot|enemy)\.[^/]+$/i;

/** Beside a manifest, each of these marks a folder that btlab wrote. */
const OUTPUT_TABLES = ["grades.csv", "episodes.csv"];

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

interface ReadOptions extends DownloadOptions {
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

  const handedIn = studentsFiles(entries);
  const layout = await recognise(handedIn, wanted);
  const claimed = new Set(layout.claim(handedIn));
  const submissions = await layout.read([...claimed]);
  if (submissions.length === 0) throw new InputError("holds no submissions.", input);
  if (layout === folders && wanted === undefined) await checkFolders(submissions);
  const ignored = handedIn.filter((entry) => !claimed.has(entry) && !entry.path.endsWith("/")).map(({ path }) => path);
  const made = [...outputFoldersIn(entries)].map((name) => `${name}/`);
  return { layout, submissions, ignored: [...made, ...ignored] };
}

function studentsFiles(entries: readonly Entry[]): Entry[] {
  const made = outputFoldersIn(entries);
  return entries.filter(({ path }) => !NOBODYS.test(path) && !made.has(path.split("/")[0]!));
}

/** The folders that btlab wrote, when it was run in the class's own folder. A lone one is only a wrapper. */
function outputFoldersIn(entries: readonly Entry[]): Set<string> {
  const paths = new Set(entries.map(({ path }) => path).filter((path) => !NOBODYS.test(path)));
  const tops = new Set([...paths].map((path) => path.split("/")[0]!));
  // A student may hand in results beside a tree.
  const withTrees = new Set([...paths].map((path) => /^([^/]+)\/[^/]+\.(ya?ml|m?[jt]s|xml|txt)$/i.exec(path)?.[1]));
  const has = (folder: string, name: string): boolean => paths.has(`${folder}/${name}`);
  const made = [...tops].filter(
    (top) =>
      top === "results" ||
      (has(top, MANIFEST) && OUTPUT_TABLES.some((table) => has(top, table)) && !withTrees.has(top)),
  );
  return new Set(made.length < tops.size ? made : []);
}

async function singleFile(input: string, { isOwnFolder, layout: wanted }: ReadOptions): Promise<Download> {
  const entry = fileEntry(input, basename(input));
  const layout = await recognise([entry], wanted);
  const [identity] = await layout.read([entry]);
  // A script may import from the folder that it lies in, and a rubric may ask for the spec beside a tree.
  const beside =
    SCRIPT_FILE.test(input) || XML_FILE.test(input)
      ? folderEntries(dirname(input)).filter(({ path }) => path !== entry.path)
      : filesIn(dirname(input), YAML_FILE)
          .filter((path) => basename(path) !== entry.path)
          .map((path) => fileEntry(path, basename(path)));
  const isOwn = async (other: Entry): Promise<boolean> =>
    isOwnFolder ||
    TREE_NAME.test(entry.path) ||
    isNamedAfter(other.path, entry.path) ||
    !(isZip(other.path) || (await isSpec(other)));
  const entries = [entry];
  for (const other of beside) if (await isOwn(other)) entries.push(other);
  return { layout, submissions: [{ ...identity!, entries, file: entry.path }], ignored: [] };
}

/** As `ann-spec.yaml` is after `ann.yaml`. A plain `spec.yaml` goes with any tree. */
function isNamedAfter(spec: string, tree: string): boolean {
  return ["", withoutExtension(tree)].includes(withoutExtension(spec).replace(/[ ._-]?specs?$/i, ""));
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

/** Says of a lone folder or zip, from its name and the paths in it, whether it is one student's. */
type IsStudent = (name: string, inside: readonly string[]) => boolean;

/** Looks inside a lone folder or a lone zip, unless it is itself one student's from a platform. */
async function unwrapped(entries: Entry[], isStudent: IsStudent): Promise<Entry[]> {
  for (let wrappers = 0; wrappers < MAX_WRAPPERS; wrappers++) {
    const kept = studentsFiles(entries);
    const [first] = kept;
    const top = `${first?.path.split("/")[0]}/`;
    if (!first || PLATFORMS.some((layout) => layout.claim([first]).length > 0)) break;
    const inside = kept.flatMap(({ path }) => path.slice(top.length) || []);
    if (isStudent(top.replace(/(\.zip)?\/$/i, ""), inside)) break;
    if (kept.length === 1 && isZip(first.path) && !first.path.includes("/")) {
      if (first.size > MAX_INNER_ZIP_BYTES)
        throw new InputError("is too large to open inside another zip or folder. Give it to btlab itself.", first.path);
      entries = await zipEntries(await first.read(), first.path);
    } else if (
      kept.every(({ path }) => path.startsWith(top)) &&
      !kept.some(({ path }) => /^[^/]+\/(bot|enemy|spec)\.[^/]+$/i.test(path))
    ) {
      entries = kept
        .map((entry) => ({ ...entry, path: entry.path.slice(top.length) }))
        .filter(({ path }) => path !== "");
    } else break;
  }
  return entries;
}
