import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { matchName, quote } from "../../base/wording.ts";
import { idFinder, parseNumber, parseText } from "../../files/cells.ts";
import { readTable } from "../../files/read-table.ts";
import { type Cell, csvLines } from "../../run/csv.ts";
import { FLAGGED } from "../open-work.ts";
import { OVERRIDES_FILE } from "../overrides.ts";
import { GRADE_COLUMNS } from "../rubric/rubric.ts";

export const CHANGES_FILE = "changes.csv";

/** One student whose marks are not what they were. A score is empty where there is none. */
export interface Change {
  readonly student: string;
  readonly id: string;
  readonly before: string;
  readonly after: string;
  readonly why: string;
}

type Line = ReadonlyMap<string, string>;

/** How this table differs from the one in the file. Nothing, if there is no such file or it can no longer be read. */
export async function changesSince(
  file: string,
  [header, ...rows]: readonly (readonly Cell[])[],
): Promise<Change[] | undefined> {
  const lines = rows.map((row) => lineOf(header!, row));
  const findIds = idFinder(lines.map((line) => line.get("id")!));
  const stored = await readLines(file);
  if (!stored) return undefined;
  const earlier = new Map(stored.map((line) => [findIds(line.get("id")!)[0], line]));
  const withdrawn = stored
    .filter((line) => line.get("id") && findIds(line.get("id")!).length === 0)
    .map((line) => ({
      student: line.get("student") ?? "",
      id: line.get("id")!,
      before: line.get("score")!,
      after: "",
      why: "no longer in any download",
    }));

  const changed = lines.flatMap((line) => {
    const old = earlier.get(line.get("id"));
    if (old) checkAdjustmentKeepsItsSense(old, line, file);
    const reasons = old ? reasonsFor(old, line) : ["newly handed in"];
    if (reasons.length === 0) return [];
    return {
      student: line.get("student")!,
      id: line.get("id")!,
      before: old?.get("score") ?? "",
      after: line.get("score")!,
      why: reasons.join("; "),
    };
  });
  return [...changed, ...withdrawn];
}

/** An adjustment is added to btlab's marks, but stands for them if there are none. It must not pass from one to the other unseen. */
function checkAdjustmentKeepsItsSense(old: Line, now: Line, file: string): void {
  const isFlagged = (line: Line): boolean => FLAGGED.includes(line.get("status") ?? "");
  const points = now.get("adjustment");
  if (points !== old.get("adjustment")) return;
  function refuse(cause: string): never {
    throw new InputError(
      `the adjustment of ${points} for ${quote(now.get("id"))} ${cause}. Remove it, and grade again. After that you can add any that you still want.`,
      join(dirname(file), OVERRIDES_FILE),
    );
  }
  if (isFlagged(old) && Number(old.get("score")) > 0 && now.get("status") === "graded" && Number(points) > 0)
    refuse("stood for marks that btlab can now give, so it would count twice");
  if (!isFlagged(old) && isFlagged(now) && now.get("score") !== "")
    refuse(`would become the whole score, since the work can no longer be graded (${now.get("reason")})`);
}

/** A spreadsheet may have written a number in another way. */
function lineOf(header: readonly Cell[], cells: readonly Cell[]): Line {
  return new Map(
    header.map((column, index) => {
      const text = parseText(String(cells[index] ?? ""));
      const isNumber = !["student", "id"].includes(String(column)) && !Number.isNaN(parseNumber(text));
      return [parseText(String(column)), isNumber ? String(parseNumber(text)) : text];
    }),
  );
}

async function readLines(file: string): Promise<Line[] | undefined> {
  try {
    const table =
      existsSync(file) &&
      (await readTable(file, Infinity, (cells) => ["id", "score"].every((one) => cells.includes(one))));
    if (!table) return undefined;
    const lines: Line[] = [];
    for await (const { cells } of table.rows) lines.push(lineOf(table.header.cells, cells));
    return lines;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function reasonsFor(old: Line, now: Line): string[] {
  const differs = (column: string): boolean => (old.get(column) ?? "") !== (now.get(column) ?? "");
  const shift = (column: string, none = "none"): string[] =>
    (old.get(column) || none) === (now.get(column) || none)
      ? []
      : [`${column.replace("_", " ")} from ${old.get(column) || none} to ${now.get(column) || none}`];
  const fixed = Object.values(GRADE_COLUMNS).flat();
  const criteria = [...new Set([...now.keys(), ...old.keys()])].filter((column) => column && !matchName(column, fixed));
  const marks = criteria.flatMap((column) => shift(column));
  const isRemarked = criteria.some(
    (column) => differs(column) && old.has(column) && now.has(column) && old.get(column) !== "",
  );
  const cause =
    differs("bot_hash") || differs("file")
      ? [`another tree was graded${now.get("file") ? `, ${now.get("file")}` : ""}`]
      : isRemarked && !differs("status")
        ? ["the same tree was marked differently"]
        : [];
  const effects = [...shift("status"), ...marks, ...shift("adjustment", "0"), ...shift("late_penalty", "0")];
  if (effects.length === 0) return differs("score") ? ["the earlier score was not the sum of its marks"] : [];
  return [...cause, ...effects];
}

export function changesCsv(changes: readonly Change[]): string {
  const asCell = (score: string): Cell => (score === "" ? undefined : Number(score));
  return csvLines([
    ["student", "id", "before", "after", "why"],
    ...changes.map(({ after, before, id, student, why }) => [student, id, asCell(before), asCell(after), why]),
  ]);
}
