import { InputError } from "../../base/diagnostic.ts";
import { decodeText, MAX_FILE_BYTES } from "../../base/text.ts";
import { quote } from "../../base/wording.ts";
import type { Entry } from "../input/entries.ts";
import { byStudent } from "../input/submission.ts";
import { columnsWhere, type GradebookFormat, NOT_GRADES, type Platform } from "./platform.ts";

const NAME = /^([^/]+?_[^/]+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$/;

interface Attempted {
  readonly entry: Entry;
  /** `<assignment>_<user>`. Either part may hold underscores. */
  readonly stem: string;
  readonly time: number;
  /** Empty for a receipt. */
  readonly path: string;
}

const BLACKBOARD_COLUMN = /\|\d+\s*$/;

/** A column of grades is headed as `Bot [Total Pts: 20 Score] |4711`. */
const gradebook: GradebookFormat = {
  title: "Blackboard",
  recognises: ({ header }) => header.some((name) => BLACKBOARD_COLUMN.test(name)),
  nameOf: (cells) => cells.slice(0, 2).join(", "),
  maximumOf: (column, { header }) => /\[[^[\]]*?(\d[\d.,]*)[^[\]]*\] *\|\d+\s*$/.exec(header[column]!)?.[1] ?? "",
  objection(column, sheet) {
    const name = sheet.header[column]!;
    if (/\[[^[\]]*up to [^[\]]*\] *\|/.test(name) || this.keptColumns(sheet, column).includes(column))
      return NOT_GRADES;
    const display = /(Percentage|Letter|Text|Complete\/Incomplete)\] *\|/.exec(name)?.[1];
    return (
      display && `is shown as ${display}, and not in points. Set its primary display to Score, and download it again.`
    );
  },
  keptColumns: (sheet) =>
    columnsWhere(sheet, (_, column) => column < sheet.header.findIndex((name) => BLACKBOARD_COLUMN.test(name))),
  unscored: "no row",
};

/** `<assignment>_<user>_attempt_<time>_<the student's name for the file>`, with a `.txt` receipt for each attempt. */
export const blackboard: Platform = {
  name: "blackboard",
  description: "a Blackboard download",
  lateness: "by the time",
  gradebook,
  claim: (entries) => entries.filter(({ path }) => NAME.test(path)),
  async read(entries) {
    const files = entries.map((entry): Attempted => {
      const [, stem, written, path = ""] = NAME.exec(entry.path)!;
      const [year, month, ...rest] = written!.split("-").map(Number);
      return { entry, stem: stem!, time: Date.UTC(year!, month! - 1, ...rest), path };
    });
    const receipts = await readReceipts(files);
    const [[stem, receipt] = []] = receipts;
    const title = stem === undefined ? sharedTitle(files) : stem.slice(0, -receipt!.user.length);
    const stray = files.find((file) => title === "" || !file.stem.startsWith(title));
    if (stray)
      throw new InputError(
        `this Blackboard download holds more than one assignment, as ${quote(stray.entry.path)} shows. Grade each apart.`,
      );
    return byStudent(
      files.map((file) => {
        const id = file.stem.slice(title.length);
        const { entry, path, time } = file;
        const student = receipts.get(file.stem)?.name ?? id;
        return { student, id, late: false, handedInAt: time, order: time, entry, path };
      }),
      "Blackboard",
    );
  },
};

/** By stem. A receipt's first line is `Name: Bo Lind (blind)`, in the course's language. */
async function readReceipts(files: readonly Attempted[]): Promise<Map<string, { name: string; user: string }>> {
  const receipts = new Map<string, { name: string; user: string }>();
  for (const { entry, path, stem } of files) {
    if (path !== "" || entry.size > MAX_FILE_BYTES) continue;
    // A damaged receipt costs only the student's full name.
    const text = await entry.read().then(decodeText, () => "");
    const [, name, user] = /^[^:\n]*: *(.{1,200}) \(([^()\n]+)\) *\r?\n/.exec(text) ?? [];
    if (user && stem.endsWith(`_${user}`)) receipts.set(stem, { name: name!, user });
  }
  return receipts;
}

/** With no receipt to go by: what all the stems start with, up to an underscore. */
function sharedTitle(files: readonly Attempted[]): string {
  let title = files[0]!.stem.replace(/[^_]*$/, "");
  while (files.some(({ stem }) => !stem.startsWith(title))) title = title.replace(/[^_]*_$/, "");
  return title;
}
