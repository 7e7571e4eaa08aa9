import type { Scoring } from "./contract.ts";

/** One episode, as a line of the CSV. It has a number for each of its game's measures too. */
export type Row = {
  readonly bot: string;
  readonly level: string;
  readonly seed: number;
  /** Only for a role that has several seats. */
  readonly seat?: string;
  readonly outcome: string;
  readonly win: number;
  readonly ticks: number;
  readonly seconds: number;
  readonly reward: number;
  readonly detail: string;
  readonly bot_hash: string;
  readonly level_hash: string;
  readonly rules_version: number;
} & Readonly<Record<string, number>>;

/** A game's measures stand between these two lists. */
export const FIRST_COLUMNS = ["bot", "level", "seed", "seat", "outcome", "win"];
export const LAST_COLUMNS = ["ticks", "seconds", "reward", "detail", "bot_hash", "level_hash", "rules_version"];

/** All that must be known of a role to read its rows. */
export interface RowFormat extends Pick<Scoring, "measures"> {
  /** Nothing, if the rows are of an unknown game. */
  readonly lossWord: string | undefined;
  readonly hasSeatColumn: boolean;
}

export function columnsOf({ hasSeatColumn, measures }: RowFormat): string[] {
  return [
    ...FIRST_COLUMNS.filter((column) => hasSeatColumn || column !== "seat"),
    ...Object.keys(measures),
    ...LAST_COLUMNS,
  ];
}

/** The columns that say how well an episode went. */
export function scoreColumnsOf({ measures }: RowFormat): string[] {
  return ["win", ...Object.keys(measures), "ticks", "seconds", "reward"];
}

export function fractionalColumnsOf({ measures }: RowFormat): string[] {
  return [...Object.keys(measures).filter((name) => measures[name]!.fractional), "seconds", "reward"];
}

export function lossWordOf({ lossWord = "loss" }: RowFormat): string {
  return lossWord;
}

export function outcomesOf(format: RowFormat): string[] {
  return ["win", lossWordOf(format), "draw", "timeout", "error"];
}

/** The measures on which bots are compared. */
export function comparedMeasuresOf({ measures }: RowFormat): string[] {
  return Object.keys(measures).filter((name) => measures[name]!.better);
}

/** The opposite of `Object.values`, for cells in the order of these columns. */
export function rowOf(columns: readonly string[], cells: readonly unknown[]): Row {
  return Object.fromEntries(columns.map((column, index) => [column, cells[index]])) as Row;
}

/** As in `7`, or `7 as red`. */
export function seedLabel({ seat, seed }: Pick<Row, "seat" | "seed">): string {
  return seat ? `${seed} as ${seat}` : String(seed);
}
