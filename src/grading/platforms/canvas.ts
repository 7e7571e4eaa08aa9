import { InputError } from "../../base/diagnostic.ts";
import { groupBy } from "../../base/group-by.ts";
import { matchName, quote } from "../../base/wording.ts";
import { YAML_FILE } from "../../files/references.ts";
import type { Entry } from "../input/entries.ts";
import { byStudent, type HandedIn, type Submission } from "../input/submission.ts";
import { canCarryFeedback } from "../output/returned-file.ts";
import {
  type Cells,
  columnsWhere,
  type GradebookFormat,
  lettersOf,
  type Matches,
  NOT_GRADES,
  type Platform,
  type Sheet,
  type SheetRow,
} from "./platform.ts";

const ANONYMOUS = "anon";
const ANONYMOUS_FILE = /^(LATE_)?anon_([^_/]+)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$/;
/** The first run of two or more numbers holds the ids. Later ones are part of the student's own name for the file. */
const ATTACHMENT = /^([^/]*?)(_LATE|_late)?((?:_[1-9]\d*){2,})_(.+)$/;
const TEXT_OR_LINK = /^([^/]*?)(_LATE|_late)?_([1-9]\d*)_((?:text|link)\.html)$/;
/** In a quiz's download, what stands where the name would is `<name><user id>_question`. */
const QUIZ_ANSWER = /\d_question$/;

/** How many times larger or smaller than the class's usual one an id may be. Attachments are made within weeks, and users over years. */
const MAX_RATIO = { id: 1000, attachment: 10 };

/** One way to read a file's name. */
interface Reading {
  readonly student: string;
  readonly late: boolean;
  readonly id: string;
  readonly attachment?: string;
  readonly path: string;
}

/** Any sheet with a column of this name may be matched by Canvas's ids. */
function canvasIdColumn({ header }: Cells): number {
  return header.findIndex((name, column) => column > 0 && matchName(name, ["ID"]));
}

/** Its first cell is in the course's language. */
function pointsPossibleRow(sheet: Cells): readonly string[] | undefined {
  return sheet.rows.find((cells) => cells[0]?.trim() && !cells[canvasIdColumn(sheet)]?.trim());
}

const CANVAS_IDENTITY = /^(SIS |Section$|Integration ID$|Root Account$)/;

const gradebook: GradebookFormat = {
  title: "Canvas",
  recognises: (sheet) => canvasIdColumn(sheet) >= 0,
  idColumn: canvasIdColumn,
  nameOf: (cells, sheet) => cells.slice(0, canvasIdColumn(sheet)).join(", "),
  maximumOf: (column, sheet) => pointsPossibleRow(sheet)?.[column] ?? "",
  objection(column, sheet) {
    const [name, maximum] = [sheet.header[column]!, this.maximumOf(column, sheet).trim()];
    // A total's maximum is "(read only)", in the course's language.
    const isTotal = maximum !== "" && !/^[\d.,\s]+$/.test(maximum);
    if (isTotal || this.keptColumns(sheet, column).includes(column)) return NOT_GRADES;
    const reserved = /(Current|Final|Override) (Score|Grade)|(Current|Final) Points/.exec(name)?.[0];
    return reserved && `would be ignored, since Canvas imports no column with "${reserved}" in its name.`;
  },
  keptColumns: (sheet) =>
    columnsWhere(sheet, (name, column) => column <= canvasIdColumn(sheet) || CANVAS_IDENTITY.test(name)),
  // Canvas posts every cell that differs from its own, even an empty one.
  unscored: "no row",
  wantsCommas: true,
  keptRow: pointsPossibleRow,
  whyUnmatchable: (submissions) =>
    submissions.every(({ student }) => student === ANONYMOUS)
      ? "cannot be filled from an anonymous download, whose ids are not the students'. Grade without --gradebook, or download again with names."
      : undefined,
  areOwnIds,
  describeUnmatched(submissions, matches) {
    const strangers = submissions.filter(({ id, student }) =>
      matches.get(id)?.every(({ name }) => lettersOf(name) !== lettersOf(student)),
    );
    return strangers.length > matches.size / 2
      ? "The files seem to be named after groups. Canvas gives one member's score to the whole group, unless it is set to grade members individually. These students are in no file's name, so they have no row"
      : undefined;
  },
};

/** Folders named by some other number would match a few Canvas ids by chance, or match another column. */
function areOwnIds(submissions: readonly Submission[], { header, students }: Sheet, matches: Matches): boolean {
  const otherIds = header.flatMap((name, column) => (/^SIS |^Integration ID$/.test(name) ? column : []));
  const namesAnother = (row: SheetRow): boolean =>
    otherIds.some((column) => matches.get(row.cells[column]?.trim() ?? "")?.includes(row) === false);
  return matches.size > submissions.length / 2 && !students.some(namesAnother);
}

/** `<name>[_LATE]_<user id>_<attachment id>_<the student's name for the file>`, with no folders. */
export const canvas: Platform = {
  name: "canvas",
  description: "a Canvas download",
  lateness: "by a mark",
  whyNoFeedback: "they handed in no attachment that Canvas could return it under",
  gradebook,
  claim(entries) {
    const named = entries.filter(({ path }) => readingsOf(path).length > 0);
    // A folder can only be an attachment that was unzipped. And no two attachments share their numbers, as dates do.
    const files = named.filter(({ path }) => !path.includes("/")).map(({ path }) => readingsOf(path)[0]!);
    return new Set(files.map(({ id, attachment }) => `${id} ${attachment}`)).size > files.length / 2 ? named : [];
  },
  read(entries) {
    const answer = entries.find(({ path }) => QUIZ_ANSWER.test(readingsOf(path)[0]!.student));
    if (answer) {
      throw new InputError(
        `this is a Canvas quiz's download. In names such as ${quote(answer.path)}, nothing marks where the student's name ends and the id begins. Put each student's files in a folder named by their Canvas id.`,
      );
    }
    const readings = chooseReadings(entries);
    if (
      entries.length > 2 &&
      new Set(readings.map(({ id }) => id)).size === 1 &&
      entries.every(({ path }) => YAML_FILE.test(path))
    )
      throw new InputError(
        `as Canvas's names, such as ${quote(entries[0]!.path)}, these would all be one student's. If each is a student's, give --layout folders.`,
      );
    // A download has only each student's last attempt. Attachments are numbered as they arrive, so they order two downloads.
    const byId = groupBy(readings, ({ id }) => id);
    const files = entries.map((entry, index): HandedIn => {
      const reading = readings[index]!;
      const { id, late, path, student } = reading;
      const attachments = byId.get(id)!.flatMap(({ attachment }) => (attachment ? Number(attachment) : []));
      const otherIds = readingsOf(entry.path).flatMap((other) => (other.id === id ? [] : other.id));
      const order = attachments.length > 0 ? Math.max(...attachments) : undefined;
      return { student, id, otherIds, late, order, returnPath: returnPathFor(entry.path, reading), entry, path };
    });
    return byStudent(files, "Canvas");
  },
};

/**
 * Canvas hands feedback back under the name of the attachment that it answers. It takes the first two numbers in our
 * name for the ids, and ignores a file whose last part starts with "link".
 */
function returnPathFor(name: string, { attachment, path, student }: Reading): string | undefined {
  if (!attachment || !canCarryFeedback(name)) return undefined;
  const start = name.slice(0, -path.length);
  const unnumbered = start.startsWith(student)
    ? student.replace(/(^|_)(?=\d+(_|$))/g, "-") + start.slice(student.length)
    : start;
  return unnumbered + path.replace(/(^|_)(?=link[^_]*$)/, "$1-");
}

/** There are several if the student's name ends in a number, or the file's begins with one. */
function readingsOf(name: string): Reading[] {
  const anonymous = ANONYMOUS_FILE.exec(name);
  if (anonymous && !/^anon_(LATE|late)_/.test(name)) {
    const [, late, id, attachment, path, text] = anonymous;
    return [{ student: ANONYMOUS, late: late !== undefined, id: id!, attachment, path: path ?? text! }];
  }
  const [, student, late, run, rest] = ATTACHMENT.exec(name) ?? [];
  if (student === undefined) {
    const [, writer, lateText, id, path] = TEXT_OR_LINK.exec(name) ?? [];
    return writer === undefined ? [] : [{ student: writer, late: lateText !== undefined, id: id!, path: path! }];
  }
  const numbers = run!.slice(1).split("_");
  const readings: Reading[] = numbers.slice(0, late ? 1 : -1).map((id, place) => ({
    student: [student, ...numbers.slice(0, place)].join("_"),
    late: late !== undefined,
    id,
    attachment: numbers[place + 1]!,
    path: [...numbers.slice(place + 2), rest].join("_"),
  }));
  if (late || !/^(text|link)\.html$/.test(rest!)) return readings;
  return [
    ...readings,
    { student: [student, ...numbers.slice(0, -1)].join("_"), late: false, id: numbers.at(-1)!, path: rest! },
  ];
}

/** Of each name's readings, the first whose ids are like the rest of the class's in size. Few names end in a number. */
function chooseReadings(entries: readonly Entry[]): Reading[] {
  const all = entries.map(({ path }) => readingsOf(path));
  const certain = all.flatMap((readings) => (readings.length === 1 && readings[0]!.attachment ? readings : []));
  if (certain.length === 0) {
    // With nothing else to go by, numbers that are short in every name are taken for "student_1", "student_2" and so on.
    const place = all.every((readings) => readings.length > 1 && readings[0]!.id.length <= 2) ? 1 : 0;
    return all.map((readings) => readings[place]!);
  }
  const tests = (["id", "attachment"] as const).map((key) => {
    const usual = certain.map((reading) => Number(reading[key])).toSorted((a, b) => a - b)[certain.length >> 1]!;
    return (reading: Reading) => Math.abs(Math.log(Number(reading[key] ?? usual) / usual)) < Math.log(MAX_RATIO[key]);
  });
  return all.map(
    (readings) =>
      readings.find((reading) => tests.every((isUsual) => isUsual(reading))) ??
      readings.find(({ id }) => id.length > 2) ??
      readings[0]!,
  );
}
