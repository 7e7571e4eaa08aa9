import { InputError } from "../../../base/diagnostic.ts";
import { quote } from "../../../base/wording.ts";
import { YAML_FILE } from "../../../files/references.ts";
import { canCarryFeedback } from "../../output/returned-file.ts";
import type { Entry } from "../entries.ts";
import { byStudent, type Submission } from "../submission.ts";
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
    const files = entries.map((entry, index) => {
      const { student, id, late, path } = readings[index]!;
      return {
        identity: { student, id, late, ...(readingsOf(entry.path).length > 1 && { isIdUncertain: true }) },
        entry,
        path,
      };
    });
    if (
      entries.length > 2 &&
      new Set(readings.map(({ id }) => id)).size === 1 &&
      entries.every(({ path }) => YAML_FILE.test(path))
    )
      throw new InputError(
        `as Canvas's names, such as ${quote(entries[0]!.path)}, these would all be one student's. If each is a student's, give --layout folders.`,
      );
    // Canvas hands feedback back under the name of the attachment that it answers.
    const returnable = files.filter(({ entry }, index) => readings[index]!.attachment && canCarryFeedback(entry.path));
    const returnPaths = new Map(returnable.toReversed().map(({ identity, entry }) => [identity.id, entry.path]));
    return byStudent(files, "Canvas").map((submission) => ({
      ...submission,
      returnPath: returnPaths.get(submission.id),
    }));
  },
};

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
