// What follows from an experiment's grid, for its tables and its tests.
import { matchName, plural } from "../../base/wording.ts";
import { columnsOf } from "../../game/row.ts";
import { labelWith } from "../../game/with-params.ts";
import type { Cell, ExtraColumns } from "../../run/csv.ts";
import { type Scope, scopesOf } from "../compare/scopes.ts";
import { summaryColumns } from "../summary.ts";
import { valueOn } from "./grid.ts";
import type { Experiment } from "./load-experiment.ts";

/** Levels at different points of the grid are different questions, so they never make one set. */
export function scopesIn({ levelPoints, matchups }: Experiment): Scope[] {
  const byPoint = new Map<string, string[]>();
  for (const { name } of matchups) {
    const label = labelWith("", levelPoints.get(name)?.point ?? {});
    byPoint.set(label, [...(byPoint.get(label) ?? []), name]);
  }
  return [...byPoint].flatMap(([label, names]) =>
    scopesOf(names).map((scope) =>
      scope.levels.length > 1 && label ? { ...scope, name: `${plural(names.length, "level")}${label}` } : scope,
    ),
  );
}

/** The bot and the level that a row was made from, and a column for each key of the grid. A set of levels has its first one's values. */
export function gridColumns(experiment: Experiment): ExtraColumns | undefined {
  const { axes, contenders, levelPoints, role } = experiment;
  if (axes.length === 0) return undefined;
  const taken = [...columnsOf(role), ...summaryColumns(role, false), "base_bot", "base_level"];
  const byName = new Map(contenders.map((contender) => [contender.bot.name, contender]));
  const sets = new Map(
    scopesIn(experiment).flatMap(({ levels, name }) => (levels.length > 1 ? [[name, levels[0]!] as const] : [])),
  );
  const asCell = (value: unknown): Cell =>
    typeof value === "number" || value === undefined ? value : String(value as string);
  return {
    names: ["base_bot", "base_level", ...axes.map(({ key }) => (matchName(key, taken) ? `grid_${key}` : key))],
    cellsOf({ bot, level }) {
      const [contender, place] = [byName.get(bot)!, levelPoints.get(sets.get(level) ?? level)];
      const values = axes.map((axis) => (axis.of === "level" ? place?.point[axis.key] : valueOn(axis, contender)));
      return [contender.base.name, sets.has(level) ? "" : (place?.base ?? level), ...values.map(asCell)];
    },
  };
}
