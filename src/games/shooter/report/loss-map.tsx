import type { JSX } from "preact";
import { plural } from "../../../base/wording.ts";
import { AMBER, axisLabel, CHART_WIDTH, extraHeightFor, INK, LINE_HEIGHT, RED } from "../../../reports/chart.ts";
import { renderXml } from "../../../reports/xml.ts";
import { Counts } from "../../../stats/counts.ts";
import type { Level } from "../level.ts";
import type { LevelDetails, Loss } from "./level-report.ts";

const MIN_PANEL_WIDTH = 300;
const GAP = 20;
/** Marks are gathered into squares of several tiles until there are no more than this. */
const MAX_MARKS = 250;
/** A larger map is drawn from every second tile, or every third, and so on. */
const MAX_DRAWN_SIDE = 150;

const PAINTS = {
  death: () => ({ fill: RED, "fill-opacity": 0.6 }),
  timeout: (scale: number) => ({ fill: "none", stroke: AMBER, "stroke-width": 2 / scale }),
  error: (scale: number) => ({ fill: "none", stroke: INK, "stroke-width": 2 / scale }),
};

/** The level once for each bot, marked where that bot lost. */
export function lossMap(level: Level, id: string, byBot: ReadonlyMap<string, LevelDetails>): string {
  const rows = level.terrain.split("\n");
  const width = rows[0]!.length;
  const columns = byBot.size === 1 ? 1 : 2;
  const scale = Math.min((CHART_WIDTH - GAP * (columns - 1)) / columns / width, 420 / rows.length);
  const titleHeight = 2 * LINE_HEIGHT + 10 + extraHeightFor([...byBot.keys()]);
  const [panelWidth, panelHeight] = [
    Math.max(MIN_PANEL_WIDTH, width * scale) + GAP,
    rows.length * scale + titleHeight + GAP,
  ];
  const [fullWidth, fullHeight] = [
    Math.ceil(panelWidth * columns - GAP),
    Math.ceil(panelHeight * Math.ceil(byBot.size / columns) - GAP),
  ];
  return renderXml(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={fullWidth}
      height={fullHeight}
      viewBox={`0 0 ${fullWidth} ${fullHeight}`}
      font-family="system-ui, sans-serif"
      font-size="12"
      style="background: white"
    >
      <defs>
        <g id={id} shape-rendering="crispEdges">
          <path d={runsOf(rows, /[.+]+/g)} fill="#f4f4f7" />
          <path d={runsOf(rows, /~+/g)} fill="#d3deee" />
          <path d={runsOf(rows, /#+/g)} fill="#a9adb8" />
        </g>
      </defs>
      {[...byBot].map(([bot, { losses }], index) => (
        <g
          transform={`translate(${(index % columns) * panelWidth} ${Math.floor(index / columns) * panelHeight + titleHeight})`}
        >
          {[describeLosses(losses), ...axisLabel(bot).split("\n").toReversed()].map((line, above) => (
            <text y={-6 - LINE_HEIGHT * above} fill={INK} font-weight={above > 0 ? 600 : 400}>
              {line}
            </text>
          ))}
          <g transform={`scale(${scale})`}>
            <use href={`#${id}`} />
            {Object.entries(PAINTS).map(([loss, paint]) =>
              marks(losses[loss as Loss], width, total(...Object.values(losses)), scale, paint(scale)),
            )}
          </g>
        </g>
      ))}
    </svg>,
  );
}

function describeLosses({ death, error, timeout }: LevelDetails["losses"]): string {
  const errors = error.size > 0 ? `${plural(total(error), "error")}, ` : "";
  return `${errors}${plural(total(death), "death")}, ${plural(total(timeout), "timeout")}`;
}

function total(...all: Counts[]): number {
  return all.flatMap((counts) => [...counts.values()]).reduce((sum, count) => sum + count, 0);
}

function runsOf(rows: readonly string[], pattern: RegExp): string {
  const step = Math.ceil(Math.max(rows.length, rows[0]!.length) / MAX_DRAWN_SIDE);
  const sampled = rows
    .filter((_, y) => y % step === 0)
    .map((row) =>
      row
        .split("")
        .filter((_, x) => x % step === 0)
        .join(""),
    );
  return sampled
    .flatMap((row, y) =>
      [...row.matchAll(pattern)].map(
        ({ 0: run, index }) => `M${index * step} ${y * step}h${run.length * step}v${step}h-${run.length * step}z`,
      ),
    )
    .join("");
}

/** A circle's area is its share of the bot's losses. */
function marks(
  byTile: Counts,
  width: number,
  losses: number,
  scale: number,
  paint: Readonly<Record<string, string | number>>,
): JSX.Element {
  let side = 0;
  let squares: Counts;
  do {
    side++;
    squares = new Counts();
    for (const [tile, count] of byTile)
      squares.add(Math.floor(tile / width / side) * width + Math.floor((tile % width) / side), count);
  } while (squares.size > MAX_MARKS);
  return (
    <g {...paint}>
      {[...squares].map(([square, count]) => (
        <circle
          cx={((square % width) + 0.5) * side}
          cy={(Math.floor(square / width) + 0.5) * side}
          r={(Math.max(1.5, 14 * Math.sqrt(count / Math.max(losses, 10))) / scale).toFixed(2)}
        />
      ))}
    </g>
  );
}
