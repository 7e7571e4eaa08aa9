import { distance } from "fastest-levenshtein";
import { nameKey } from "./name-key.ts";

const MAX_QUOTED_LENGTH = 60;

/** A user's value, as a message shows it. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (value === null || value === undefined) return "nothing";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return typeof value === "string" ? `"${shorten(value, MAX_QUOTED_LENGTH)}"` : "a map";
}

/** Advice for a number that was written as text, or nothing. */
export function unquoteHint(value: unknown): string {
  return typeof value === "string" && /^-?[\d.]+$/.test(value) ? " Write it without quotes." : "";
}

export function shorten(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

export function percent(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}

export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** As `listed`, but with at most this many items, of which the last is then "others". */
export function listSome(items: readonly string[], most: number): string {
  return listed(items.length > most ? [...items.slice(0, most - 1), "others"] : items);
}

/** The known name that `name` is another spelling of. */
export function matchName(name: string, known: readonly string[]): string | undefined {
  const key = nameKey(name);
  return known.find((candidate) => nameKey(candidate) === key);
}

/** The known name that `name` is most likely a typo for. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const key = nameKey(name).slice(0, MAX_QUOTED_LENGTH);
  let nearest: string | undefined;
  let fewestEdits = Math.max(2, key.length / 2) + 0.5;
  for (const candidate of known) {
    const candidateKey = nameKey(candidate);
    const edits = Math.min(distance(key, candidateKey), key.length > 3 && candidateKey.startsWith(key) ? 2 : Infinity);
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** Whether `unknownName` offers `name` for one of those written. If so, it need not also be reported as missing. */
export function isMisspelt(name: string, written: readonly string[], known: readonly string[]): boolean {
  return written.some((one) => nearestName(one, known) === name);
}

/** Says that a name is unknown, and offers the nearest known one, or else all of a short list. */
export function unknownName(what: string, name: string, known: readonly string[]): string {
  const problem = `unknown ${what} ${quote(name)}.`;
  const nearest = nearestName(name, known);
  if (nearest) return `${problem} Did you mean ${nearest}?`;
  if (known.length === 0) return `${problem} None is defined here.`;
  return known.length <= 20 ? `${problem} Use ${listed(known, "or")}.` : problem;
}

/** For a name that is right in itself, but that one tree lacks. */
export function notInTree(what: string, name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  const others = nearest ? ` The nearest is ${nearest}.` : known.length > 0 ? ` It has ${listSome(known, 20)}.` : "";
  return `the tree has no ${what} called ${quote(name)}.${others}`;
}

/** A measured amount, to about two significant digits. */
export function figure(value: number, decimals?: number): string {
  const size = Math.abs(value);
  return String(Number(value.toFixed(decimals ?? (size >= 10 ? 0 : size >= 1 ? 1 : 2))));
}

export function signed(value: number): string {
  return `${Number(figure(value)) > 0 ? "+" : ""}${figure(value)}`;
}

/** A part of a file name that is legal on Windows, and needs no quotes in a shell. */
export function slug(name: string): string {
  const plain = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");
  return (
    plain
      .slice(0, 60)
      .replace(/^-|-$/g, "")
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, "$1-") || "unnamed"
  );
}

/**
 * A command to paste into a POSIX shell, PowerShell or cmd. Double quotes suit all three, but do not disarm
 * every character. A word with one of those gets single quotes, which cmd lacks.
 */
export function commandLine(words: readonly (string | number)[]): string {
  const quoted = (word: string): string =>
    /[$`"“”„%!\n]|\\(\\|$)/.test(word) ? `'${word.replaceAll("'", `'"'"'`)}'` : `"${word}"`;
  return words
    .map(String)
    .map((word) => (/^[\w./=:+-]+$/.test(word) ? word : quoted(word)))
    .join(" ");
}

/** The first `textColumns` columns line up on the left, and the rest on the right. */
export function table(rows: readonly (readonly string[])[], textColumns: number): string[] {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function pluralOf(noun: string): string {
  return `${noun.replace(/(s|sh|ch|x)$/, "$1e").replace(/([^aeiou])y$/, "$1ie")}s`;
}
