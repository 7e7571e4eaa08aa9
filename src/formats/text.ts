import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The largest bot, level, rubric, spec or experiment file. */
export const MAX_FILE_BYTES = 512 * 1024;

/** UTF-8, or UTF-16 by its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
