import { existsSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeExactly, decodeText, MAX_SPEC_BYTES } from "../base/text.ts";
import { readBytes } from "./read-file.ts";
import { writeWhole } from "./whole-file.ts";

/** A file's text with plain newlines. It is refused if it could not be written back as it is. */
export function readForEditing(path: string): string {
  return decodeExactly(readBytes(path, MAX_SPEC_BYTES), path).replace(/\r\n?/g, "\n");
}

/** Writes text with the line endings, encoding and byte order mark that the file has. Returns where it was saved. */
export function writeEdited(path: string, text: string): string {
  const old = existsSync(path) ? readBytes(path, MAX_SPEC_BYTES) : new Uint8Array();
  const encoding = getBOMEncoding(old);
  const lines = text.replaceAll("\n", /\r\n?|\n/.exec(decodeText(old))?.[0] ?? "\n");
  const bytes = Buffer.from(encoding ? `\uFEFF${lines}` : lines, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return writeWhole(path, encoding === "utf-16be" ? bytes.swap16() : bytes);
}
