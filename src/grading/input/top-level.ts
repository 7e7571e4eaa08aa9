// What lies at the top of a download and is no student's: wrapping folders, loose files, and btlab's own output.
import { InputError } from "../../base/diagnostic.ts";
import { MANIFEST } from "../../files/output-folder.ts";
import { archiveEntries, isArchive, MAX_ARCHIVE_BYTES } from "./archives.ts";
import { type Entry, MAX_DOWNLOAD_BYTES } from "./entries.ts";
import { withoutExtension } from "./layouts/folders.ts";
import { PLATFORMS } from "./recognise.ts";

const MAX_WRAPPERS = 10;

/** Beside the students' own files at the top of a download, these are nobody's submission. */
const NOBODYS =
  /^((readme|licen[cs]e|index)(\.(md|txt|html?|pdf))?|rubric\.ya?ml|game\.js|(grades|gradebook|overrides)\.csv)$/i;

/** Beside a manifest, each of these marks a folder that btlab wrote. */
const OUTPUT_TABLES = ["grades.csv", "episodes.csv"];

/** Parts the students' files from the rest, and names the folders that it left out. */
export function studentsFiles(entries: readonly Entry[]): { handedIn: Entry[]; outputFolders: string[] } {
  const kept = entries.filter(({ path }) => !NOBODYS.test(path));
  const made = outputFoldersIn(kept);
  return { handedIn: kept.filter(({ path }) => !made.has(path.split("/")[0]!)), outputFolders: [...made] };
}

/** The folders that btlab wrote, when it was run in the class's own folder. A lone one is only a wrapper. */
function outputFoldersIn(entries: readonly Entry[]): Set<string> {
  const paths = new Set(entries.map(({ path }) => path));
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

/** Says of a lone folder or archive, from its name and the paths in it, whether it is one student's. */
export type IsStudent = (name: string, inside: readonly string[]) => boolean;

/** Looks inside a lone folder or a lone archive, unless it is itself one student's from a platform. */
export async function unwrapped(entries: Entry[], isStudent: IsStudent): Promise<Entry[]> {
  for (let wrappers = 0; wrappers < MAX_WRAPPERS; wrappers++) {
    const kept = studentsFiles(entries).handedIn;
    const [first] = kept;
    const top = `${first?.path.split("/")[0]}/`;
    if (!first || PLATFORMS.some((layout) => layout.claim([first]).length > 0)) break;
    const inside = kept.flatMap(({ path }) => path.slice(top.length) || []);
    if (
      isStudent(
        isArchive(first.path) && !first.path.includes("/") ? withoutExtension(first.path) : top.slice(0, -1),
        inside,
      )
    )
      break;
    if (kept.length === 1 && isArchive(first.path) && !first.path.includes("/")) {
      if (first.size > MAX_ARCHIVE_BYTES)
        throw new InputError(
          "is too large to open inside another archive or folder. Give it to btlab itself.",
          first.path,
        );
      entries = await archiveEntries(await first.read(), first.path, MAX_DOWNLOAD_BYTES);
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
