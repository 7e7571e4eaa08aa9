// An experiment's grid: what each of its keys varies, and the bots and levels that come of that.
import { matchName, quote, unknownName } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { labelWith, TICK_EVERY, withParams, withTickEvery } from "../../game/with-params.ts";
import type { Source } from "../../language/source.ts";
import { paramNamesOf, withLevelParams } from "../../load/level-file.ts";
import type { Value } from "../../tree/blackboard.ts";

/** By the grid's keys. */
export type Point = Readonly<Record<string, Value>>;

export interface Axis {
  /** As the grid has it. */
  readonly key: string;
  readonly of: "bot" | "level" | "period";
  readonly param: string;
  readonly values: readonly Value[];
}

/** A bot as it plays: one of the experiment's bots, at one point of the grid or as it stands. */
export interface Contender {
  readonly bot: Bot;
  readonly base: Bot;
  readonly point?: Point;
}

/** Where a level stands in the grid. */
export interface LevelPoint {
  /** The name of the level that it was made from. */
  readonly base: string;
  readonly point: Point;
}

/** A key is a param of some bot or level, which `bot.` or `level.` before it can say, or else the period. */
export function readAxes(
  source: Source,
  grid: Readonly<Record<string, readonly Value[]>>,
  bots: readonly Bot[],
  levels: readonly Level[],
): Axis[] {
  const params = {
    bot: bots.flatMap((bot) => Object.keys(bot.params)),
    level: levels.flatMap(paramNamesOf),
    period: [TICK_EVERY],
  };
  const axes: Axis[] = [];
  for (const [key, values] of Object.entries(grid)) {
    const refuse = (message: string): void => source.error(source.keyAt(["grid", key]), message);
    const [, prefix, param = key] = /^(bot|level)\.(.+)$/is.exec(key) ?? [];
    const [of, other] = (["bot", "level", "period"] as const).filter(
      (kind) => (prefix?.toLowerCase() ?? kind) === kind && matchName(param, params[kind]),
    );
    if (of === undefined) refuse(unknownName("param", param, [...new Set(Object.values(params).flat())]));
    else if (axes.some((axis) => axis.of === of && matchName(param, [axis.param])))
      refuse(`${quote(param)} is in the grid twice.`);
    else if (other === "level")
      refuse(`${quote(param)} is a param of a bot and of a level. Write bot.${param} or level.${param}.`);
    else axes.push({ key, of, param, values: [...new Set(values)] });
  }
  source.check();
  return axes;
}

/** The part of the grid that a bot has params for, and the period. */
export function axesOf(bot: Bot, axes: readonly Axis[]): Axis[] {
  return axes.filter(({ of, param }) => of === "period" || (of === "bot" && matchName(param, Object.keys(bot.params))));
}

export function axesOfLevel(level: Level, axes: readonly Axis[]): Axis[] {
  return axes.filter(({ of, param }) => of === "level" && matchName(param, paramNamesOf(level)));
}

export function countPoints(axes: readonly Axis[]): number {
  return axes.reduce((product, { values }) => product * values.length, 1);
}

export function pointsOf(axes: readonly Axis[]): Point[] {
  return axes.reduce<Point[]>(
    (points, { key, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [key]: value }))),
    [{}],
  );
}

/** A point's values on some of its axes, by the names of their params. */
export function paramsAt(point: Point, axes: readonly Axis[]): Point {
  return Object.fromEntries(axes.flatMap(({ key, param }) => (key in point ? [[param, point[key]!]] : [])));
}

export function variantsOf(base: Bot, all: readonly Axis[]): Contender[] {
  const axes = axesOf(base, all);
  if (axes.length === 0) return [{ bot: base, base }];
  const period = axes.find(({ of }) => of === "period");
  return pointsOf(axes).map((point) => {
    const bot = withParams(
      base,
      paramsAt(
        point,
        axes.filter((axis) => axis !== period),
      ),
    );
    return {
      bot: { ...withTickEvery(bot, period && point[period.key]), name: labelWith(base.name, paramsAt(point, axes)) },
      base,
      point,
    };
  });
}

export function levelVariantsOf(
  game: Game,
  base: Level,
  all: readonly Axis[],
): (LevelPoint & { readonly level: Level })[] {
  const axes = axesOfLevel(base, all);
  return pointsOf(axes).map((point) => ({
    level: withLevelParams(game, [base], paramsAt(point, axes))[0]!,
    base: base.name,
    point,
  }));
}

/** What a contender has on a bot's axis, even if it plays as it stands. */
export function valueOn({ of, param }: Axis, { bot }: Contender): Value | undefined {
  if (of === "period") return bot.tickEvery ?? 1;
  return bot.params[matchName(param, Object.keys(bot.params)) ?? ""] as Value | undefined;
}
