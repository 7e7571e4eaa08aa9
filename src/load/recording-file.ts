import { existsSync } from "node:fs";
import { InputError } from "../base/diagnostic.ts";
import { isFolder, readText } from "../files/read-file.ts";

const MAX_RECORDING_BYTES = 256 << 20;

/** The data in a file, if that is a recording. Any other JSON may be a tree. */
export function recordingIn(file: string): unknown {
  if (!/\.json$/i.test(file) || !existsSync(file) || isFolder(file)) return undefined;
  const text = readText(file, MAX_RECORDING_BYTES);
  if (!/"format"\s*:\s*"btlab recording"/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this recording is not whole JSON: ${(error as Error).message}`, file);
  }
}
