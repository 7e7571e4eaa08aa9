// What lies at the top of a download and is no student's: wrapping folders, loose files, and btlab's own output.
import { InputError } from "../../base/diagnostic.ts";
import { groupBy } from "../../base/group-by.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { MANIFEST } from "../../files/output-folder.ts";
import { formatOf } from "../../language/formats.ts";
import { handoutMark, RUBRIC_FILE } from "../../load/handout-folder.ts";
import { withoutExtension } from "../platforms/folders.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { archiveEntries, isArchive, MAX_ARCHIVE_BYTES } from "./archives.ts";
import { type Entry, MAX_DOWNLOAD_BYTES } from "./entries.ts";

const MAX_WRAPPERS = 10;

/** What btlab writes that looks like a submission. */
const BTLABS_FILE = /\/(manifest\.json|feedback\.zip|evolved(-[\w-]+)?\.yaml)$/;
/** Beside the students' own files at the top of a download, these are nobody's submission. */
const NOBODYS =
  /^((readme|licen[cs]e|index)(\.(md|txt|html?|pdf))?|rubric\.ya?ml|game\.js|(grades|gradebook|overrides)\.csv)$/i;

/** Parts the students' files from the rest, and names the folders that it left out. A lone folder is only a wrapper. */
export async function studentsFiles(
  entries: readonly Entry[],
): Promise<{ handedIn: Entry[]; outputFolders: string[] }> {
  const kept = entries.filter(({ path }) => !NOBODYS.test(path));
  const byTop = groupBy(kept, ({ path }) => path.split("/")[0]!);
  const made = new Set<string>();
  for (const [top, inside] of byTop) if (await isMadeByBtlab(top, inside)) made.add(top);
  if (made.size === byTop.size) made.clear();
  return { handedIn: kept.filter(({ path }) => !made.has(path.split("/")[0]!)), outputFolders: [...made] };
}

/** A folder of results, or a handout that nobody has renamed or worked in. */
async function isMadeByBtlab(top: string, entries: readonly Entry[]): Promise<boolean> {
  const atTop = entries.filter(({ path }) => /^[^/]+\/[^/]+$/.test(path));
  const named = (name: string): Entry | undefined => atTop.find(({ path }) => path === `${top}/${name}`);
  const textOf = async (entry?: Entry): Promise<string> =>
    entry && entry.size <= MAX_FILE_BYTES * 16 ? entry.read().then(decodeText, () => "") : "";
  const work = atTop.filter(({ path }) => (formatOf(path) ?? isArchive(path)) && !BTLABS_FILE.test(path));
  if (named(RUBRIC_FILE)) {
    const starter = work.filter(({ path }) => !/\/(rubric\.yaml|spec\.yaml|game\.js)$/.test(path));
    return (
      starter.length === 1 && (await textOf(named(RUBRIC_FILE))).startsWith(handoutMark(top, await textOf(starter[0])))
    );
  }
  if (work.length > 0) return false;
  if (top !== "results") return /"fingerprint": "/.test(await textOf(named(MANIFEST)));
  return entries.every(({ path }) => /^results\/([^/]*$|[^/]+-(\d{4}-\d\d-\d\d-\d{6}(-\d+)?|[\da-f]{8})\/)/.test(path));
}

/** Says of a lone folder or archive, from its name and the paths in it, whether it is one student's. */
export type IsStudent = (name: string, inside: readonly string[]) => boolean;

/** Looks inside a lone folder or a lone archive, unless it is itself one student's from a platform. */
export async function unwrapped(entries: Entry[], isStudent: IsStudent): Promise<Entry[]> {
  for (let wrappers = 0; wrappers < MAX_WRAPPERS; wrappers++) {
    const kept = (await studentsFiles(entries)).handedIn;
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
