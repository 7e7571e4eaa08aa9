import { dirname, resolve } from "node:path";
import { InputError } from "../../../base/diagnostic.ts";
import { matchName, quote } from "../../../base/wording.ts";
import { packagePath } from "../../../files/package-files.ts";
import { filesIn, readYaml } from "../../../files/read-file.ts";
import {
  builtInNames,
  type FileCatalog,
  findFiles,
  loadEach,
  splitLists,
  withUniqueNames,
  YAML_FILE,
} from "../../../files/references.ts";
import { Source } from "../../../language/source.ts";
import { generateDungeon } from "../dungeon/generate.ts";
import type { Level } from "../level.ts";
import { MAX_SEED } from "../rules.ts";
import { type Catalog, readEnemy, readGun } from "./catalog.ts";
import { readLevel } from "./read-level.ts";

const LEVELS: FileCatalog = { what: "level", folder: "levels", pattern: YAML_FILE };
export const ENEMIES: FileCatalog = { what: "enemy", folder: "levels/enemies", pattern: YAML_FILE };

const DUNGEONS = /^dungeon[-_]?(\d+)(?:\.\.(\d+))?$/i;
const MAX_DUNGEONS = 2000;

let catalog: Catalog | undefined;
const builtInLevels = new WeakSet<Level>();

export function builtInCatalog(): Catalog {
  return (catalog ??= {
    enemies: filesIn(packagePath(ENEMIES.folder), YAML_FILE).map((file) => readEnemy(readYaml(file))),
    guns: filesIn(packagePath("levels/guns"), YAML_FILE).map((file) => readGun(readYaml(file))),
  });
}

/** Each reference is a file, a folder of them, a built-in name, a range of dungeons, or a list of those. Paths start from `base`. */
export async function loadLevels(references: readonly string[], base = "."): Promise<Level[]> {
  const found = await loadEach(
    splitLists(references, base),
    (reference): (string | number)[] => dungeonNumbers(reference) ?? findFiles(LEVELS, reference, base),
  );
  return withUniqueNames(await loadEach([...new Set(found.flat())], openLevel));
}

function dungeonNumbers(reference: string): number[] | undefined {
  const [, low, high = low] = DUNGEONS.exec(reference) ?? [];
  if (low === undefined) return undefined;
  const count = Number(high) - Number(low) + 1;
  if (count < 1 || count > MAX_DUNGEONS || Number(high) > MAX_SEED) {
    throw new InputError(
      `${quote(reference)} must go from low to high, with at most ${MAX_DUNGEONS} dungeons, numbered up to ${MAX_SEED}.`,
    );
  }
  return Array.from({ length: count }, (_, index) => Number(low) + index);
}

/** A file's path, or a dungeon's number. */
function openLevel(which: string | number): Level {
  const isFile = typeof which === "string";
  const level = readLevel(
    isFile ? readYaml(which) : new Source(`dungeon-${which}`, generateDungeon(which)),
    builtInCatalog(),
  );
  if (!isFile || dirname(resolve(which)) === packagePath(LEVELS.folder)) builtInLevels.add(level);
  return level;
}

/** The name by which any btlab finds this level, if it is one of its own. */
export function builtInName(level: Level): string | undefined {
  return builtInLevels.has(level) ? level.name : undefined;
}

export function isBuiltInLevelName(name: string): boolean {
  return DUNGEONS.test(name) || matchName(name, builtInNames(LEVELS)) !== undefined;
}
