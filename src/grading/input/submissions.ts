import { basename, dirname, resolve } from "node:path";
import { SCRIPT_FILE } from "../../batch/load-bots.ts";
import { isFolder, readBytes } from "../../batch/read-file.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { quote } from "../../formats/wording.ts";
import {
  type Entry,
  fileEntry,
  folderEntries,
  isZip,
  MAX_DOWNLOAD_BYTES,
  MAX_INNER_ZIP_BYTES,
  zipEntries,
} from "./entries.ts";
import { asCanvas, asMoodle, asPlain, type Identified, type Identity } from "./identify.ts";

const MAX_WRAPPERS = 10;

/** Beside the students' own files at the top of a download, these are nobody's submission. */
const NOBODYS = /^((readme|licen[cs]e|index)(\.(md|txt|html?|pdf))?|rubric\.ya?ml|(grades|gradebook|overrides)\.csv)$/i;

/** All that a folder made by `btlab init` is likely to hold. With anything else, it may be a class. */
const STARTER_FOLDER = /^((schemas|levels|results)\/|(bot|spec|rubric)\.[^/]*$|[^/]+\.(html|csv|svg|md)$)/i;

export interface Submission extends Identity {
  readonly entries: readonly Entry[];
  /** The bot among them, if that is already known. */
  readonly file?: string;
}

/** Everyone in a folder, a zip or a single file, in an order that does not depend on the machine. */
export async function readSubmissions(input: string, outFolder?: string): Promise<Submission[]> {
  if (!isFolder(input) && !isZip(input)) return [singleFile(input)];
  const all = isFolder(input)
    ? folderEntries(input, outFolder)
    : await zipEntries(readBytes(input, MAX_DOWNLOAD_BYTES), input);
  const entries = await unwrapped(all);
  const paths = entries.map(({ path }) => path);
  const owner = asPlain(basename(resolve(input)) + (isFolder(input) ? "/" : "")).identity;
  const isOneStudents =
    paths.some((path) => /^bot\.[^/]+$/i.test(path)) && paths.every((path) => STARTER_FOLDER.test(path));
  const submissions = isOneStudents
    ? [{ ...owner, entries }]
    : byStudent(entries.filter(({ path }) => !NOBODYS.test(path)));
  if (submissions.length === 0) throw new InputError("holds no submissions.", input);
  return submissions;
}

function singleFile(input: string): Submission {
  const name = basename(input);
  const { identity } = asMoodle(name) ?? asCanvas(name) ?? asPlain(name);
  // A script may import from the folder that it lies in.
  const entries = SCRIPT_FILE.test(name) ? folderEntries(dirname(input)) : [];
  const entry = fileEntry(input, name);
  return { ...identity, entries: [entry, ...entries.filter(({ path }) => path !== entry.path)], file: entry.path };
}

/** Looks inside a lone folder or a lone zip, unless it is itself one student's from Canvas or Moodle. */
async function unwrapped(entries: Entry[]): Promise<Entry[]> {
  for (let wrappers = 0; wrappers < MAX_WRAPPERS; wrappers++) {
    const kept = entries.filter(({ path }) => !NOBODYS.test(path));
    const [first] = kept;
    const top = `${first?.path.split("/")[0]}/`;
    if (!first || asMoodle(first.path) || asCanvas(first.path)) break;
    if (kept.length === 1 && isZip(first.path) && !first.path.includes("/")) {
      if (first.size > MAX_INNER_ZIP_BYTES)
        throw new InputError("is too large to open inside another zip or folder. Give it to btlab itself.", first.path);
      entries = await zipEntries(await first.read(), first.path);
    } else if (
      kept.every(({ path }) => path.startsWith(top)) &&
      !kept.some(({ path }) => /^[^/]+\/(bot|spec)\.[^/]+$/i.test(path))
    ) {
      entries = kept
        .map((entry) => ({ ...entry, path: entry.path.slice(top.length) }))
        .filter(({ path }) => path !== "");
    } else break;
  }
  return entries;
}

function byStudent(entries: readonly Entry[]): Submission[] {
  const sorted = entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const isCanvas = isFromCanvas(sorted);
  const submissions = new Map<string, Identity & { entries: Entry[] }>();
  for (const entry of sorted) {
    const { identity, path }: Identified =
      asMoodle(entry.path) ?? (isCanvas ? asCanvas(entry.path) : undefined) ?? asPlain(entry.path);
    const known = submissions.get(identity.id) ?? { ...identity, entries: [] };
    if (path !== "") known.entries.push({ ...entry, path });
    submissions.set(identity.id, { ...known, late: known.late || identity.late });
  }
  return [...submissions.values()];
}

/** Files such as ada_2026_01_bot.yaml only look like Canvas's. In a real download, the two numbers differ from file to file. */
function isFromCanvas(entries: readonly Entry[]): boolean {
  const identities = entries.flatMap(({ path }) => asCanvas(path)?.identity ?? []);
  const numbers = identities.map(({ id, returnPrefix }) => `${id} ${/\d+_$/.exec(returnPrefix!)?.[0]}`);
  if (new Set(numbers).size <= numbers.length / 2) return false;
  const names = new Map<string, string>();
  for (const { id, student } of identities) {
    const other = names.get(id) ?? student;
    if (other !== student) {
      throw new InputError(
        `files for ${quote(other)} and ${quote(student)} both carry the Canvas id ${id}. Rename them alike if they are one student's, or drop the numbers if not.`,
      );
    }
    names.set(id, student);
  }
  return true;
}
