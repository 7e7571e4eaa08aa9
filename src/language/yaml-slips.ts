import type { ErrorCode } from "yaml";
import type { Diagnostic, Position } from "../base/diagnostic.ts";

interface SyntaxFault {
  readonly code: ErrorCode;
  readonly message: string;
  readonly at: Position;
}

export const DASH_SLIP = 'a list item needs a space after its dash: write "- Name".';
export const COLON_SLIP = 'a colon needs a space after it: write "not: Name".';
export const INDENT_SLIP = "is indented further than the item before it. Line their dashes up.";

const TAB_SLIP = "a tab cannot indent YAML. Use spaces.";
const MAX_REPORTED = 10;

const MENDS: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: "Line up the items of one list or map, and close every bracket.",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indentation, and put text that has a colon in quotes.",
  MULTILINE_IMPLICIT_KEY: "Check the indentation and colons of this line and the next.",
  UNEXPECTED_TOKEN: "Check this line's indentation and brackets.",
  MISSING_CHAR: "Check this line's indentation, colons, commas and quotes.",
};

/** A parser trips some way after a slip, and in its own terms. Name the slips themselves where there are any. */
export function explainSyntaxErrors(
  errors: readonly SyntaxFault[],
  lines: readonly string[],
  file: string,
): Diagnostic[] {
  const first = errors[0]!;
  const slips = lines.flatMap((line, index) => findSlip(line, lines[index - 1] ?? "", index + 1) ?? []);
  // Far from the fault, what looks like a slip is likelier to be ordinary text. A tab never is.
  const near = slips.filter(({ at, message }) => message === TAB_SLIP || Math.abs(at.line - first.at.line) <= 2);
  const explained = near.length > 0 ? near : [explain(first)];
  return explained.slice(0, MAX_REPORTED).map((fault) => ({ severity: "error", file, ...fault }));
}

function findSlip(text: string, previous: string, line: number): { message: string; at: Position } | undefined {
  const tab = /^ *\t\s*[^\s#]/.test(text) ? text.indexOf("\t") : -1;
  if (tab >= 0) return { message: TAB_SLIP, at: { line, column: tab + 1 } };
  const at = { line, column: text.search(/\S/) + 1 };
  if (text.startsWith("```"))
    return { message: "this is a Markdown code fence. Remove it, and the one at the end.", at };
  if (/^ *[*&!%@|>]: /.test(text)) return { message: "this symbol means something in YAML. Put it in quotes.", at };
  if (/^ *-\p{L}/u.test(text)) return { message: DASH_SLIP, at };
  if (/^ *(- )?\w+:[\p{L}[{]/u.test(text) && !text.includes("://")) return { message: COLON_SLIP, at };
  const previousIsWhole = /^ *- [^#]*[\w\]}] *$/.test(previous);
  if (previousIsWhole && /^ *- /.test(text) && text.indexOf("-") > previous.indexOf("-")) {
    return { message: `this item ${INDENT_SLIP}`, at };
  }
  return undefined;
}

function explain({ code, message, at }: SyntaxFault): { message: string; at: Position } {
  if (code === "MULTIPLE_DOCS") return { at, message: 'a second document starts here. Remove the "---" line.' };
  if (code === "RESOURCE_EXHAUSTION") return { at, message: "nests too deeply to read. Make it shallower." };
  return { at, message: `this is not valid YAML (${message.slice(0, 120)}). ${MENDS[code] ?? ""}`.trim() };
}
