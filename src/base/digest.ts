import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** A short hash of JSON data, in which the order of keys counts. The "h" keeps a spreadsheet from seeing a number. */
export function digest(data: unknown): string {
  return `h${bytesToHex(sha256(utf8ToBytes(JSON.stringify(data)))).slice(0, 16)}`;
}
