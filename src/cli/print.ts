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
