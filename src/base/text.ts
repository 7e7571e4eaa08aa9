import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./diagnostic.ts";

/** The largest bot, level, rubric, spec or experiment file. */
export const MAX_FILE_BYTES = 512 * 1024;
/** For a spec that `btlab test` is given. A pinned one grows with the square of its tree's size. */
export const MAX_SPEC_BYTES = 32 * MAX_FILE_BYTES;

/** UTF-8, or UTF-16 by its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** A decoder for the same encodings that throws on any other, for text that must not be garbled. */
export function exactDecoder(firstBytes: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(firstBytes) ?? "utf-8", { fatal: true });
}

/** For a file that will be written back. Nothing in it says which other encoding it has, so that is not guessed. */
export function decodeExactly(bytes: Uint8Array, file: string): string {
  try {
    return exactDecoder(bytes).decode(bytes);
  } catch {
    throw notUnicode(bytes, file, "UTF-8");
  }
}

/** The error for a file that `exactDecoder` refused, at the first character that could not be read. */
export function notUnicode(bytes: Uint8Array, file: string, saveAs: string): InputError {
  const lines = decodeText(bytes)
    .split("\uFFFD", 1)[0]!
    .split(/\r\n?|\n/);
  const at = { line: lines.length, column: lines.at(-1)!.length + 1 };
  return new InputError(
    `this file is not in UTF-8, so this character would be garbled. Save it as ${saveAs}.`,
    file,
    at,
  );
}

/** XML has no way at all to write some characters. */
export function withoutForbiddenCharacters(xml: string): string {
  return xml.replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD");
}

/** Git leaves both sides of a conflict in the file. A parser trips over its markers in terms that do not name them. */
export function refuseMergeConflict(text: string, file: string): void {
  const start = text.search(/^<{7}( |$)/m);
  if (start < 0 || !/^>{7}( |$)/m.test(text.slice(start))) return;
  throw new InputError(
    "a merge conflict starts here. Keep one side of it, and remove the lines of <<<<<<<, ======= and >>>>>>>.",
    file,
    { line: text.slice(0, start).split(/\r\n?|\n/).length, column: 1 },
  );
}
