import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { InputError } from "../formats/diagnostic.ts";
import { explainingFileErrors } from "./read-file.ts";

/** How Windows refuses to replace a file that a spreadsheet has open. */
const IN_USE = new Set(["EBUSY", "EPERM", "EACCES"]);

/** A file that appears whole or not at all: it grows under a hidden name, and is renamed when done. */
export class WholeFile {
  readonly #path: string;
  readonly #draftPath: string;
  #descriptor: number | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#draftPath = join(dirname(path), `.${basename(path)}.${process.pid}.partial`);
    this.#descriptor = explainingFileErrors(path, "write", () => {
      if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
        throw new InputError("exists and is not a file.", path);
      mkdirSync(dirname(path), { recursive: true });
      return openSync(this.#draftPath, "w");
    });
  }

  write(contents: string | Uint8Array): void {
    explainingFileErrors(this.#path, "write", () => writeFileSync(this.#descriptor!, contents));
  }

  /** Returns where it was saved: under a free name nearby, if the old file must be kept or is in use. */
  finish({ overwrite = true } = {}): string {
    this.#close();
    return explainingFileErrors(this.#path, "write", () => {
      try {
        if (overwrite) return this.#renameTo(this.#path);
      } catch (error) {
        if (!IN_USE.has((error as NodeJS.ErrnoException).code!)) throw error;
      }
      return this.#renameTo(freePath(this.#path));
    });
  }

  /** Does nothing after `finish`, so it suits a `finally`. */
  discard(): void {
    this.#close();
    rmSync(this.#draftPath, { force: true });
  }

  #renameTo(path: string): string {
    renameSync(this.#draftPath, path);
    return path;
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Returns where it was saved, as `WholeFile.finish` does. */
export function writeWhole(path: string, contents: string | Uint8Array, options?: { overwrite?: boolean }): string {
  const file = new WholeFile(path);
  try {
    file.write(contents);
    return file.finish(options);
  } finally {
    file.discard();
  }
}

/** The path itself if nothing is there, or else the first free one of `name-2.ext`, `name-3.ext` and so on. */
function freePath(path: string): string {
  const { dir, name, ext } = parse(path);
  let free = path;
  for (let copy = 2; existsSync(free); copy++) free = join(dir, `${name}-${copy}${ext}`);
  return free;
}
