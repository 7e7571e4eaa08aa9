import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type * as z from "zod";
import { lintTree } from "../../../analysis/lint.ts";
import { nameKey } from "../../../base/name-key.ts";
import { matchName, unknownName } from "../../../base/wording.ts";
import { packagePath } from "../../../files/package-files.ts";
import { readYaml } from "../../../files/read-file.ts";
import { builtInFiles, type FileCatalog, YAML_FILE } from "../../../files/references.ts";
import { fileStem } from "../../../language/formats.ts";
import { readTree } from "../../../language/read-tree.ts";
import { readWith } from "../../../language/schema.ts";
import { type Path, type Source, valueUnder } from "../../../language/source.ts";
import { expand } from "../../../tree/expand.ts";
import { limitsOfOwnTree } from "../enemy/limits.ts";
import { enemyVocabulary } from "../enemy/vocabulary.ts";
import type { EnemyKind, Gun } from "../level.ts";
import { enemySchema, gunSchema } from "./schemas.ts";

/** An enemy or a gun, with the data of its file. */
interface CatalogItem<Item> {
  readonly item: Item;
  readonly data: Readonly<Record<string, unknown>>;
}

/** The enemies, or the guns, that a level may use without defining them: the built-in ones, and any file. */
export class Catalog<Item> implements FileCatalog {
  readonly what: string;
  readonly folder: string;
  readonly pattern = YAML_FILE;
  readonly #read: (file: Source) => Item;
  readonly #builtIn = new Map<string, CatalogItem<Item>>();
  #names: readonly string[] | undefined;

  constructor(what: string, folder: string, read: (file: Source) => Item) {
    this.what = what;
    this.folder = packagePath(folder);
    this.#read = read;
  }

  get names(): readonly string[] {
    return (this.#names ??= builtInFiles(this).map(fileStem));
  }

  /** Each file is read when it is first needed. */
  builtIn(written: string): CatalogItem<Item> | undefined {
    const name = matchName(written, this.names);
    if (name && !this.#builtIn.has(name)) this.#builtIn.set(name, this.#open(join(this.folder, `${name}.yaml`)));
    return this.#builtIn.get(name ?? "");
  }

  /** What a level refers to at this path. If there is no such thing, the level gets an error, which may suggest one of `others`. */
  find(level: Source, path: Path, reference: string, others: readonly string[] = []): CatalogItem<Item> | undefined {
    const file = isAbsolute(reference) ? reference : join(dirname(level.file), reference);
    const isFile = YAML_FILE.test(reference);
    const entry = isFile ? existsSync(file) && this.#open(file) : this.builtIn(reference);
    if (entry) return entry;
    level.error(
      level.valueAt(path),
      isFile
        ? `there is no ${this.what} file ${file}. Its path starts from the level's folder.`
        : unknownName(this.what, reference, [...this.names, ...others]),
    );
    return undefined;
  }

  #open(path: string): CatalogItem<Item> {
    const file = readYaml(path);
    return { item: this.#read(file), data: file.data as CatalogItem<Item>["data"] };
  }
}

export const ENEMIES = new Catalog("enemy", "levels/enemies", (file) => readEnemy(file));
export const GUNS = new Catalog("gun", "levels/guns", readGun);

export function readGun(source: Source): Gun {
  refuseBase(source);
  return toGun(fileStem(source.file), readWith(source, gunSchema));
}

export function readEnemy(source: Source, { lint = false } = {}): EnemyKind {
  refuseBase(source);
  return toEnemy(source, [], fileStem(source.file), readWith(source, enemySchema), lint);
}

function refuseBase(file: Source): void {
  if (valueUnder(file.data, "from") !== undefined)
    file.fail(
      file.keyAt(["from"]),
      "from works only in a level, under enemies or guns. In a file of its own, write every key.",
    );
}

export function toGun(name: string, { description: _, ...figures }: z.output<typeof gunSchema>): Gun {
  return { name: name.toLowerCase(), ...figures };
}

export function toEnemy(
  source: Source,
  path: Path,
  name: string,
  data: z.output<typeof enemySchema>,
  lint = false,
): EnemyKind {
  const { description: _, role: __, armour, limits, params, tree, subtrees, ...figures } = data;
  const document = readTree(source, path, { params, tree, subtrees }, enemyVocabulary);
  source.check();
  if (lint) lintTree(source, document, enemyVocabulary);
  const root = expand(document, enemyVocabulary);
  const given = Object.entries(limits ?? {}).filter(([, limit]) => limit !== undefined);
  return {
    name: name.toLowerCase(),
    ...figures,
    ...(limits && { limits: { ...limitsOfOwnTree({ ...figures, tree: root }), ...Object.fromEntries(given) } }),
    ...(armour && { armour: Object.fromEntries(Object.entries(armour).map(([gun, share]) => [nameKey(gun), share])) }),
    tree: root,
  };
}
