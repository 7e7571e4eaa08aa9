import { groupBy } from "../../base/group-by.ts";
import { nameKey } from "../../base/name-key.ts";
import { plural } from "../../base/wording.ts";
import { briefOf } from "../../game/level.ts";
import type { Row } from "../../game/row.ts";
import type { EpisodeSet } from "../rubric/episode-sets.ts";
import type { AdviceContext, Hint, Marking } from "./kind.ts";
import type { Scale } from "./scale.ts";

// Points a student to an episode that bears on a measure. It uses only public ones, since even an error's text could carry a secret.

/** The keys that say which figure is taken from the rows. */
export interface Measured {
  readonly measure: string;
  readonly is?: number | string;
  readonly per?: string;
  readonly over?: "all" | "wins";
}

/** The measure itself, or with `is`, 1 if the measure has that value and 0 if not. */
export function valueIn(row: Row, { is, measure }: Measured): number {
  if (is === undefined) return Number(row[measure]);
  // A rubric may spell an outcome as freely as any other name.
  const keyOf = measure === "outcome" ? nameKey : (text: string) => text.toLowerCase();
  return Number(keyOf(String(row[measure])) === keyOf(String(is)));
}

/** Nothing, if the public episodes earn full points. */
export function episodeHint(
  written: Measured,
  scale: Scale,
  { matchups, moreSeeds, seeds }: EpisodeSet,
  { publicFigure }: Pick<Marking, "publicFigure">,
  { publicRows, replayCommand }: AdviceContext,
): Hint | undefined {
  if (publicFigure !== undefined && scale.shareAt(publicFigure) === 1) return undefined;
  const [byLevel, own] = [groupBy(publicRows, ({ level }) => level), new Set([...seeds, ...moreSeeds()])];
  const rows = matchups.flatMap(({ name }) => byLevel.get(name) ?? []).filter(({ seed }) => own.has(seed));
  const isTooHigh = scale.isTooHigh(publicFigure);
  let found: Example | undefined;
  if (publicFigure === undefined)
    found = commonestOf(
      rows.filter(({ win }) => !win),
      rows,
    );
  else if (scale.isShare)
    found = commonestOf(
      rows.filter((row) => valueIn(row, written) === Number(isTooHigh)),
      rows,
    );
  else
    found = worstOf(
      rows.filter(({ win }) => written.over !== "wins" || win),
      written,
      scale,
      isTooHigh,
    );
  if (!found && publicFigure === undefined)
    return { text: `There was nothing to measure, since ${written.per} was 0 in every public episode.` };
  if (!found) return undefined;
  const { level } = matchups.find(({ name }) => name === found.row.level)!;
  const text = [found.text, ...(level.hint ? briefOf(level) : []), "To watch it:"].join(" ");
  return { text, command: replayCommand(found.row) };
}

interface Example {
  readonly row: Row;
  readonly text: string;
}

/** The commonest way to go wrong in the easiest level that has one. A level that nearly always goes well shows only bad luck. */
function commonestOf(wrong: readonly Row[], all: readonly Row[]): Example | undefined {
  const played = groupBy(all, ({ level }) => level);
  const byLevel = [...groupBy(wrong, ({ level }) => level).values()];
  const some = byLevel.find((rows) => 2 * rows.length >= played.get(rows[0]!.level)!.length) ?? byLevel[0] ?? [];
  // Details that differ only from their first figure in brackets on, such as a position, are one way to end.
  const endingOf = ({ detail, outcome }: Row): string =>
    outcome === "error" ? detail : detail.replace(/ (at )?\(\d.*$/, "");
  const [commonest] = [...groupBy(some, endingOf).values()].toSorted((a, b) => b.length - a.length);
  if (!commonest) return undefined;
  const row = commonest[0]!;
  const episodes = plural(played.get(row.level)!.length, "public episode");
  return {
    row,
    text: `In ${commonest.length} of ${episodes} on ${row.level}, ${row.win ? "it won, which counts against it here" : `the game ended with "${endingOf(row)}"`}.`,
  };
}

function worstOf(rows: readonly Row[], written: Measured, scale: Scale, isTooHigh: boolean): Example | undefined {
  const { measure, per } = written;
  const figureOf = (row: Row): number => valueIn(row, written) / (per ? row[per]! : 1);
  const sorted = rows.filter((row) => Number.isFinite(figureOf(row))).toSorted((a, b) => figureOf(a) - figureOf(b));
  const row = isTooHigh ? sorted.at(-1) : sorted[0];
  if (!row) return undefined;
  const figure = `${measure}${per ? ` over ${per}` : ""} was ${scale.show(figureOf(row))}`;
  return { row, text: `In its worst public episode, on ${row.level}, ${figure}.` };
}
