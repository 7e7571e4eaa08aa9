import { accessSync, constants, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../base/diagnostic.ts";
import { decodeText, MAX_FILE_BYTES } from "../base/text.ts";
import { parseYaml } from "../language/parse-yaml.ts";
import type { Source } from "../language/source.ts";

export function checkReadable(path: string, maxBytes: number): void {
  explainingFileErrors(path, "read", () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError("is not a file.", path);
    if (stats.size > maxBytes) throw new InputError(`is over the limit of ${maxBytes / 1024} KiB.`, path);
    accessSync(path, constants.R_OK);
  });
}

export function readBytes(path: string, maxBytes = MAX_FILE_BYTES): Uint8Array {
  checkReadable(path, maxBytes);
  return explainingFileErrors(path, "read", () => readFileSync(path));
}

export function readText(path: string, maxBytes?: number): string {
  return decodeText(readBytes(path, maxBytes));
}

export function readYaml(path: string, maxBytes?: number): Source {
  return parseYaml(readText(path, maxBytes), path, maxBytes);
}

/** The absolute path with every link followed, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A folder's own visible files whose names match, in an order that is the same on every machine. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  return explainingFileErrors(folder, "read", () => readdirSync(folder))
    .filter((name) => !name.startsWith(".") && pattern.test(name))
    .toSorted()
    .map((name) => join(folder, name))
    .filter((path) => !isFolder(path));
}

/** A missing file or a full disk is for the user to fix, so it gets a message and no stack trace. */
export function explainingFileErrors<Result>(path: string, verb: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new InputError(`cannot ${verb} it: ${reason}.`, path) : error;
  }
}

/** Where a path that is written in a file leads. */
export function pathFrom(file: string, written: string): string {
  return isAbsolute(written) ? written : join(dirname(file), written);
}
