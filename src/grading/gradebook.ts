import { stringify } from "csv-stringify/sync";
import { readBytes } from "../batch/read-file.ts";
import { InputError } from "../formats/diagnostic.ts";
import { parseNumber, parseRows, readTable } from "../formats/table.ts";
import { decodeText } from "../formats/text.ts";
import { listed, matchName, quote } from "../formats/wording.ts";
import { toCents } from "./rubric.ts";

const MAX_GRADEBOOK_BYTES = 64 * 1024 * 1024;

export interface GradebookOptions {
  readonly column?: string;
  /** What a full score is worth in the gradebook. */
  readonly outOf?: number;
}

interface Scored {
  readonly id: string;
  readonly student: string;
  readonly score: number | undefined;
}

export interface Filled {
  readonly text: string;
  readonly notes: readonly string[];
}

/** The instructor's own Canvas export or Moodle worksheet. It is read and checked before any grading. */
export class Gradebook {
  readonly #text: string;
  readonly #bom: boolean;
  readonly #delimiter: string;
  readonly #rows: string[][];
  readonly #column: number;
  readonly #scale: number;
  /** Students' rows, by id. */
  readonly #students = new Map<string, { cells: string[]; name: string }>();

  constructor(file: string, { column = "Grade", outOf }: GradebookOptions, maxScore: number) {
    const bytes = readBytes(file, MAX_GRADEBOOK_BYTES);
    this.#text = decodeText(bytes);
    this.#bom = bytes[0]! >= 0xef;
    if (this.#text.includes("\uFFFD"))
      throw new InputError('is not in UTF-8, so its names would be damaged. Save it as "CSV UTF-8".', file);
    const matches = (cell: string): boolean => matchName(column, [cell, cell.replace(/\(\d+\)\s*$/, "")]) !== undefined;
    const table = readTable(
      this.#text,
      file,
      (cells) => cells.length > 2 && (cells.some(matches) || matchName("ID", cells) !== undefined),
    );
    const found = table?.header.cells.flatMap((cell, index) => (matches(cell) ? index : [])) ?? [];
    if (!table || found.length !== 1) {
      const choices = table ? ` It has ${listed(table.header.cells.slice(0, 40).map(quote))}.` : "";
      throw new InputError(
        `has ${found.length > 1 ? "several columns" : "no column"} called ${quote(column)}. Name the one to fill with --column.${choices}`,
        file,
      );
    }
    this.#delimiter = table.delimiter;
    this.#column = found[0]!;
    const all = parseRows(this.#text, file, table.delimiter, 1);
    this.#rows = all.map(({ cells }) => [...cells]);
    const body = this.#rows.filter((_, index) => all[index]!.line > table.header.line);

    const canvasId = table.header.cells.findIndex((cell, index) => index > 0 && matchName(cell, ["ID"]));
    for (const cells of body) {
      // Moodle's headers and its word for "Participant" are in the course's language, but the number is always first.
      const id = canvasId >= 0 ? cells[canvasId]?.trim() : /^\D*(\d+)\D*$/.exec(cells[0] ?? "")?.[1];
      if (id && this.#students.has(id)) throw new InputError(`has two rows for the id ${quote(id)}.`, file);
      if (id) this.#students.set(id, { cells, name: cells[canvasId >= 0 ? 0 : 1] ?? "" });
    }
    if (this.#students.size === 0)
      throw new InputError("has no students' ids. Export it again from Canvas or Moodle.", file);

    const maximum =
      canvasId >= 0
        ? body.find((cells) => cells[0]?.trim() && !cells[canvasId]?.trim())?.[this.#column]
        : [...this.#students.values()][0]!.cells[this.#column + 1];
    if (
      [0, canvasId < 0 ? 1 : canvasId].includes(this.#column) ||
      /read only/i.test(maximum ?? "") ||
      /^(SIS |Section$|Integration ID$|Root Account$)/.test(table.header.cells[this.#column]!)
    ) {
      throw new InputError(`${quote(column)} is not a column of grades.`, file);
    }
    const theirs = parseNumber(maximum ?? "");
    if (outOf === undefined && theirs > 0 && theirs !== maxScore) {
      throw new InputError(
        `${quote(column)} is out of ${theirs}, and the rubric out of ${maxScore}. Give --out-of ${theirs} to scale the scores, or --out-of ${maxScore} to keep them.`,
        file,
      );
    }
    this.#scale = (outOf ?? maxScore) / maxScore;
  }

  /** The sheet with scores in its one column. A flagged or excused student's cell is left as it is. */
  fill(grades: readonly Scored[]): Filled {
    const decimalComma = this.#delimiter === ";" && !/(^|;)"?\d+\.\d+"?(;|$)/m.test(this.#text);
    const excused: Scored[] = [];
    for (const grade of grades) {
      const cells = this.#students.get(grade.id)?.cells;
      if (!cells || grade.score === undefined) continue;
      if (cells[this.#column]?.trim().toUpperCase() === "EX") excused.push(grade);
      else cells[this.#column] = String(toCents(grade.score * this.#scale)).replace(".", decimalComma ? "," : ".");
    }
    const ids = new Set(grades.map(({ id }) => id));
    const groups = {
      "In the gradebook, with no submission": [...this.#students]
        .filter(([id]) => !ids.has(id))
        .map(([id, { name }]) => ({ id, student: name })),
      "Submitted, but not in the gradebook": grades.filter(({ id }) => !this.#students.has(id)),
      "Flagged, so not filled in": grades.filter(({ id, score }) => score === undefined && this.#students.has(id)),
      "Excused, so not filled in": excused,
    };
    return {
      text: stringify(this.#rows, {
        delimiter: this.#delimiter,
        record_delimiter: /\r\n?|\n/.exec(this.#text)?.[0],
        bom: this.#bom,
        quoted_match: /[\r\n]/,
      }),
      notes: Object.entries(groups).flatMap(([title, people]) =>
        people.length > 0 ? `${title}: ${people.map(({ id, student }) => `${student} (${id})`).join("; ")}` : [],
      ),
    };
  }
}
