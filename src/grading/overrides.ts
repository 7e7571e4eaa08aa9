import { dirname, resolve } from "node:path";
import { quote } from "../base/wording.ts";
import { parseNumber } from "../files/cells.ts";
import { toCents } from "./points.ts";
import { type StudentRow, studentRows } from "./student-table.ts";

export const OVERRIDES_FILE = "overrides.csv";
const REQUIRED_COLUMNS = ["id", "file", "adjustment", "reason"];
const LATE_COLUMNS = ["extension", "days_late"];
/** For the instructor's own eyes. Any other column may be meant to change a mark, and so is refused. */
const UNREAD_COLUMNS = ["student", "note", "notes"];

export function overrideColumns(hasLateRule: boolean): string[] {
  return [...REQUIRED_COLUMNS, ...(hasLateRule ? LATE_COLUMNS : [])];
}

/** The instructor's word on one student, from all of that student's rows. */
export interface Override {
  /** Which file to grade: a submitted one, or one on this machine. */
  readonly file?: string;
  /** Where that would be on this machine. */
  readonly path?: string;
  /** Points to add, or to take away. */
  readonly adjustments: readonly { readonly points: number; readonly reason: string }[];
  readonly extensionDays?: number;
  /** In place of what the download says. */
  readonly daysLate?: number;
  readonly reasons: readonly string[];
}

export async function readOverrides(path: string, ids: ReadonlySet<string>): Promise<Map<string, Override>> {
  const overrides = new Map<string, Override>();
  for await (const row of studentRows(path, ids, REQUIRED_COLUMNS, [...LATE_COLUMNS, ...UNREAD_COLUMNS])) {
    const { cell, id, refuse } = row;
    const earlier = overrides.get(id) ?? { adjustments: [], reasons: [] };
    function once<Value>(column: string, value: Value | undefined, before: Value | undefined): Value | undefined {
      if (value !== undefined && (before ?? value) !== value)
        refuse(column, `another row gives ${quote(id)} a different ${column}. Keep one.`);
      return value ?? before;
    }
    const [points, reason] = [cell("adjustment"), cell("reason")];
    if (points && Number.isNaN(parseNumber(points)))
      refuse("adjustment", `an adjustment is a number of points, such as 5 or -2.5, not ${quote(points)}.`);
    const file = once("file", cell("file").replaceAll("\\", "/") || undefined, earlier.file);
    overrides.set(id, {
      file,
      path: file && resolve(dirname(path), file),
      extensionDays: once(
        "extension",
        /^(yes|true)$/i.test(cell("extension")) ? Infinity : daysIn(row, "extension"),
        earlier.extensionDays,
      ),
      daysLate: once("days_late", daysIn(row, "days_late"), earlier.daysLate),
      adjustments: [...earlier.adjustments, ...(points ? [{ points: parseNumber(points), reason }] : [])],
      reasons: [...earlier.reasons, ...(reason ? [reason] : [])],
    });
  }
  return overrides;
}

function daysIn({ cell, refuse }: StudentRow, column: string): number | undefined {
  if (/^(|no|false)$/i.test(cell(column))) return undefined;
  const days = parseNumber(cell(column).replace(/\s*days?$/i, ""));
  return days >= 0
    ? days
    : refuse(
        column,
        `${column} is a number of days${column === "extension" ? ", or yes" : ""}, and not ${quote(cell(column))}.`,
      );
}

/** Nothing, if there is none. */
export function totalAdjustment(override: Override | undefined): number | undefined {
  return override?.adjustments.length
    ? toCents(override.adjustments.reduce((sum, { points }) => sum + points, 0))
    : undefined;
}
