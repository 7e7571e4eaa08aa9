// Puts a finished draft in place of a folder's old result, so that the two are never seen mixed.
import { chmodSync, cpSync, existsSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { isFolder, realPath } from "./read-file.ts";
import { freePath } from "./whole-file.ts";

/** All three lie inside the folder, and so on the same disk. */
export const DRAFT_PREFIX = ".btlab-draft-";
const LEAVING = ".btlab-leaving";
const ARRIVING = ".btlab-arriving";

/**
 * Whatever else the folder holds is kept, but for the paths that `replaced` matches. Returns where the result is: beside the folder,
 * if a program that has one of the old files open keeps it from being moved, as on Windows.
 */
export function replaceFolder(folder: string, draft: string, replaced: RegExp): string {
  const names = readdirSync(draft);
  for (const name of names.filter((one) => isFolder(join(folder, one))))
    cpSync(join(folder, name), join(draft, name), {
      filter: (path) => !replaced.test(relative(folder, path).replaceAll(sep, "/")),
      recursive: true,
      force: false,
      preserveTimestamps: true,
      verbatimSymlinks: true,
    });
  const old = readdirSync(folder).filter((name) => names.includes(name) || replaced.test(name));
  const others = readdirSync(folder).filter((name) => !old.includes(name) && name !== basename(draft));
  if (swap(folder, draft, others) || moveIn(folder, draft, old)) return folder;
  const beside = freePath(folder);
  renameSync(draft, beside);
  return beside;
}

/** Finishes or undoes a replacement that was cut short, and removes the drafts of runs that were killed. */
export function recoverFolder(folder: string): void {
  const aside = asideOf(folder);
  if (existsSync(aside) && draftsIn(aside).length > 0) renameSync(aside, folder);
  remove(aside);
  if (!existsSync(folder)) return;
  const [leaving, arriving] = [join(folder, LEAVING), join(folder, ARRIVING)];
  const source = [arriving, leaving].find((path) => existsSync(path));
  for (const name of source ? readdirSync(source) : []) renameSync(join(source!, name), join(folder, name));
  for (const path of [leaving, arriving, ...draftsIn(folder)]) remove(path);
}

/** Changes the whole folder at a stroke. That fails for a mount point, and would strand a shell that is inside it. */
function swap(folder: string, draft: string, others: readonly string[]): boolean {
  if (join(realPath("."), sep).startsWith(join(folder, sep))) return false;
  const aside = asideOf(folder);
  try {
    for (const name of others) linkSync(join(folder, name), join(draft, name));
    chmodSync(draft, statSync(folder).mode);
    renameSync(folder, aside);
  } catch {
    for (const name of others) rmSync(join(draft, name), { force: true });
    return false;
  }
  renameSync(join(aside, basename(draft)), folder);
  remove(aside);
  return true;
}

/** Takes all of the old result out before any of the new goes in. */
function moveIn(folder: string, draft: string, old: readonly string[]): boolean {
  const leaving = join(folder, LEAVING);
  mkdirSync(leaving);
  try {
    for (const name of old) renameSync(join(folder, name), join(leaving, name));
  } catch {
    for (const name of readdirSync(leaving)) renameSync(join(leaving, name), join(folder, name));
    remove(leaving);
    return false;
  }
  renameSync(draft, join(folder, ARRIVING));
  recoverFolder(folder);
  return true;
}

function asideOf(folder: string): string {
  return join(dirname(folder), `.${basename(folder)}${LEAVING}`);
}

function draftsIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.startsWith(DRAFT_PREFIX) ? join(folder, name) : []));
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
