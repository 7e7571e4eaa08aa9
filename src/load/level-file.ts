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
import { type Source, valueUnder } from "../language/source.ts";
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

export function renamed(level: Level, name: string): Level {
  const copy = { ...level, name };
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
  return Object.keys(origins.get(level)?.params ?? {});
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
    const { file, params, tier } = origins.get(level)!;
    const changed = blamingGame(game, () => readLevelWith(game, file, { ...params, ...changes }, tier));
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
