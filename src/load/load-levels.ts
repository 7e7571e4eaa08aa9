import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { stringify } from "yaml";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, unknownName } from "../base/wording.ts";
import { readYaml } from "../files/read-file.ts";
import {
  builtInFiles,
  type FileCatalog,
  findFiles,
  loadEach,
  splitLists,
  withUniqueNames,
  YAML_FILE,
} from "../files/references.ts";
import type { Game, Level } from "../game/contract.ts";
import { unplainParts } from "../game/declaration.ts";
import { blamingGame } from "../game/faults.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { mainLevelsOf } from "../game/level.ts";
import { fileStem } from "../language/read-tree-file.ts";
import { isRecord, type Source } from "../language/source.ts";
import { isValue } from "../tree/option-problem.ts";
import { libraryPath } from "./library.ts";

const builtInLevels = new WeakSet<Level>();
/** What a level's file held, from which it can be written again. */
const fileData = new WeakMap<Level, unknown>();

function levelsOf(game: Game): FileCatalog {
  return { what: "level", folder: libraryPath(game, "levels"), pattern: YAML_FILE };
}

/** Each reference is a file, a folder of them, a built-in name, or a list of those. Paths start from `base`. */
export async function loadLevels(
  game: Game,
  references: readonly string[] = mainLevelsOf(game),
  base = ".",
): Promise<Level[]> {
  if (references.length === 0)
    throw new InputError(`${game.name} has no built-in levels, so there is nothing to play.`);
  const found = await loadEach(splitLists(references, base), (reference) => findLevels(game, reference, base));
  return withUniqueNames(await loadEach([...new Map(found.flat()).values()], (open) => blamingGame(game, open)));
}

/** Each level's own name or path, and how to open it. */
function findLevels(game: Game, reference: string, base: string): [string, () => Level][] {
  const builtIn = (level: Level): Level => (builtInLevels.add(level), level);
  const names = Object.keys(game.levels);
  const name = matchName(reference, names);
  if (name) return [[name, () => builtIn({ ...game.levels[name], name })]];
  const generated = game.library?.generatedLevels(reference);
  if (generated) return [...generated].map(([own, make]) => [own, () => builtIn(readLevelFile(game, make()))]);
  if (names.length > 0 && !/[./\\]/.test(reference) && !existsSync(resolve(base, reference)))
    throw new InputError(unknownName("level", reference, names));
  const catalog = levelsOf(game);
  return findFiles(catalog, reference, base).map((file) => {
    const open = (): Level => readLevelFile(game, readYaml(file));
    return [file, dirname(resolve(file)) === catalog.folder ? () => builtIn(open()) : open];
  });
}

export function readLevelFile(game: Game, file: Source): Level {
  refuseOtherKinds(file, "level", game);
  if (!game.readLevel)
    file.fail(undefined, `${game.name} has no level files. Use ${listed(Object.keys(game.levels), "or")}.`);
  const written = isRecord(file.data) ? file.data["name"] : undefined;
  const level = { name: isValue(written) ? String(written) : fileStem(file.file), ...game.readLevel(file) };
  if (game.code) for (const problem of unplainParts(level, "level")) file.error(undefined, problem);
  file.check();
  fileData.set(level, file.data);
  return level;
}

/** The name by which this game finds the level anywhere, if it is one of its own. */
export function builtInName(level: Level): string | undefined {
  return builtInLevels.has(level) ? level.name : undefined;
}

export function isBuiltInLevelName(game: Game, name: string): boolean {
  const names = [...Object.keys(game.levels), ...builtInFiles(levelsOf(game)).map(fileStem)];
  return (matchName(name, names) ?? game.library?.generatedLevels(name)) !== undefined;
}

/** A file that reads back to the same level, with none of its comments. With `isWhole`, it needs nothing that is built in. */
export function levelFile(game: Game, level: Level, isWhole = false): string {
  return (
    game.library?.printLevel(level, isWhole) ??
    stringify({ ...((fileData.get(level) ?? level) as object), name: level.name })
  );
}
