import { InputError } from "../../base/diagnostic.ts";
import { quote } from "../../base/wording.ts";
import type { Entry } from "../input/entries.ts";
import { byStudent, type HandedIn } from "../input/submission.ts";
import { columnsWhere, type GradebookFormat, NOT_GRADES, type Platform } from "./platform.ts";

const START = /^\d+-\d+ - [^/]+ - /;
const NAME =
  /^(\d+)-\d+ - ([^/]+?) - ([a-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)(\d\d)(?:\s?([AP])M)?(?: - |\/)(.*)$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const BRIGHTSPACE_IDENTITY = /^(OrgDefinedId|Username|Last Name|First Name|Email|End-of-Line Indicator)$/i;

/** A column of grades is headed as `Bot Points Grade <Numeric MaxPoints:20 Weight:10>`. */
const gradebook: GradebookFormat = {
  title: "Brightspace",
  recognises: ({ header }) => header.some((name) => /^End-of-Line Indicator$| Points Grade( <.*>)?$/i.test(name)),
  nameOf: (cells) => cells[0]!.replace(/^#/, ""),
  maximumOf: (column, { header }) => /MaxPoints:([\d.,]+)/i.exec(header[column]!)?.[1] ?? "",
  objection: (column, { header }) => (/ Points Grade( <.*>)?$/i.test(header[column]!) ? undefined : NOT_GRADES),
  // Its ids and its last column start with #, whatever language their headers are in.
  keptColumns: (sheet) =>
    columnsWhere(
      sheet,
      (name, column) => BRIGHTSPACE_IDENTITY.test(name) || sheet.rows.every((cells) => cells[column]?.startsWith("#")),
    ),
  unscored: "no row",
};

/** `<user id>-<assignment id> - <name> - <time>`, as a folder or as the start of a file's name. */
export const brightspace: Platform = {
  name: "brightspace",
  description: "a Brightspace download",
  lateness: "by the time",
  gradebook,
  claim: (entries) => entries.filter(({ path }) => START.test(path)),
  read(entries) {
    const assignmentOf = ({ path }: Entry): string => /-\d+/.exec(path)![0];
    const stray = entries.find((entry) => assignmentOf(entry) !== assignmentOf(entries[0]!));
    if (stray)
      throw new InputError(
        `this Brightspace download holds more than one assignment, as ${quote(stray.path)} shows. Grade each apart.`,
      );
    return byStudent(entries.map(identify), "Brightspace");
  },
};

function identify(entry: Entry): HandedIn {
  const [, id, student, monthName = "", day, year, hour, minute, half, path] = NAME.exec(entry.path) ?? [];
  const month = MONTHS.indexOf(monthName.toLowerCase());
  if (month < 0)
    throw new InputError(
      `cannot read the time in ${quote(entry.path)}, so the latest attempt is not known. Download it with Brightspace set to US English.`,
    );
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "P" ? 12 : 0) : Number(hour);
  const time = Date.UTC(Number(year), month, Number(day), hours, Number(minute));
  return { student: student!, id: id!, late: false, handedInAt: time, order: time, entry, path: path! };
}
