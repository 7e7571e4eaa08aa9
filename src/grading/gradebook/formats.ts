// Each platform's gradebook: what its export looks like, and the least that its importer needs back.
import { matchName } from "../../base/wording.ts";
import { parseNumber } from "../../files/cells.ts";
import type { LayoutName } from "../input/layout-names.ts";

export interface Cells {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface SheetFormat {
  /** As a layout is called. Nothing, for a sheet that no known importer reads. */
  readonly platform?: LayoutName;
  readonly title: string;
  recognises(sheet: Cells): boolean;
  /** Where the platform's own ids are, if its downloads carry the same ones. */
  idColumn?(sheet: Cells): number;
  nameOf(cells: readonly string[], sheet: Cells): string;
  /** The text that says what a column is out of. Empty, if there is none. */
  maximumOf(column: number, sheet: Cells): string;
  /** Why the importer would not take points in this column, if it would not. */
  objection?(column: number, sheet: Cells): string | undefined;
  /** The columns that go back besides ours. Any other could undo what has been entered since the export. */
  keptColumns(sheet: Cells, column: number): number[];
  /** What goes back for a student who gets no score from us. */
  readonly unscored: "no row" | "an empty cell" | "the row as it was";
  /** Set if the importer wants commas, whatever a spreadsheet has since saved. */
  readonly wantsCommas?: boolean;
}

const NOT_GRADES = "is not a column of grades.";

function columnsWhere({ header }: Cells, test: (name: string, column: number) => unknown): number[] {
  return header.flatMap((name, column) => (test(name, column) ? column : []));
}

/** Any sheet with a column of this name may be matched by Canvas's ids. */
function canvasIdColumn({ header }: Cells): number {
  return header.findIndex((name, column) => column > 0 && matchName(name, ["ID"]));
}

/** Its first cell is in the course's language. */
export function pointsPossibleRow(sheet: Cells): readonly string[] | undefined {
  return sheet.rows.find((cells) => cells[0]?.trim() && !cells[canvasIdColumn(sheet)]?.trim());
}

const CANVAS_IDENTITY = /^(SIS |Section$|Integration ID$|Root Account$)/;

const canvasFormat: SheetFormat = {
  platform: "canvas",
  title: "Canvas",
  recognises: (sheet) => canvasIdColumn(sheet) >= 0,
  idColumn: canvasIdColumn,
  nameOf: (cells, sheet) => cells.slice(0, canvasIdColumn(sheet)).join(", "),
  maximumOf: (column, sheet) => pointsPossibleRow(sheet)?.[column] ?? "",
  objection(column, sheet) {
    const [name, maximum] = [sheet.header[column]!, this.maximumOf(column, sheet).trim()];
    // A total's maximum is "(read only)", in the course's language.
    const isTotal = maximum !== "" && Number.isNaN(parseNumber(maximum));
    if (isTotal || this.keptColumns(sheet, column).includes(column)) return NOT_GRADES;
    const reserved = /(Current|Final|Override) (Score|Grade)|(Current|Final) Points/.exec(name)?.[0];
    return reserved && `would be ignored, since Canvas imports no column with "${reserved}" in its name.`;
  },
  keptColumns: (sheet) =>
    columnsWhere(sheet, (name, column) => column <= canvasIdColumn(sheet) || CANVAS_IDENTITY.test(name)),
  // Canvas posts every cell that differs from its own, even an empty one.
  unscored: "no row",
  wantsCommas: true,
};

/** Moodle's headers and its word for "Participant" are in the course's language, but this cell is always the first. */
export const PARTICIPANT = /^\D+(\d+)\D*$/;

const moodleFormat: SheetFormat = {
  platform: "moodle",
  title: "Moodle",
  recognises: ({ rows }) => rows.length > 0 && rows.every(([first]) => PARTICIPANT.test(first!)),
  idColumn: () => 0,
  nameOf: (cells) => cells[1] ?? "",
  maximumOf: (column, { rows }) => rows[0]![column + 1] ?? "",
  objection(column, sheet) {
    if (column <= 1) return NOT_GRADES;
    // In place of the maximum, a scale has its words, a line each.
    const maximum = this.maximumOf(column, sheet);
    const isScale = /^scale$/i.test(sheet.header[column + 1] ?? "") || /[\r\n]/.test(maximum);
    return isScale && Number.isNaN(parseNumber(maximum))
      ? "is graded on a scale of words, and Moodle would skip every number. Set the assignment's grade type to Point, and download the worksheet again."
      : undefined;
  },
  keptColumns(sheet, column) {
    // It needs "Last modified (grade)", and would import the feedback that follows that. No later header has brackets.
    const modified = sheet.header.findLastIndex((name) => /[(（].*[)）]/.test(name));
    return columnsWhere(sheet, (_, other) => modified <= column || other <= column + 1 || other === modified);
  },
  unscored: "an empty cell",
  wantsCommas: true,
};

const BLACKBOARD_COLUMN = /\|\d+\s*$/;

/** A column of grades is headed as `Bot [Total Pts: 20 Score] |4711`. */
const blackboardFormat: SheetFormat = {
  platform: "blackboard",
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

const BRIGHTSPACE_IDENTITY = /^(OrgDefinedId|Username|Last Name|First Name|Email|End-of-Line Indicator)$/i;

/** A column of grades is headed as `Bot Points Grade <Numeric MaxPoints:20 Weight:10>`. */
const brightspaceFormat: SheetFormat = {
  platform: "brightspace",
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

const plainFormat: SheetFormat = {
  title: "this sheet",
  recognises: () => true,
  nameOf: (cells) => cells[0] ?? "",
  maximumOf: () => "",
  objection: (column) => (column === 0 ? NOT_GRADES : undefined),
  keptColumns: (sheet) => columnsWhere(sheet, () => true),
  unscored: "the row as it was",
};

export function formatOf(sheet: Cells): SheetFormat {
  return [blackboardFormat, brightspaceFormat, canvasFormat, moodleFormat, plainFormat].find((format) =>
    format.recognises(sheet),
  )!;
}
