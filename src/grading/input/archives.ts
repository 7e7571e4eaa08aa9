import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import { fromBufferPromise, getFileNameLowLevel, type Entry as ZipEntry } from "yauzl";
import { Readable, type Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../base/diagnostic.ts";
import { bytesEntry, type Entry, isClutter, MAX_ENTRIES, MIB, unreadable } from "./entries.ts";

/** These three are for one student's attempt. */
export const MAX_ARCHIVE_BYTES = 100 * MIB;
const MAX_ARCHIVES = 20;
const MAX_DEPTH = 3;

const UTF8_FLAG = 0x800;
const [STORED, DEFLATED, DEFLATE64] = [0, 8, 9];

const ZIP_FILE = /\.zip$/i;
export const TAR_FILE = /\.(tar|tgz|tar(-\d+)?\.gz)$/i;
const OTHER_ARCHIVE = /\.(7z|rar|gz|bz2|tbz2?|xz|txz|zst|lz|lzma|sitx?)$/i;

/** Of any kind, even one that btlab cannot open. */
export function isArchive(path: string): boolean {
  return [ZIP_FILE, TAR_FILE, OTHER_ARCHIVE].some((pattern) => pattern.test(path));
}

/** The files in an archive whose name is `path`. A tar is unpacked in memory, to at most `maxBytes`. */
export async function archiveEntries(bytes: Uint8Array, path: string, maxBytes: number): Promise<Entry[]> {
  if (ZIP_FILE.test(path)) return zipEntries(bytes, path);
  if (TAR_FILE.test(path)) return tarEntries(bytes, path, maxBytes);
  throw new InputError(`btlab cannot open a ${OTHER_ARCHIVE.exec(path)![0]} archive. It takes .zip and .tar.gz.`, path);
}

/** Nothing, for clutter. A folder's ends in a slash. */
function pathInArchive(name: string): string | undefined {
  const steps = name.split("/").filter((step) => !["", ".", ".."].includes(step));
  if (steps.length === 0 || steps.some(isClutter)) return undefined;
  return steps.join("/").normalize() + (name.endsWith("/") ? "/" : "");
}

/** Only the index is read. A file is inflated when asked for, and never past the size that the index gives. */
async function zipEntries(bytes: Uint8Array, label: string): Promise<Entry[]> {
  const zip = await explainingDamage(label, () =>
    fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { decodeStrings: false }),
  );
  if (zip.entryCount > MAX_ENTRIES) throw new InputError(`holds over ${MAX_ENTRIES} files.`, label);
  return explainingDamage(label, async () => {
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) {
      // macOS and Linux write names in UTF-8 without setting the flag that says so.
      const flags = isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0;
      const path = pathInArchive(getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false));
      if (path === undefined) continue;
      async function read(): Promise<Uint8Array> {
        const problem = whyNotInflated(entry);
        if (problem) throw new InputError(problem, path);
        return explainingDamage(path!, async () => {
          const contents = await buffer(await zip.openReadStreamPromise(entry));
          // yauzl checks a file's size, but not its checksum.
          if (crc32(contents) !== entry.crc32) throw new Error("its checksum is wrong");
          return contents;
        });
      }
      entries.push(path.endsWith("/") ? bytesEntry(path) : { path, size: entry.uncompressedSize, read });
    }
    return entries;
  });
}

function whyNotInflated(entry: ZipEntry): string | undefined {
  const method = entry.compressionMethod;
  if (entry.isEncrypted()) return "is locked with a password. Zip it again without one.";
  if (method === STORED || method === DEFLATED) return undefined;
  const name = method === DEFLATE64 ? "Deflate64" : `method ${method}`;
  return `is compressed with ${name}, which btlab cannot read. Unpack it, and zip it again with plain Deflate.`;
}

async function tarEntries(bytes: Uint8Array, label: string, maxBytes: number): Promise<Entry[]> {
  const { Parser } = await import("tar/parse");
  const entries: Entry[] = [];
  let size = 0;
  const parser = new Parser({
    strict: true,
    onReadEntry(file) {
      const path = pathInArchive(file.path);
      if ((size += file.size) > maxBytes) parser.abort(new InputError(`unpacks to over ${maxBytes / MIB} MiB.`, label));
      if (entries.length >= MAX_ENTRIES) parser.abort(new InputError(`holds over ${MAX_ENTRIES} files.`, label));
      if (path === undefined || !/^((Old|Contiguous)?File|Directory)$/.test(file.type)) return file.resume();
      const contents = file.concat();
      // A file that is cut short fails the whole archive too.
      contents.catch(() => {});
      entries.push({ path, size: file.size, read: () => contents });
    },
  });
  // The parser does not object to an archive that stops inside a header, but it then never reaches the end mark.
  const ended = new Promise((resolve, reject) =>
    parser
      .on("eof", resolve)
      .on("end", () => reject(new Error("it is cut short")))
      .on("error", reject),
  );
  // In pieces, so that an archive that unpacks to too much is given up early.
  Readable.from(piecesOf(bytes)).pipe(parser as unknown as Writable);
  await explainingDamage(label, () => ended);
  return entries;
}

function* piecesOf(bytes: Uint8Array): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += 16_384) yield Buffer.from(bytes.subarray(start, start + 16_384));
}

async function explainingDamage<Value>(label: string, act: () => Promise<Value>): Promise<Value> {
  try {
    return await act();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [verb, kind] = TAR_FILE.test(label) ? ["unpacked", "tar"] : ["unzipped", "zip"];
    const detail = (error as Error).message.split(/\.( |$)/)[0];
    throw new InputError(`cannot be ${verb}: it is damaged, or not a ${kind} (${detail}).`, label);
  }
}

/**
 * One attempt's files, with each archive among them replaced by its contents, as a folder of the same name.
 * One that cannot be opened stays, with its problem.
 */
export async function withArchivesOpened(entries: readonly Entry[]): Promise<Entry[]> {
  const opened: Entry[] = [];
  const spent = { archives: 0, bytes: 0 };
  async function contentsOf({ path, read, size, source }: Entry, depth: number): Promise<Entry[]> {
    if (depth >= MAX_DEPTH || ++spent.archives > MAX_ARCHIVES || (spent.bytes += size) > MAX_ARCHIVE_BYTES)
      throw new InputError(
        `a submission is limited to ${MAX_ARCHIVES} archives, ${MAX_DEPTH} deep, of ${MAX_ARCHIVE_BYTES / MIB} MiB in all.`,
      );
    const parts = await archiveEntries(await read(), path, MAX_ARCHIVE_BYTES - spent.bytes);
    if (TAR_FILE.test(path)) spent.bytes += parts.reduce((sum, part) => sum + part.size, 0);
    return parts.map((part) => ({ ...part, path: `${path}/${part.path}`, source: source && `${source}/${part.path}` }));
  }
  async function open(entry: Entry, depth: number): Promise<void> {
    if (opened.length > MAX_ENTRIES) throw new InputError(`the submission holds over ${MAX_ENTRIES} files.`);
    if (entry.path.endsWith("/")) return;
    if (!isArchive(entry.path) || entry.problem) return void opened.push(entry);
    const parts = await contentsOf(entry, depth).catch((error: unknown) => [
      { ...entry, ...unreadable(entry.path, entry.size, error) },
    ]);
    for (const part of parts) await open(part, depth + 1);
  }
  for (const entry of entries) await open(entry, 0);
  return opened;
}
