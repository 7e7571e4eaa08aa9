import { isUtf8 } from "node:buffer";
import { readdirSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { fromBufferPromise, getFileNameLowLevel } from "yauzl";
import { InputError } from "../../base/diagnostic.ts";
import { explainingFileErrors, readBytes } from "../../files/read-file.ts";

const MIB = 1024 * 1024;
export const MAX_DOWNLOAD_BYTES = 1024 * MIB;
const MAX_ENTRIES = 50_000;
const MAX_FOLDER_DEPTH = 20;
/** These three are for one student's submission. */
export const MAX_INNER_ZIP_BYTES = 100 * MIB;
const MAX_INNER_ZIPS = 20;
const MAX_ZIP_DEPTH = 3;

const UTF8_FLAG = 0x800;

/** A file in a download. Its path is only ever a name: nothing is unpacked onto the disk by it. */
export interface Entry {
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** Whether an override's `file` could mean this entry. It may leave out the folders and zips above. */
export function isCalled({ path }: Entry, file: string): boolean {
  return path === file || path.endsWith(`/${file}`);
}

/** What operating systems, editors and tools leave beside a student's work. */
function isClutter(name: string): boolean {
  return /^(\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/i.test(name);
}

/** Links are not followed. `skipped` are paths to leave out, such as the folder that grades are written to. */
export function folderEntries(root: string, skipped: readonly string[] = []): Entry[] {
  const entries: Entry[] = [];
  const left = skipped.map((path) => resolve(path));
  const leadsToSkipped = (name: string): boolean => left.some((path) => path.startsWith(resolve(root, name) + sep));
  function walk(steps: readonly string[]): void {
    const folder = join(root, ...steps);
    for (const item of explainingFileErrors(folder, "read", () => readdirSync(folder, { withFileTypes: true }))) {
      if (isClutter(item.name) || left.includes(resolve(folder, item.name))) continue;
      if (item.isDirectory() && steps.length < MAX_FOLDER_DEPTH) walk([...steps, item.name]);
      // An empty folder at the top is a student who handed in nothing, and still gets a row.
      if (item.isDirectory() && steps.length === 0 && !leadsToSkipped(item.name))
        entries.push(placeholder(`${item.name}/`));
      if (item.isFile()) entries.push(fileEntry(join(folder, item.name), [...steps, item.name].join("/")));
      if (item.isSymbolicLink())
        entries.push(placeholder(`${[...steps, item.name].join("/")}/(a link, which is not followed.)`));
      if (entries.length > MAX_ENTRIES) throw new InputError(`holds over ${MAX_ENTRIES} files.`, root);
    }
  }
  walk([]);
  return entries;
}

export function fileEntry(file: string, path: string): Entry {
  const { size } = explainingFileErrors(file, "read", () => statSync(file));
  return { path: path.normalize(), size, read: async () => readBytes(file, MAX_DOWNLOAD_BYTES) };
}

function placeholder(path: string): Entry {
  return { path: path.normalize(), size: 0, read: async () => new Uint8Array() };
}

/** Only the index is read. A file is inflated when asked for, and never past the size that the index gives. */
export async function zipEntries(bytes: Uint8Array, label: string): Promise<Entry[]> {
  const zip = await explainingZipErrors(label, () =>
    fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { decodeStrings: false }),
  );
  if (zip.entryCount > MAX_ENTRIES) throw new InputError(`holds over ${MAX_ENTRIES} files.`, label);
  return explainingZipErrors(label, async () => {
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) {
      // macOS and Linux write names in UTF-8 without setting the flag that says so.
      const name = getFileNameLowLevel(
        isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      );
      const steps = name.split("/").filter((step) => !["", ".", ".."].includes(step));
      if (steps.length === 0 || steps.some(isClutter)) continue;
      const path = steps.join("/").normalize();
      const read = (): Promise<Uint8Array> =>
        explainingZipErrors(path, async () => {
          const contents = await buffer(await zip.openReadStreamPromise(entry));
          // yauzl checks a file's size, but not its checksum.
          if (crc32(contents) !== entry.crc32) throw new Error("its checksum is wrong");
          return contents;
        });
      entries.push(name.endsWith("/") ? placeholder(`${path}/`) : { path, size: entry.uncompressedSize, read });
    }
    return entries;
  });
}

async function explainingZipErrors<Value>(label: string, act: () => Promise<Value>): Promise<Value> {
  try {
    return await act();
  } catch (error) {
    throw new InputError(
      `cannot be unzipped: it is damaged, locked or not a zip (${(error as Error).message.split(/\.( |$)/)[0]}).`,
      label,
    );
  }
}

/** One student's files, with each zip among them replaced by its contents, as a folder of the same name. */
export async function withZipsOpened(entries: readonly Entry[]): Promise<Entry[]> {
  const spent = { zips: 0, bytes: 0, entries: 0 };
  async function open(entry: Entry, depth: number): Promise<Entry[]> {
    if (++spent.entries > MAX_ENTRIES) throw new InputError(`the submission holds over ${MAX_ENTRIES} files.`);
    if (!isZip(entry.path)) return entry.path.endsWith("/") ? [] : [entry];
    if (depth >= MAX_ZIP_DEPTH || ++spent.zips > MAX_INNER_ZIPS || (spent.bytes += entry.size) > MAX_INNER_ZIP_BYTES) {
      throw new InputError(
        `a submission is limited to ${MAX_INNER_ZIPS} zips, ${MAX_ZIP_DEPTH} deep, of ${MAX_INNER_ZIP_BYTES / MIB} MiB in all.`,
        entry.path,
      );
    }
    const inner = await zipEntries(await entry.read(), entry.path);
    return openAll(
      inner.map((part) => ({ ...part, path: `${entry.path}/${part.path}` })),
      depth + 1,
    );
  }
  async function openAll(some: readonly Entry[], depth: number): Promise<Entry[]> {
    const opened: Entry[][] = [];
    for (const entry of some) opened.push(await open(entry, depth));
    return opened.flat();
  }
  return openAll(entries, 0);
}
