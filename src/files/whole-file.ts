import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { explainingFileErrors, realPath } from "./read-file.ts";

/** How Windows refuses to replace a file that a spreadsheet has open. */
const IN_USE = new Set(["EBUSY", "EPERM", "EACCES"]);

/** A file that appears whole or not at all: it grows under a hidden name, and is renamed when done. It keeps the old file's permissions. */
export class WholeFile {
  readonly #path: string;
  /** Where the path leads, if it is a link. */
  readonly #target: string;
  readonly #draftPath: string;
  #descriptor: number | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#target = explainingFileErrors(path, "write", () => realPath(path));
    this.#draftPath = join(dirname(this.#target), `.${basename(path)}.${process.pid}.partial`);
    this.#descriptor = explainingFileErrors(path, "write", () => {
      const old = statSync(path, { throwIfNoEntry: false });
      if (old?.isFile() === false) throw new InputError("exists and is not a file.", path);
      mkdirSync(dirname(path), { recursive: true });
      const descriptor = openSync(this.#draftPath, "w");
      if (old) fchmodSync(descriptor, old.mode);
      return descriptor;
    });
  }

  write(contents: string | Uint8Array): void {
    explainingFileErrors(this.#path, "write", () => writeFileSync(this.#descriptor!, contents));
  }

  /** Returns where it was saved: under a free name nearby, if the old file must be kept or is in use. */
  finish({ overwrite = true } = {}): string {
    return explainingFileErrors(this.#path, "write", () => {
      fsyncSync(this.#descriptor!);
      this.#close();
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
    renameSync(this.#draftPath, path === this.#path && existsSync(path) ? this.#target : path);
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

/**
 * Writes files that belong together, by path, and returns where each was saved. All are written before any is shown.
 * The first is replaced at a stroke, while the others are away, so that an old one never stands beside a new one.
 */
export function writeTogether(contents: ReadonlyMap<string, string>): string[] {
  const files: WholeFile[] = [];
  try {
    for (const [path, text] of contents) {
      files.push(new WholeFile(path));
      files.at(-1)!.write(text);
    }
    for (const path of [...contents.keys()].slice(1))
      explainingFileErrors(path, "write", () => rmSync(path, { force: true }));
    return files.map((file) => file.finish());
  } finally {
    for (const file of files) file.discard();
  }
}

/** The path itself if nothing is there, or else the first free one of `name-2.ext`, `name-3.ext` and so on. */
export function freePath(path: string): string {
  const { dir, name, ext } = parse(path);
  let free = path;
  for (let copy = 2; existsSync(free); copy++) free = join(dir, `${name}-${copy}${ext}`);
  return free;
}
