import { normalize } from "node:path";
import { nameKey } from "../../../base/name-key.ts";
import { quote } from "../../../base/wording.ts";
import { YAML_FILE } from "../../../files/references.ts";
import type { Path, Source } from "../../../language/source.ts";
import type { EnemyKind, Gun } from "../level.ts";
import { type Catalog, ENEMIES, GUNS, toEnemy, toGun } from "./catalog.ts";
import type { LevelFile } from "./schemas.ts";

/** Finds what a level refers to at this path, or gives the level an error. */
type LookUp<Item> = (path: Path, reference: string) => Item | undefined;

export interface LookUps {
  readonly gun: LookUp<Gun>;
  readonly enemy: LookUp<EnemyKind>;
}

export function lookUpsFor(source: Source, file: LevelFile): LookUps {
  const ownGuns = Object.entries(file.guns).map(([name, gun]) => toGun(name, gun));
  const ownEnemies = Object.entries(file.enemies).map(([name, enemy]) =>
    toEnemy(source, ["enemies", name], name, enemy),
  );
  return { gun: lookUpIn(source, GUNS, ownGuns), enemy: lookUpIn(source, ENEMIES, ownEnemies) };
}

/** A level's own enemy or gun replaces a built-in one of the same name. */
function lookUpIn<Item extends { readonly name: string }>(
  source: Source,
  catalog: Catalog<Item>,
  own: readonly Item[],
): LookUp<Item> {
  const byReference = new Map(own.map((item) => [nameKey(item.name), item]));
  const used = new Map<string, Item>();
  return (path, reference) => {
    const key =
      byReference.has(nameKey(reference)) || !YAML_FILE.test(reference) ? nameKey(reference) : normalize(reference);
    const item =
      byReference.get(key) ??
      catalog.find(
        source,
        path,
        reference,
        own.map(({ name }) => name),
      )?.item;
    if (!item) return undefined;
    byReference.set(key, item);
    // Results, and a bot's leaves, know them by name alone.
    if ((used.get(nameKey(item.name)) ?? item) !== item)
      source.error(
        source.valueAt(path),
        `another ${catalog.what} in this level is called ${quote(item.name)}. Rename this one's file.`,
      );
    used.set(nameKey(item.name), item);
    return item;
  };
}
