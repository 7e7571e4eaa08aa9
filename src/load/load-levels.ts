import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../base/diagnostic.ts";
import { matchName, unknownName } from "../base/wording.ts";
import { filesIn, isFolder, readYaml } from "../files/read-file.ts";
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
import { blamingGame } from "../game/faults.ts";
import { kindOfFile } from "../game/file-kind.ts";
import { mainLevelsOf } from "../game/level.ts";
import { faultsOf } from "../game/read-bot.ts";
import { fileStem } from "../language/formats.ts";
import { hasTiers } from "../language/level-params.ts";
import { declaredLevel, levelsInFile, nameOfFile, renamed } from "./level-file.ts";
import { libraryPath } from "./library.ts";

/** Stands for every tier of every trial that comes with a game. */
const ALL_TRIALS = "trials";
const TRIALS_FOLDER = "levels/trials";
/** As in `dodge`, `dodge-3` or `dodge-1..5`. A file has a colon in place of the hyphen. */
const BUILT_IN_TIERS = /^(.*?)(?:[-_:]?(\d+)(?:\.\.(\d+))?)?$/s;
const FILE_TIERS = /^(.*?)(?::(\d+)(?:\.\.(\d+))?)?$/s;

/** A key that is the same for the same level, and how to read it. */
type Found = [key: string, read: () => Level];

const builtInLevels = new WeakSet<Level>();

function levelsOf(game: Game): FileCatalog {
  return { what: "level", folder: libraryPath(game, "levels"), pattern: YAML_FILE };
}

export function trialFiles(game: Game): string[] {
  return game.library?.trials?.map((name) => libraryPath(game, `${TRIALS_FOLDER}/${name}.yaml`)!) ?? [];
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
  const levels = await loadEach([...new Map(found.flat()).values()], (read) => blamingGame(game, read));
  return withUniqueNames(levels, renamed);
}

async function findLevels(game: Game, reference: string, base: string): Promise<Found[]> {
  const names = Object.keys(game.levels);
  const name = matchName(reference, names);
  if (name) return [[name, asBuiltIn(() => declaredLevel(game, name))]];
  const generated = game.library?.generatedLevels(reference);
  if (generated) return [...generated].map(([own, make]) => [own, asBuiltIn(make)]);

  const isPath = existsSync(resolve(base, reference));
  const trials = trialsNamed(game, reference, base);
  const [, path, low, high] =
    isPath && !trials ? [reference, reference] : (trials ? BUILT_IN_TIERS : FILE_TIERS).exec(reference)!;
  if (!trials && !isPath && !/[./\\]/.test(path!) && !matchName(path!, builtInNames(game)))
    throw new InputError(unknownName("level", reference, builtInNames(game)));
  const files = trials ?? findFiles(levelsOf(game), path!, base);
  return (await loadEach(files, (file) => tiersIn(game, file, low, high))).flat();
}

function tiersIn(game: Game, file: string, low?: string, high = low): Found[] {
  const source = readYaml(file);
  const isBuiltIn = [libraryPath(game, "levels"), libraryPath(game, TRIALS_FOLDER)].includes(dirname(resolve(file)));
  const all = levelsInFile(game, source).map((read, tier): Found => [
    `${resolve(file)}:${tier}`,
    isBuiltIn ? asBuiltIn(read) : read,
  ]);
  if (low === undefined) return all;
  if (hasTiers(source) && Number(low) >= 1 && Number(low) <= Number(high) && Number(high) <= all.length)
    return all.slice(Number(low) - 1, Number(high));
  const has = hasTiers(source) ? `the tiers 1 to ${all.length}` : "no tiers";
  throw new InputError(
    `${nameOfFile(source)} has ${has}, so it has no ${low === high ? `tier ${low}` : `range ${low}..${high}`}.`,
  );
}

/** The files of the game's trials that a name stands for. A user's own file, or folder of levels, keeps its name. */
function trialsNamed(game: Game, reference: string, base: string): string[] | undefined {
  const path = resolve(base, reference);
  const [, name] = BUILT_IN_TIERS.exec(reference)!;
  const files = trialFiles(game).filter((file) => matchName(name!, [fileStem(file), ALL_TRIALS]));
  // A level that does not parse is still the user's, and its errors should be seen.
  const isLevel = (file: string): boolean =>
    faultsOf(() => readYaml(file)).length > 0 || kindOfFile(readYaml(file), game) === "level";
  if (files.length === 0 || (isFolder(path) ? filesIn(path, /\.ya?ml$/i).some(isLevel) : existsSync(path)))
    return undefined;
  return files;
}

function asBuiltIn(read: () => Level): () => Level {
  return () => {
    const level = read();
    builtInLevels.add(level);
    return level;
  };
}

function builtInNames(game: Game): string[] {
  const trials = game.library?.trials ?? [];
  return [
    ...Object.keys(game.levels),
    ...builtInFiles(levelsOf(game)).map(fileStem),
    ...(trials.length > 0 ? [ALL_TRIALS, ...trials] : []),
  ];
}

/** The name by which this game finds the level anywhere, if it is one of its own. */
export function builtInName(level: Level): string | undefined {
  return builtInLevels.has(level) ? level.name : undefined;
}

/** Whether it is a built-in level's name, or some tiers of a file. */
export function isLevelName(game: Game, name: string): boolean {
  const names = [...Object.keys(game.levels), ...builtInFiles(levelsOf(game)).map(fileStem)];
  const found = matchName(name, names) ?? game.library?.generatedLevels(name) ?? trialsNamed(game, name, ".");
  return found !== undefined || (!existsSync(name) && FILE_TIERS.exec(name)![2] !== undefined);
}
