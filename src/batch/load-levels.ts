import { dirname, resolve } from "node:path";
import { type Catalog, readEnemy, readGun } from "../formats/level/catalog.ts";
import { readLevel } from "../formats/level/read-level.ts";
import { matchName } from "../formats/wording.ts";
import type { Level } from "../game/level.ts";
import { packagePath } from "./package-files.ts";
import { filesIn, readYaml } from "./read-file.ts";
import { builtInNames, findFiles, loadEach, type Shelf, splitLists, withUniqueNames, YAML_FILE } from "./references.ts";

export const LEVELS: Shelf = { what: "level", folder: "levels", pattern: YAML_FILE };
export const ENEMIES: Shelf = { what: "enemy", folder: "levels/enemies", pattern: YAML_FILE };
export const MAIN_LEVELS = ["tutorial", "level-1"];

let catalog: Catalog | undefined;

export function builtInCatalog(): Catalog {
  return (catalog ??= {
    enemies: filesIn(packagePath(ENEMIES.folder), YAML_FILE).map((file) => readEnemy(readYaml(file))),
    guns: filesIn(packagePath("levels/guns"), YAML_FILE).map((file) => readGun(readYaml(file))),
  });
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadLevels(references: readonly string[], base = "."): Promise<Level[]> {
  const files = await loadEach(splitLists(references, base), (reference) => findFiles(LEVELS, reference, base));
  return withUniqueNames(await loadEach([...new Set(files.flat())], openLevel));
}

const builtInLevels = new WeakSet<Level>();

function openLevel(file: string): Level {
  const level = readLevel(readYaml(file), builtInCatalog());
  if (dirname(resolve(file)) === packagePath(LEVELS.folder)) builtInLevels.add(level);
  return level;
}

/** The name by which any btlab finds this level, if it is one of its own. */
export function builtInName(level: Level): string | undefined {
  return builtInLevels.has(level) ? level.name : undefined;
}

export function isBuiltInLevelName(name: string): boolean {
  return matchName(name, builtInNames(LEVELS)) !== undefined;
}
