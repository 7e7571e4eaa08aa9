// The files that a folder of grades was graded on, as every release has kept them.
import { join, posix } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import { idFinder, parseNumber, parseText } from "../../files/cells.ts";
import { isFolder } from "../../files/read-file.ts";
import { readTable } from "../../files/read-table.ts";
import { bytesEntry, type Entry, folderEntries, NOT_KEPT, UNREAD_FOLDER, unreadable } from "../input/entries.ts";
import { NOTHING_HANDED_IN } from "../input/find-bot.ts";
import type { Submission } from "../input/submission.ts";
import { fileKey, safePath } from "../output/file-key.ts";
import { GRADES_FILE } from "../output/grades-table.ts";
import { readGradesManifest } from "./manifest.ts";

export interface GradedWork extends Submission {
  readonly status: string;
  readonly reason: string;
}

/** Each has one attempt, whose lateness is what the student was charged. */
export async function readGradedWork(folder: string): Promise<GradedWork[]> {
  const file = join(folder, GRADES_FILE);
  const table = await readTable(file, Infinity, (cells) =>
    ["id", "status", "file"].every((one) => cells.includes(one)),
  );
  if (!table) throw new InputError("has lost its header, so it does not say what was graded.", file);
  const { ids } = readGradesManifest(folder)!;
  const findIds = idFinder(ids);
  const rows = new Map<string | undefined, readonly string[]>();
  for await (const { cells } of table.rows)
    rows.set(findIds(parseText(cells[table.header.cells.indexOf("id")] ?? ""))[0], cells);

  return ids.map((id) => {
    const cells = rows.get(id);
    if (!cells) throw new InputError(`has lost the row of ${quote(id)}, so it does not say what was graded.`, file);
    const cell = (column: string): string => parseText(cells[table.header.cells.indexOf(column)] ?? "");
    const [tree, reason] = [cell("file"), cell("reason")];
    const daysLate = parseNumber(cell("days_late") || cell("late")) || 0;
    const entries = tree ? filesOf(join(folder, "students", fileKey(id), "files"), tree) : [];
    const unkept = reason.startsWith(NOTHING_HANDED_IN)
      ? []
      : [cell("status") === "missing" ? bytesEntry(NOT_KEPT) : unkeptWork()];
    const attempt = entries.length > 0 ? { entries, file: tree } : { entries: unkept };
    return {
      student: cell("student"),
      id,
      status: cell("status"),
      reason,
      attempts: [{ ...attempt, late: daysLate > 0, daysLate }],
    };
  });
}

/** Sends its student to review. */
export function unkeptWork(): Entry {
  return unreadable(UNREAD_FOLDER, 0, "this folder did not keep the student's own work. Name the download again.");
}

/** They were saved by their paths from the tree's own folder. */
function filesOf(folder: string, tree: string): Entry[] {
  const saved = isFolder(folder) ? folderEntries(folder).filter(({ path }) => !path.endsWith("/")) : [];
  return saved.map((entry) => ({
    ...entry,
    path: entry.path === safePath(posix.basename(tree)) ? tree : posix.join(posix.dirname(tree), entry.path),
  }));
}
