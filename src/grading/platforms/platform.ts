import type { Entry } from "../input/entries.ts";
import type { LayoutName } from "../input/layout-names.ts";
import type { Submission } from "../input/submission.ts";

/** All that btlab knows of one learning platform: its download, its gradebook, and how it takes feedback back. */
export interface Platform {
  readonly name: LayoutName;
  /** As in "a Canvas download". */
  readonly description: string;
  /** How its names tell that work is late, if they do. */
  readonly lateness?: "by the time" | "by a mark";
  /** Set if the platform takes feedback back: why an attempt may have no path for it. */
  readonly whyNoFeedback?: string;
  /** What the instructor must know before uploading. */
  uploadNote?(hasGradebook: boolean): string;
  readonly gradebook?: GradebookFormat;
  /** Those of a download's entries that are named in this way. */
  claim(entries: readonly Entry[]): readonly Entry[];
  /** It is given only entries that it claimed, sorted by path. */
  read(entries: readonly Entry[]): Submission[] | Promise<Submission[]>;
}

export interface Cells {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** What a gradebook's export looks like, and the least that its importer needs back. */
export interface GradebookFormat {
  readonly title: string;
  recognises(sheet: Cells): boolean;
  /** Where the platform's own ids are, if its downloads carry the same ones. */
  idColumn?(sheet: Cells): number;
  /** The id in a cell of that column, if there is more to it than its text. */
  idIn?(cell: string): string;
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
  /** Set if the importer skips a score above the column's maximum. */
  readonly skipsOverMaximum?: boolean;
  /** A row that is no student's, and that goes back too. */
  keptRow?(sheet: Cells): readonly string[] | undefined;
  /** Why the platform's own download cannot be matched with it, if it cannot. */
  whyUnmatchable?(submissions: readonly Submission[]): string | undefined;
  /** Matches the platform's own download, where equal ids are not enough. */
  match?(submissions: readonly Submission[], sheet: Sheet): Matches;
  /** Whether folders that matched these rows are clearly named by its ids. Without it, folders need --id-column. */
  areOwnIds?(submissions: readonly Submission[], sheet: Sheet, matches: Matches): boolean;
  /** What to say of the students who have no submission, if that may be misleading. */
  describeUnmatched?(submissions: readonly Submission[], matches: Matches): string | undefined;
}

/** A student's row. */
export interface SheetRow {
  readonly id: string;
  readonly name: string;
  readonly cells: readonly string[];
}

export interface Sheet extends Cells {
  readonly students: readonly SheetRow[];
}

/** By a submission's id, the rows that its score belongs in. A team has several. */
export type Matches = ReadonlyMap<string, readonly SheetRow[]>;

export const NOT_GRADES = "is not a column of grades.";

export function columnsWhere({ header }: Cells, test: (name: string, column: number) => unknown): number[] {
  return header.flatMap((name, column) => (test(name, column) ? column : []));
}

/** The same for "Doe, Jane" and "janedoe". */
export function lettersOf(name: string): string {
  return (name.normalize("NFKD").toLowerCase().match(/\p{L}/gu) ?? []).toSorted().join("");
}
