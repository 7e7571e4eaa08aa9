import { printable } from "../base/diagnostic.ts";

/** Each paragraph is a list of lines. Empty ones are left out. */
export function printParagraphs(...paragraphs: (readonly string[])[]): void {
  console.log(
    paragraphs
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.map(printable).join("\n"))
      .join("\n\n"),
  );
}

/** The first `textColumns` columns line up on the left, and the rest on the right. */
export function table(rows: readonly (readonly string[])[], textColumns: number): string[] {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
