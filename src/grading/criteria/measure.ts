import * as z from "zod";
import { listed, matchName, plural } from "../../base/wording.ts";
import { columnsOf, outcomesOf, type Row, scoreColumnsOf } from "../../game/row.ts";
import { word } from "../../language/schema.ts";
import { estimateRatio, type RatioEstimate } from "../../stats/ratio.ts";
import { type EpisodeFields, episodeFields, type EpisodeSets } from "../rubric/episode-sets.ts";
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
    const { episodeSets, path, refuse, role, source } = context;
    const scale = new Scale(written, context, { isShare: (column === "win" && !per) || is !== undefined });
    if (is !== undefined && per) refuse("per", "per has no meaning with is. Remove it.");
    if (is === undefined && !matchName(column, scoreColumnsOf(role)))
      refuse("measure", `${column} has no mean. Add "is:" and the value to count.`);
    if (column === "outcome" && is !== undefined && !matchName(String(is), outcomesOf(role)))
      refuse("is", `an outcome is ${listed(outcomesOf(role), "or")}.`);
    if (written.over === "wins" && !written.scaledBy && !written.needs)
      source.warn(
        source.keyAt([...path, "over"]),
        "a few lucky wins can earn all of this. Add scaledBy, with the name of a criterion that measures wins.",
      );
    const episodes = await episodeSets(written, path);
    const advisePublicly: Behaviour["advisePublicly"] = (marking, advice) =>
      episodeHint(written, scale, episodes.practice, marking, advice);
    return {
      scale,
      episodes,
      goal: scale.describe(describe(written, episodes)),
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
    return {
      share: 0,
      measured: `no ${over === "wins" && !rows.some(({ win }) => win) ? "wins" : per} to measure`,
      luck: { shares: () => ({ low: 0, high: 1 }), influence: new Map() },
    };
  const { count, high, influence, low, value } = found;
  const share = scale.shareAt(value);
  const isNear = (threshold: number | undefined): boolean =>
    threshold !== undefined && (low + value) / 2 < threshold && threshold < (value + high) / 2;
  const interval = Number.isFinite(high) ? ` (${scale.show(low)} to ${scale.show(high)})` : "";
  const [least, most] = [found.floor, scale.isShare ? 1 : Infinity];
  const sign = scale.isLessBetter ? -1 : 1;
  return {
    share,
    measured: `${scale.show(value)}${interval} over ${plural(count, over === "wins" ? "win" : "episode")}`,
    borderline: share === 0 && [atLeast, atMost].some(isNear),
    luck: {
      shares: (widening) =>
        scale.sharesIn({
          low: Math.max(least, value - (value - low) * widening),
          high: Math.min(most, value + (high - value) * widening),
        }),
      influence: new Map([...influence].map(([seed, one]) => [seed, sign * one])),
    },
  };
}

function estimate(
  written: Measured,
  scale: Scale,
  all: readonly Row[],
): (RatioEstimate & { count: number; floor: number }) | undefined {
  const { over, per } = written;
  const terms = all
    .filter(({ win }) => over !== "wins" || win)
    .map((row) => ({ cluster: row.seed, value: valueIn(row, written), divisor: per ? row[per]! : 1 }));
  const found = estimateRatio(terms, scale.isShare ? "rate" : (value) => scale.spanAt(value));
  const floor = terms.some(({ divisor, value }) => value < 0 || divisor < 0) ? -Infinity : 0;
  return found && { ...found, low: Math.max(floor, found.low), count: terms.length, floor };
}
