import * as z from "zod";
import { listed, matchName, plural } from "../../base/wording.ts";
import { columnsOf, outcomesOf, type Row, scoreColumnsOf } from "../../game/row.ts";
import { word } from "../../language/schema.ts";
import { Moments } from "../../stats/moments.ts";
import { meanInterval } from "../../stats/paired.ts";
import { type Interval, wilson } from "../../stats/wilson.ts";
import { copyEpisodeSets, type EpisodeFields, episodeFields, type EpisodeSets } from "../rubric/episode-sets.ts";
import { episodeHint, type Measured, valueIn } from "./episode-advice.ts";
import { type Behaviour, defineKind, type Marking } from "./kind.ts";
import { Scale, scaleFields } from "./scale.ts";

// A figure from the rows of episodes.

export const measure = defineKind({
  key: "measure",
  fields: (role) => ({
    measure: word(columnsOf(role) as [string]).describe("A CSV column. The figure is its mean over the episodes."),
    is: z
      .union([z.number(), z.string()])
      .optional()
      .describe("Makes the figure the share of episodes whose `measure` has this value."),
    per: word(scoreColumnsOf(role) as [string])
      .optional()
      .describe("Another column. The figure is then the ratio of their totals, as hits per shot."),
    over: word(["all", "wins"]).optional().describe("`wins` leaves out lost episodes; with no wins it earns nothing."),
    ...episodeFields,
    ...scaleFields,
  }),
  async load(written, context) {
    const { is, measure: column, per } = written;
    const { episodeSets, path, refuse, role } = context;
    const scale = new Scale(written, context, { isShare: (column === "win" && !per) || is !== undefined });
    if (is !== undefined && per) refuse("per", "per has no meaning with is. Remove it.");
    if (is === undefined && !matchName(column, scoreColumnsOf(role)))
      refuse("measure", `${column} has no mean. Add "is:" and the value to count.`);
    if (column === "outcome" && is !== undefined && !matchName(String(is), outcomesOf(role)))
      refuse("is", `an outcome is ${listed(outcomesOf(role), "or")}.`);
    const episodes = await episodeSets(written, path);
    const advisePublicly: Behaviour["advisePublicly"] = (marking, advice) =>
      episodeHint(written, scale, episodes.practice, marking, advice);
    return {
      scale,
      episodes,
      goal: scale.describe(describe(written, episodes)),
      isHidden: episodes.graded !== episodes.practice,
      models: async () => episodes.replaced,
      markEpisodes: (rowsOf) => ({
        ...mark(written, scale, rowsOf(episodes.graded)),
        publicFigure: estimate(written, scale, rowsOf(episodes.practice))?.value,
      }),
      advisePublicly,
      advise: (marking, advice) =>
        advisePublicly(marking, advice) ?? {
          text: "The public episodes meet this, but the hidden ones did not. Play other seeds and levels to find where it falls short.",
          command: advice.command("run", advice.file, "--seeds", "1000..1499"),
        },
      copy: (folder) => copyEpisodeSets(episodes, written, folder),
    };
  },
});

function describe(
  { hiddenAgainst, hiddenLevels, is, measure: column, over, per }: Measured & EpisodeFields,
  { graded, practice }: EpisodeSets,
): string {
  let what = column === "win" ? "wins" : `mean ${column}`;
  if (per) what = `${column} over ${per}`;
  if (is !== undefined) what = `${column} is ${is}`;
  const names = [...new Set(practice.matchups.map(({ level, name }) => (hiddenAgainst ? level.name : name)))];
  const shown =
    names.length > 3 ? `${plural(names.length, "level")}, from ${names[0]} to ${names.at(-1)}` : listed(names);
  return [
    `${what}${over === "wins" ? " in wins" : ""} on ${hiddenLevels ? "hidden levels" : shown}`,
    hiddenAgainst ? " against hidden opponents" : "",
    graded.seeds === practice.seeds ? "" : ", with hidden seeds",
  ].join("");
}

function mark(written: Measured, scale: Scale, rows: readonly Row[]): Marking {
  const [{ over, per }, { atLeast, atMost }] = [written, scale.written];
  const found = estimate(written, scale, rows);
  if (!found)
    return { share: 0, measured: `no ${over === "wins" && !rows.some(({ win }) => win) ? "wins" : per} to measure` };
  const { count, high, low, value } = found;
  const share = scale.shareAt(value);
  const isNear = (threshold: number | undefined): boolean =>
    threshold !== undefined && (low + value) / 2 < threshold && threshold < (value + high) / 2;
  const interval = low < high ? ` (${scale.show(low)} to ${scale.show(high)})` : "";
  return {
    share,
    measured: `${scale.show(value)}${interval} over ${plural(count, over === "wins" ? "win" : "episode")}`,
    borderline: share === 0 && [atLeast, atMost].some(isNear),
  };
}

/** A mean is a ratio whose divisor is 1 in every episode. The interval of a ratio is by the delta method. */
function estimate(
  written: Measured,
  scale: Scale,
  all: readonly Row[],
): (Interval & { value: number; count: number }) | undefined {
  const { over, per } = written;
  const rows = all.filter(({ win }) => over !== "wins" || win);
  const divisorIn = (row: Row): number => (per ? row[per]! : 1);
  const [values, divisors] = [Moments.of(rows.map((row) => valueIn(row, written))), Moments.of(rows.map(divisorIn))];
  if (divisors.sum === 0) return undefined;
  const [count, value] = [rows.length, values.sum / divisors.sum];
  if (scale.isShare) return { count, value, ...wilson(values.sum, count) };
  const spread = per
    ? Moments.of(rows.map((row) => value + (valueIn(row, written) - value * divisorIn(row)) / divisors.mean))
    : values;
  const { low, high } = count > 1 ? meanInterval(spread) : { low: value, high: value };
  const floor = rows.some((row) => valueIn(row, written) < 0 || divisorIn(row) < 0) ? -Infinity : 0;
  return { count, value, low: Math.max(floor, low), high };
}
