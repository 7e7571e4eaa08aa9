import { type Dirent, readdirSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, shorten } from "../../base/wording.ts";
import { explainingFileErrors, readBytes } from "../../files/read-file.ts";

export const MIB = 1024 * 1024;
export const MAX_DOWNLOAD_BYTES = 1024 * MIB;
export const MAX_ENTRIES = 50_000;
const MAX_FOLDER_DEPTH = 20;
/** Stands for the contents of a folder that could not be listed. */
export const UNREAD_FOLDER = "(its files)";

/** A file in a download. Its path is only ever a name: nothing is unpacked onto the disk by it. */
export interface Entry {
  /** As the student knew it. */
  readonly path: string;
  /** Its whole name in the download, after the download's own. */
  readonly source?: string;
  readonly size: number;
  /** Stands for its contents, once a folder of grades has a copy of it. */
  readonly hash?: string;
  /** Why it cannot be read, if that is already known. */
  readonly problem?: string;
  read(this: void): Promise<Uint8Array>;
}

/** Whether an override's `file` could mean this entry. It may leave out the folders and archives above. */
export function isCalled({ path, source = path }: Entry, file: string): boolean {
  return [path, source].some((name) => name === file || name.endsWith(`/${file}`));
}

/** What operating systems, editors and tools leave beside a student's work. */
export function isClutter(name: string): boolean {
  return /^(\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/i.test(name);
}

/** Links are not followed. `skipped` are paths to leave out, such as the folder that grades are written to. */
export function folderEntries(root: string, skipped: readonly string[] = []): Entry[] {
  const entries: Entry[] = [];
  const left = skipped.map((path) => resolve(path));
  const leadsToSkipped = (name: string): boolean => left.some((path) => path.startsWith(resolve(root, name) + sep));
  function walk(steps: readonly string[]): void {
    const folder = join(root, ...steps);
    let items: Dirent[] = [];
    try {
      items = explainingFileErrors(folder, "read", () => readdirSync(folder, { withFileTypes: true }));
    } catch (error) {
      if (steps.length === 0) throw error;
      entries.push(unreadable([...steps, UNREAD_FOLDER].join("/"), 0, error));
    }
    for (const item of items) {
      if (isClutter(item.name) || left.includes(resolve(folder, item.name))) continue;
      if (item.isDirectory() && steps.length < MAX_FOLDER_DEPTH) walk([...steps, item.name]);
      // An empty folder at the top is a student who handed in nothing, and still gets a row.
      if (item.isDirectory() && steps.length === 0 && !leadsToSkipped(item.name))
        entries.push(bytesEntry(`${item.name}/`));
      if (item.isFile()) entries.push(listedFile(join(folder, item.name), [...steps, item.name].join("/")));
      if (item.isSymbolicLink())
        entries.push(bytesEntry(`${[...steps, item.name].join("/")}/(a link, which is not followed.)`));
      if (entries.length > MAX_ENTRIES) throw new InputError(`holds over ${MAX_ENTRIES} files.`, root);
    }
  }
  walk([]);
  return entries;
}

/** One student's file must not stop the class, even if its name is one that Node cannot open. */
function listedFile(file: string, path: string): Entry {
  try {
    return fileEntry(file, path);
  } catch (error) {
    return unreadable(path, 0, error);
  }
}

export function fileEntry(file: string, path: string): Entry {
  const { size } = explainingFileErrors(file, "read", () => statSync(file));
  return { path: path.normalize(), size, read: async () => readBytes(file, MAX_DOWNLOAD_BYTES) };
}

export function bytesEntry(path: string, bytes: Uint8Array = new Uint8Array()): Entry {
  return { path: path.normalize(), size: bytes.length, read: async () => bytes };
}

/** `cause` is a sentence, or an `InputError` that has one. Any other error is thrown on. */
export function unreadable(path: string, size: number, cause: unknown): Entry {
  if (typeof cause !== "string" && !(cause instanceof InputError)) throw cause;
  const problem = typeof cause === "string" ? cause : cause.diagnostics[0]!.message;
  return { path, size, problem, read: () => Promise.reject(new InputError(problem, path)) };
}

export function namesOf(files: readonly { readonly path: string }[]): string {
  return listSome(
    files.map(({ path }) => shorten(path, 100)),
    7,
  );
}

/** Stands for the files that a folder of grades from an earlier release lacks. */
export const NOT_KEPT = "(files that this folder did not keep)";
