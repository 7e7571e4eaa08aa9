import { InputError } from "../../../base/diagnostic.ts";
import { groupBy } from "../../../base/group-by.ts";
import { quote } from "../../../base/wording.ts";
import { YAML_FILE } from "../../../files/references.ts";
import { canCarryFeedback } from "../../output/returned-file.ts";
import type { Entry } from "../entries.ts";
import { byStudent, type HandedIn, type Submission } from "../submission.ts";
import type { Layout } from "./layout.ts";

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

/** `<name>[_LATE]_<user id>_<attachment id>_<the student's name for the file>`, with no folders. */
export const canvas: Layout = {
  name: "canvas",
  description: "a Canvas download",
  lateness: "by a mark",
  whyNoFeedback: "they handed in no file whose name the feedback could take",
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

export function isAnonymous(submissions: readonly Submission[]): boolean {
  return submissions.every(({ student }) => student === ANONYMOUS);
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
