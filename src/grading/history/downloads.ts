// The downloads that a folder of grades has been given: a JSON file for each, and one copy of each file in them.
import type { Draft } from "../../files/output-folder.ts";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { asFault, InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { slug } from "../../base/wording.ts";
import { filesIn, isFolder, readBytes, readText } from "../../files/read-file.ts";
import type { Runner } from "../../run/runner.ts";
import { type Entry, MIB, unreadable } from "../input/entries.ts";
import { LAYOUT_NAMES } from "../input/layout-names.ts";
import type { Received } from "../input/merge.ts";
import type { Attempt } from "../input/submission.ts";
import { platformNamed } from "../platforms/platforms.ts";

export const DOWNLOADS_FOLDER = "downloads";
const FILES_FOLDER = `${DOWNLOADS_FOLDER}/files`;
/** For one student in one download. Of what is past it, only the names are kept. */
const MAX_KEPT_BYTES = 200 * MIB;

const entrySchema = z.object({
  path: z.string(),
  source: z.string().optional(),
  size: z.number(),
  /** Its name among the copies, or else why there is none. */
  copy: z
    .string()
    .regex(/^[\da-f]{32}(\.[a-z\d]{1,8})?$/)
    .optional(),
  problem: z.string().optional(),
});

const attemptSchema = z.object({
  late: z.boolean(),
  handedInAt: z.number().optional(),
  daysLate: z.number().optional(),
  order: z.number().optional(),
  returnPath: z.string().optional(),
  file: z.string().optional(),
  entries: z.array(entrySchema),
});

const schema = z.object({
  name: z.string(),
  layout: z.enum(LAYOUT_NAMES),
  isLate: z.boolean(),
  rebuilt: z.object({ lateDownloads: z.number() }).optional(),
  submissions: z.array(
    z.object({
      student: z.string(),
      id: z.string(),
      otherIds: z.array(z.string()).optional(),
      attempts: z.array(attemptSchema).min(1),
    }),
  ),
});

type DownloadRecord = z.output<typeof schema>;
type EntryRecord = z.output<typeof entrySchema>;

/** The names of the JSON files, in the order in which they were given. */
export function downloadFilesIn(folder: string): string[] {
  const root = join(folder, DOWNLOADS_FOLDER);
  const names = isFolder(root) ? filesIn(root, /^\d+-.*\.json$/).map((path) => basename(path)) : [];
  return names.toSorted((a, b) => Number.parseInt(a) - Number.parseInt(b));
}

export function readDownloads(folder: string): Received[] {
  return readRecords(folder).map((record) => receivedFrom(record, (name) => join(folder, name)));
}

function readRecords(folder: string): DownloadRecord[] {
  return downloadFilesIn(folder).map((name) => {
    const file = join(folder, DOWNLOADS_FOLDER, name);
    const text = readText(file, Infinity);
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw new InputError("is damaged. Delete it, and name its download again.", file);
    }
  });
}

function receivedFrom({ layout, submissions, ...rest }: DownloadRecord, pathOf: (name: string) => string): Received {
  function entryFrom({ copy, problem, ...entry }: EntryRecord): Entry {
    if (copy === undefined) return { ...entry, ...unreadable(entry.path, entry.size, problem ?? "was not kept.") };
    async function read(): Promise<Uint8Array> {
      const file = pathOf(`${FILES_FOLDER}/${copy}`);
      const bytes = existsSync(file) ? readBytes(file, MAX_KEPT_BYTES) : undefined;
      if (bytes && copyNameOf(entry.path, bytes) === copy) return bytes;
      throw new InputError(
        `its copy, ${FILES_FOLDER}/${copy}, has been changed or lost. Name its download again.`,
        entry.path,
      );
    }
    return { ...entry, hash: copy, read };
  }
  return {
    ...rest,
    layout: platformNamed(layout),
    ignored: [],
    submissions: submissions.map(({ attempts, ...student }) => ({
      ...student,
      attempts: attempts.map(({ entries, ...attempt }) => ({ ...attempt, entries: entries.map(entryFrom) })),
    })),
  };
}

function copyNameOf(path: string, bytes: Uint8Array): string {
  const extension = /\.[a-z\d]{1,8}$/.exec(path.toLowerCase())?.[0] ?? "";
  return createHash("sha256").update(bytes).digest("hex").slice(0, 32) + extension;
}

/**
 * Writes the folder's downloads and the new ones into the draft, and returns them all as they will be read from there.
 * So a first grade and a regrade see the very same files.
 */
export async function keepDownloads(
  draft: Draft,
  folder: string,
  added: readonly Received[],
  runner: Runner,
): Promise<Received[]> {
  const written = new Set<string>();
  let records = readRecords(folder);
  for (const download of added) {
    const record = await recordOf(download, runner, (name, bytes) => {
      if (!written.has(name)) draft.write(`${FILES_FOLDER}/${name}`, bytes);
      written.add(name);
    });
    if (!download.isLate) records = records.filter(({ rebuilt }) => !rebuilt);
    // Naming a download again, as it was when it was last named, adds nothing.
    const last = records.findLast(({ isLate, name }) => isLate === record.isLate && (!isLate || name === record.name));
    if (!last || digest(last) !== digest(record)) records.push(record);
  }
  for (const [index, record] of records.entries()) {
    draft.write(
      `${DOWNLOADS_FOLDER}/${index + 1}-${slug(record.name)}.json`,
      `${JSON.stringify(record, undefined, 1)}\n`,
    );
    for (const { copy } of record.submissions.flatMap(({ attempts }) => attempts.flatMap(({ entries }) => entries))) {
      const name = `${FILES_FOLDER}/${copy}`;
      if (copy !== undefined && !written.has(copy) && existsSync(join(folder, name))) draft.keep(name);
      if (copy !== undefined) written.add(copy);
    }
  }
  return records.map((record) => receivedFrom(record, draft.path));
}

async function recordOf(
  download: Received,
  runner: Runner,
  write: (name: string, bytes: Uint8Array) => void,
): Promise<DownloadRecord> {
  const submissions: unknown[] = [];
  for (const { attempts, ...student } of download.submissions) {
    const kept = new Map<Entry, Pick<EntryRecord, "copy" | "problem">>();
    let size = 0;
    for (const entry of attempts.flatMap(({ entries }) => entries).toSorted((a, b) => a.size - b.size)) {
      await runner.stopIfInterrupted();
      size += entry.size;
      const bytes =
        size > MAX_KEPT_BYTES
          ? `takes the student's files over ${MAX_KEPT_BYTES / MIB} MiB.`
          : await entry.read().catch(asFault);
      const copy = typeof bytes === "string" ? undefined : copyNameOf(entry.path, bytes);
      if (copy !== undefined) write(copy, bytes as Uint8Array);
      kept.set(entry, copy === undefined ? { problem: bytes as string } : { copy });
    }
    const recordsOf = ({ entries }: Attempt): EntryRecord[] =>
      entries.filter(({ path }) => !path.endsWith("/")).map((entry) => ({ ...entry, ...kept.get(entry) }));
    submissions.push({
      ...student,
      attempts: attempts.map((attempt) => ({ ...attempt, entries: recordsOf(attempt) })),
    });
  }
  return schema.parse({ ...download, layout: download.layout.name, submissions });
}
