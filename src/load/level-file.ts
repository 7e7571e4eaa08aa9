import { stringify } from "yaml";
import { InputError } from "../base/diagnostic.ts";
import { listed, matchName, quote, unknownName } from "../base/wording.ts";
import type { Game, Level } from "../game/contract.ts";
import { unplainParts } from "../game/declaration.ts";
import { blamingGame } from "../game/faults.ts";
import { refuseOtherKinds } from "../game/file-kind.ts";
import { labelWith } from "../game/with-params.ts";
import { fileStem } from "../language/formats.ts";
import { fillParams, hasTiers, paramsByTier } from "../language/level-params.ts";
import { isRecord, type Source, valueUnder } from "../language/source.ts";
import type { Options } from "../tree/option.ts";
import { isValue } from "../tree/option-problem.ts";

/** Where a level came from, so that it can be read again with other params, or written out. */
export interface Origin {
  readonly file: Source;
  /** From 1, if the file has tiers. */
  readonly tier?: number;
  readonly params: Options;
  /** The file with its params filled in. It holds the level's warnings. */
  readonly filled: Source;
}

const origins = new WeakMap<Level, Origin>();

export function originOf(level: Level): Origin | undefined {
  return origins.get(level);
}

/** A level that is in a game's own code: its name there, and the figures that have been given other values. */
export interface Declaration {
  readonly name: string;
  readonly changes: Options;
}

const declarations = new WeakMap<Level, Declaration>();

export function declarationOf(level: Level): Declaration | undefined {
  return declarations.get(level);
}

export function declaredLevel(game: Game, name: string, changes: Options = {}): Level {
  const level = structuredClone({ ...game.levels[name], name });
  const figures = figuresIn(level);
  for (const [param, value] of Object.entries(changes)) {
    const { holder, key } = figures.get(param)!;
    if (typeof value !== typeof holder[key])
      throw new InputError(`${param} is ${quote(holder[key])} in ${name}, so it cannot be ${quote(value)}.`);
    holder[key] = value;
  }
  declarations.set(level, { name, changes });
  return level;
}

/** Each number, flag and text in some data, by its path, as in `robot.battery`. Lists are left out. */
function figuresIn(data: object, path = ""): Map<string, { holder: Record<string, unknown>; key: string }> {
  return new Map(
    Object.entries(data).flatMap(([key, value]) => {
      if (path === "" && ["name", "description", "hint"].includes(key)) return [];
      if (isRecord(value)) return [...figuresIn(value, `${path}${key}.`)];
      return isValue(value) ? [[path + key, { holder: data as Record<string, unknown>, key }] as const] : [];
    }),
  );
}

export function renamed(level: Level, name: string): Level {
  const copy = { ...level, name };
  if (declarations.has(level)) declarations.set(copy, declarations.get(level)!);
  if (origins.has(level)) origins.set(copy, origins.get(level)!);
  return copy;
}

/** The name that a level file gives itself. Its tiers add their numbers to it. */
export function nameOfFile({ data, file }: Source): string {
  const written = valueUnder(data, "name");
  return isValue(written) ? String(written) : fileStem(file);
}

/** How to read each of the levels in a file: the one, or one for each tier. */
export function levelsInFile(game: Game, file: Source): (() => Level)[] {
  refuseOtherKinds(file, "level", game);
  if (!game.readLevel)
    file.fail(undefined, `${game.name} has no level files. Use ${listed(Object.keys(game.levels), "or")}.`);
  return paramsByTier(file).map(
    (params, index) => () => readLevelWith(game, file, params, hasTiers(file) ? index + 1 : undefined),
  );
}

function readLevelWith(game: Game, file: Source, params: Options, tier: number | undefined): Level {
  const filled = fillParams(file.fork(), params);
  const level = { ...game.readLevel!(filled), name: nameOfFile(file) + (tier ? `-${tier}` : "") };
  if (game.code) for (const problem of unplainParts(level, "level")) filled.error(undefined, problem);
  filled.check();
  origins.set(level, { file, tier, params, filled });
  return level;
}

export function paramNamesOf(level: Level): string[] {
  return declarations.has(level) ? [...figuresIn(level).keys()] : Object.keys(origins.get(level)?.params ?? {});
}

/** Each level takes the values that it has params for, and is named after them. Every value must be for some level. */
export function withLevelParams(
  game: Game,
  levels: readonly Level[],
  values: Readonly<Record<string, unknown>>,
): Level[] {
  const known = [...new Set(levels.flatMap(paramNamesOf))];
  for (const [name, value] of Object.entries(values)) {
    if (!matchName(name, known)) throw new InputError(unknownName("level param", name, known));
    if (!isValue(value)) throw new InputError(`${name} must be a number, text, true or false, not ${quote(value)}.`);
  }
  return levels.map((level) => {
    const own = Object.entries(values).flatMap(([written, value]) => {
      const name = matchName(written, paramNamesOf(level));
      return name === undefined ? [] : [[name, value]];
    });
    if (own.length === 0) return level;
    const changes = Object.fromEntries(own) as Options;
    const [declared, origin] = [declarations.get(level), origins.get(level)!];
    const changed = declared
      ? declaredLevel(game, declared.name, { ...declared.changes, ...changes })
      : blamingGame(game, () => readLevelWith(game, origin.file, { ...origin.params, ...changes }, origin.tier));
    return renamed(changed, labelWith(level.name, changes));
  });
}

/** A file that reads back to the same level, with none of its comments. With `isWhole`, it needs nothing that is built in. */
export function levelFile(game: Game, level: Level, isWhole = false): string {
  return (
    game.library?.printLevel(level, isWhole) ??
    stringify({ ...((origins.get(level)?.filled.data ?? level) as object), name: level.name })
  );
}
