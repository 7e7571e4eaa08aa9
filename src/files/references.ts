import { existsSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { InputError, withoutRepeats } from "../base/diagnostic.ts";
import { matchName, unknownName } from "../base/wording.ts";
import { fileStem } from "../language/formats.ts";
import type { Path, Source } from "../language/source.ts";
import { filesIn, isFolder } from "./read-file.ts";

export const YAML_FILE = /\.(ya?ml|json)$/i;

/** A kind of file that users name by path, or by a built-in name. */
export interface FileCatalog {
  readonly what: string;
  /** The folder of the built-in ones, if there are any. */
  readonly folder: string | undefined;
  readonly pattern: RegExp;
  /** Leaves a file out of a whole folder. */
  readonly skip?: (file: string) => boolean;
}

/** Splits lists at commas and spaces, since PowerShell turns one into the other. An existing path stays whole. */
export function splitLists(lists: readonly string[], base: string): string[] {
  return lists.flatMap((list) => {
    const parts = existsSync(resolve(base, list)) ? [list] : list.split(",").map((part) => part.trim());
    return parts.flatMap((part) => (existsSync(resolve(base, part)) ? part : part.split(/\s+/))).filter(Boolean);
  });
}

export function builtInFiles({ folder, pattern }: Pick<FileCatalog, "folder" | "pattern">): string[] {
  return folder !== undefined && isFolder(folder) ? filesIn(folder, pattern) : [];
}

export function builtInFile(catalog: FileCatalog, name: string): string | undefined {
  const files = builtInFiles(catalog);
  const stem = matchName(name, files.map(fileStem));
  return files.find((file) => fileStem(file) === stem);
}

/** The files that a reference stands for: itself, all in a folder, or a built-in one. */
export function findFiles(catalog: FileCatalog, reference: string, base: string): string[] {
  const { pattern, skip, what } = catalog;
  const path = isAbsolute(reference) ? reference : join(base, reference);
  if (existsSync(path) && !isFolder(path)) return [path];
  const inFolder = isFolder(path) ? filesIn(path, pattern).filter((file) => !skip?.(file)) : [];
  // A folder of results may well be named after a bot, so a bare built-in name wins over a folder.
  const builtIn = builtInFile(catalog, reference);
  if (builtIn) return [builtIn];
  if (inFolder.length > 0) return inFolder;
  if (isFolder(path)) throw new InputError(`this folder holds no ${what} files.`, path);
  if (/[./\\]/.test(reference)) throw new InputError(`there is no such ${what} file.`, path);
  throw new InputError(unknownName(what, reference, builtInFiles(catalog).map(fileStem)));
}

export function findFile(catalog: FileCatalog, reference: string, base: string): string {
  const [file, ...others] = findFiles(catalog, reference, base);
  if (others.length > 0) throw new InputError(`this folder holds several ${catalog.what} files. Name one.`, reference);
  return file!;
}

/** Tries every one, so that all their faults are reported together. */
export async function loadEach<Item, Loaded>(
  items: readonly Item[],
  load: (item: Item) => Loaded | Promise<Loaded>,
): Promise<Loaded[]> {
  const loaded: Loaded[] = [];
  const faults: InputError[] = [];
  for (const item of items) {
    try {
      loaded.push(await load(item));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw new InputError(withoutRepeats(faults.flatMap((fault) => fault.diagnostics)));
  return loaded;
}

/** Gives a fault that has no place of its own, such as an unknown name, the place where the name is written. */
export async function referredFrom<Loaded>(
  source: Source,
  path: Path,
  load: () => Loaded | Promise<Loaded>,
): Promise<Loaded> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const place = { file: source.file, at: source.valueAt(path) };
    throw new InputError(
      error.diagnostics.map((fault) =>
        fault.at ? fault : { ...fault, ...place, message: [fault.file, fault.message].filter(Boolean).join(": ") },
      ),
    );
  }
}

/** Results are keyed by name, so a second `name` becomes `name (2)`. */
export function withUniqueNames<Named extends { readonly name: string }>(
  items: readonly Named[],
  rename = (item: Named, name: string): Named => ({ ...item, name }),
): Named[] {
  const written = new Set(items.map(({ name }) => name));
  const used = new Set<string>();
  return items.map((item) => {
    let { name } = item;
    for (let copy = 2; used.has(name) || (name !== item.name && written.has(name)); copy++)
      name = `${item.name} (${copy})`;
    used.add(name);
    return name === item.name ? item : rename(item, name);
  });
}
