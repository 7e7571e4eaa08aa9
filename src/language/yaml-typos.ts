import type { ErrorCode } from "yaml";
import type { Diagnostic, Position } from "../base/diagnostic.ts";
import { plural, quote } from "../base/wording.ts";
import { coreVocabulary } from "../tree/core.ts";
import { isLeaf } from "../tree/definition.ts";

interface SyntaxFault {
  readonly code: ErrorCode;
  readonly message: string;
  readonly at: Position;
}

export const DASH_TYPO = 'a list item needs a space after its dash: write "- Name".';
export const INDENT_TYPO = "is indented further than the item before it. Line their dashes up.";

const TAB_TYPO = "a tab cannot indent YAML. Use spaces.";
const QUOTE_TYPO = "this quote is never closed. End the text with another of the same kind.";
const MAX_REPORTED = 10;

const FIXES: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: "Line up the items of one list or map, and close every bracket.",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indentation, and put text that has a colon in quotes.",
  MULTILINE_IMPLICIT_KEY: "Check the indentation and colons of this line and the next.",
  UNEXPECTED_TOKEN: "Check this line's indentation and brackets.",
  BLOCK_IN_FLOW: "Inside brackets or braces, put a comma between one entry and the next.",
  MISSING_CHAR: "Check this line's indentation, colons, commas and quotes.",
};

/** A parser trips some way after a typo, and in its own terms. Name the typos themselves where there are any. */
export function explainSyntaxErrors(
  errors: readonly SyntaxFault[],
  lines: readonly string[],
  file: string,
): Diagnostic[] {
  const first = errors[0]!;
  const typos = lines.flatMap((_, index) => findTypo(lines, index) ?? []);
  // Far from the fault, what looks like a typo is likelier to be ordinary text. A tab never is, and a quote runs on for many lines.
  const near = typos.filter(
    ({ at, message }) =>
      message === TAB_TYPO ||
      Math.abs(at.line - first.at.line) <= 2 ||
      (message === QUOTE_TYPO && at.line < first.at.line),
  );
  const explained = near.length > 0 ? near : [unevenIndent(lines, first) ?? explain(first)];
  return explained.slice(0, MAX_REPORTED).map((fault) => ({ severity: "error", file, ...fault }));
}

interface Typo {
  readonly message: string;
  readonly at: Position;
}

/** What comes from a word processor or from other languages. The group is where it starts. */
const FOREIGN: readonly (readonly [RegExp, (found: string) => string])[] = [
  [/^ *([–—−‐‑•])/d, (found) => `${found} is not the plain dash that starts a list item. Type - in its place.`],
  [/(?:^|\s)(\/\/|\/\*)/d, (found) => `a comment starts with #, not with ${found}.`],
  [
    /(?:^[ -]*|[:[{,] *)([“”„‘’])/d,
    (found) => `${found} is a curly quote, which YAML reads as text. Type " in its place, or no quote.`,
  ],
  [
    /(?<!weights): +"?(-?(?:0,\d+|\d+,\d\d?))(?!\d|,\d)/d,
    (found) => `a number takes a point, not a comma: write ${found.replace(",", ".")}.`,
  ],
];

/** Such a typo is often valid YAML, so it is blamed for any error on its line. */
export function foreignTypo(text: string, line: number): Typo | undefined {
  // Text in quotes is no typo, but a number in quotes may be one.
  const code = text
    .replaceAll(/(?<![^\s:[{,])("[^"]*"|'[^']*')/g, (found) =>
      /^"[-\d,]+"$/.test(found) ? found : "_".repeat(found.length),
    )
    .replace(/(^|\s)#.*/, "");
  for (const [pattern, describe] of FOREIGN) {
    const found = pattern.exec(code);
    if (found) return { message: describe(found[1]!), at: { line, column: found.indices![1]![0] + 1 } };
  }
  return undefined;
}

export function missingSpace(text: string): string {
  return `a colon needs a space after it: write ${quote(text.replace(/:(?=\S)/, ": "))}.`;
}

export function missingColon(name: string): string {
  return `${name} needs a colon after it: write "${name}:".`;
}

function findTypo(lines: readonly string[], index: number): Typo | undefined {
  const [text, previous, line] = [lines[index]!, lines[index - 1] ?? "", index + 1];
  const next = lines.slice(line, line + 20).find((one) => /^\s*[^\s#]/.test(one)) ?? "";
  const isOverNext = next.search(/\S/) > text.search(/\S/);
  const foreign = foreignTypo(text, line);
  if (foreign) return foreign;
  const tab = /^ *\t\s*[^\s#]/.test(text) ? text.indexOf("\t") : -1;
  if (tab >= 0) return { message: TAB_TYPO, at: { line, column: tab + 1 } };
  const at = { line, column: text.search(/\S/) + 1 };
  if (text.startsWith("```"))
    return { message: "this is a Markdown code fence. Remove it, and the one at the end.", at };
  if (/^ *[*&!%@|>]: /.test(text)) return { message: "this symbol means something in YAML. Put it in quotes.", at };
  if (/^ *-\p{L}/u.test(text)) return { message: DASH_TYPO, at };
  if (/^ *(- )?\w+:[\p{L}[{]/u.test(text) && !text.includes("://"))
    return { message: missingSpace(text.replace(/^[ -]*/, "")), at };
  const unclosed = /(?:: |^ *- ) *("[^"]*|'[^']*)$/d.exec(text.replace(/\s#[^"']*$/, ""));
  if (unclosed && !/^ *#/.test(text) && (!isOverNext || /^ *(- |\w+:)/.test(next)))
    return { message: QUOTE_TYPO, at: { line, column: unclosed.indices![1]![0] + 1 } };
  const bracket = unclosedBracket(text);
  if (bracket >= 0 && !/^\s*[\]}]/.test(next) && (!isOverNext || /^ *- /.test(next)))
    return {
      message: `this ${text[bracket]} is never closed. Add a ${text[bracket] === "[" ? "]" : "}"}.`,
      at: { line, column: bracket + 1 },
    };
  const bare = bareHeading(text);
  if (bare && isOverNext) return { message: missingColon(bare), at };
  if (/^\p{L}[^:]*$/u.test(text) && !isOverNext)
    return { message: "this line is plain text. Start it with # to make it a comment.", at };
  const previousIsWhole = /^ *- [^#]*[\w\]}] *$/.test(previous) && !bareHeading(previous);
  if (previousIsWhole && /^ *- /.test(text) && text.indexOf("-") > previous.indexOf("-")) {
    return { message: `this item ${INDENT_TYPO}`, at };
  }
  return undefined;
}

/** The index of the last bracket that its line leaves open, or -1. A line that ends in a comma is taken to go on. */
function unclosedBracket(text: string): number {
  const code = text.replaceAll(/"[^"]*"|'[^']*'|(^|\s)#.*/g, (found) => " ".repeat(found.length));
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[[\]{}]/g)) {
    if ("[{".includes(bracket)) open.push(index);
    else if (code[open.at(-1) ?? -1] === (bracket === "]" ? "[" : "{")) open.pop();
    else return open.at(-1) ?? -1;
  }
  return /[,[{]\s*$/.test(code) ? -1 : (open.at(-1) ?? -1);
}

/** A word alone on its line that other lines can stand under. After a dash, that is no leaf's name. */
function bareHeading(text: string): string | undefined {
  const [, dash, word] = /^ *(- +)?(\w+) *(?:#.*)?$/.exec(text) ?? [];
  const definition = coreVocabulary.find(word ?? "");
  return !dash || (definition && !isLeaf(definition)) ? word : undefined;
}

/** A line that stands between two depths. Either it or the shallower line may be the one that is wrong. */
function unevenIndent(lines: readonly string[], { at: { line }, code }: SyntaxFault): Typo | undefined {
  const indents = lines.slice(0, line).map((text) => (/^ *[^\s#]/.test(text) ? text.search(/\S/) : NaN));
  const own = indents.pop()!;
  const outer = indents.findLastIndex((indent) => indent <= own);
  const inner = indents.findIndex((indent, index) => index > outer && indent > own);
  if (code !== "BAD_INDENT" || outer < 0 || inner < 0 || indents[outer] === own) return undefined;
  return {
    message: `this line is indented by ${plural(own, "space")}, but line ${outer + 1} by ${indents[outer]} and line ${inner + 1} by ${indents[inner]}. Line it up with the one that it belongs beside.`,
    at: { line, column: own + 1 },
  };
}

function explain({ code, message, at }: SyntaxFault): { message: string; at: Position } {
  if (code === "MULTIPLE_DOCS") return { at, message: 'a second document starts here. Remove the "---" line.' };
  if (code === "RESOURCE_EXHAUSTION") return { at, message: "nests too deeply to read. Make it shallower." };
  return { at, message: `this is not valid YAML (${message.slice(0, 120)}). ${FIXES[code] ?? ""}`.trim() };
}
