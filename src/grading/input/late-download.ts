// Work that arrives after the first download, and whose it is.
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { idFinder } from "../../files/cells.ts";
import { isFolder } from "../../files/read-file.ts";
import { folders, withoutExtension } from "../platforms/folders.ts";
import { isArchive } from "./archives.ts";
import { type Download, readDownload, withSources } from "./download.ts";
import { type Entry, fileEntry, folderEntries } from "./entries.ts";
import { merged, type Received } from "./merge.ts";
import { fileWithNeighbours } from "./single-file.ts";
import { type Submission, submissionOf } from "./submission.ts";

/** Names that a student gives to a file, and that are nobody's id. */
const FILE_NAMES = /^(bot|enemy|spec|report|src|work|code|starter)\b/i;

/** A download whose ids are those of the class so far. It never makes a student out of a name that may only be a file's. */
export async function readLateDownload(path: string, before: readonly Received[], out: string): Promise<Download> {
  const soFar = merged(before);
  // A folder that kept no downloads may not say which platform it was from.
  const isLayoutKnown = soFar.layout !== folders || !before.some(({ rebuilt }) => rebuilt);
  const findIds = idFinder(soFar.submissions.map(({ id }) => id));
  const knownAs = (name: string): string | undefined => (findIds(name).length === 1 ? findIds(name)[0] : undefined);
  const isKnownId = (name: string): boolean => findIds(name).length > 0;
  const download =
    (await ownDownload(path, knownAs)) ??
    (await readDownload(path, {
      out,
      layout: soFar.layout === folders && isLayoutKnown ? "folders" : undefined,
      isKnownId,
    }));
  const { layout, submissions } = download;
  if (layout !== folders) {
    if (
      layout.lateness === "by the time" &&
      before.some(({ rebuilt }) => rebuilt) &&
      submissions.some(({ id }) => knownAs(id))
    )
      throw new InputError(
        "this folder of grades did not keep the times of its attempts. Name the first download again, in its place.",
        path,
      );
    if (layout === soFar.layout || !isLayoutKnown) return download;
    throw new InputError(
      `this is ${layout.description}, and the first is ${soFar.layout.description}, so their ids need not be the same people's.`,
      path,
    );
  }
  const areNumbers = soFar.layout !== folders && soFar.submissions.every(({ id }) => /^\d+$/.test(id));
  const isLoneFile = !isFolder(path) && !isArchive(path);
  // As in mon/ann.yaml, or "ann (1).yaml".
  const namesAnother = ({ attempts, id }: Submission): boolean =>
    [
      id.replace(/ ?\(\d+\)$|[ _-]+(copy|late|v\d+)$/i, ""),
      ...attempts[0]!.entries.flatMap((entry) => entry.path.split("/")),
    ].some((name) => isKnownId(withoutExtension(name)));
  const stranger = submissions.find(
    (one) =>
      !knownAs(one.id) &&
      (isLoneFile ||
        download.isHandout ||
        namesAnother(one) ||
        FILE_NAMES.test(one.id) ||
        (areNumbers && !/^\d+$/.test(one.id))),
  );
  if (stranger)
    throw new InputError(
      `it is not clear whose ${quote(stranger.id)} is. Give --late a folder that has a file or a folder for each student, named by an id such as ${quote(soFar.submissions[0]!.id)}.`,
      path,
    );
  return { ...download, submissions: submissions.map((one) => ({ ...one, id: knownAs(one.id) ?? one.id })) };
}

/** For a folder or an archive that has a student's id as its name, and for a file in such a folder that has no id of its own. */
async function ownDownload(path: string, knownAs: (name: string) => string | undefined): Promise<Download | undefined> {
  const name = basename(resolve(path));
  const isOneFile = !isFolder(path) && !isArchive(path);
  const ownId = knownAs(isFolder(path) ? name : withoutExtension(name));
  const folderId = isFolder(path) ? undefined : knownAs(basename(dirname(resolve(path))));
  const id = ownId ?? folderId;
  if (id === undefined) return undefined;
  const { entries, file } = isOneFile
    ? await fileWithNeighbours(path, ownId === undefined)
    : { entries: isFolder(path) ? folderEntries(path) : [fileEntry(path, name)], file: undefined };
  // A folder called 2 may be the second day's work, and not student 2's.
  const isAnothers = (entry: Entry): boolean => (knownAs(withoutExtension(entry.path.split("/")[0]!)) ?? id) !== id;
  if (isFolder(path) && entries.some(isAnothers)) return undefined;
  return { name, layout: folders, submissions: [submissionOf(id, withSources(entries, name), file)], ignored: [] };
}
