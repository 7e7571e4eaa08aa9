import type { Figure, LevelReport } from "../../../game/extras.ts";
import type { Result } from "../../../game/play.ts";
import { axisLabel } from "../../../reports/chart.ts";
import { heatMap } from "../../../reports/heat-map.ts";
import { Counts } from "../../../stats/counts.ts";
import { Moments } from "../../../stats/moments.ts";
import { distance } from "../geometry.ts";
import type { Level } from "../level.ts";
import { Atlas } from "../map/atlas.ts";
import type { Ending, Outcome } from "../match.ts";
import { lossMap } from "./loss-map.tsx";

export type Loss = Exclude<Outcome, "win">;

/** What one bot did on one level. */
export interface LevelDetails {
  episodes: number;
  /** By the room's index. */
  readonly roomsCleared: Counts;
  /** Where each kind of loss happened, by tile number. */
  readonly losses: Readonly<Record<Loss, Counts>>;
}

/** Which rooms each bot clears, and where it loses. */
export class ShooterLevelReport implements LevelReport {
  readonly #level: Level;
  /** By the room's index, how many others had been cleared before it, each time. */
  readonly #turns = new Map<number, Moments>();
  readonly #byBot = new Map<string, LevelDetails>();

  constructor(level: Level) {
    this.#level = level;
  }

  add({ row, ending }: Result): void {
    const { roomsCleared, x, y } = ending as Ending;
    const details = this.#byBot.get(row.bot) ?? {
      episodes: 0,
      roomsCleared: new Counts(),
      losses: { death: new Counts(), timeout: new Counts(), error: new Counts() },
    };
    this.#byBot.set(row.bot, details);
    details.episodes++;
    for (const [turn, room] of roomsCleared.entries()) {
      details.roomsCleared.add(room);
      this.#turns.set(room, (this.#turns.get(room) ?? new Moments()).with(turn));
    }
    if (!row.win) details.losses[row.outcome as Loss].add(y * this.#level.terrain.indexOf("\n") + x);
  }

  figures(bots: readonly string[], stem: string): Figure[] {
    const level = this.#level;
    const byBot = new Map(bots.map((bot) => [bot, this.#byBot.get(bot)!]));
    const losers = new Map([...byBot].filter(([, { losses }]) => Object.values(losses).some(({ size }) => size > 0)));
    const rooms = {
      name: `rooms-${stem}`,
      caption: `${level.name}: the share of episodes that clear each room, in the order of play.`,
      svg: roomsChart(level, byBot, this.#turns),
    };
    const caption = `${level.name}: where each bot dies (red), runs out of time (amber rings) or fails in its own code (black rings). Larger marks are commoner.`;
    return losers.size === 0
      ? [rooms]
      : [rooms, { name: `losses-${stem}`, caption, svg: lossMap(level, `map-${stem}`, losers) }];
  }
}

const MAX_ROOMS = 40;

/** Rooms come in their mean order of play, and then those that no bot cleared, the nearest first. */
function roomsChart(
  level: Level,
  byBot: ReadonlyMap<string, LevelDetails>,
  turns: ReadonlyMap<number, Moments>,
): string {
  const turnOf = (room: number): number => turns.get(room)?.mean ?? level.rooms.length;
  const { grid, rooms: shapes } = Atlas.of(level.terrain);
  const fromStart = (room: number): number => distance(level.start, grid.centre(shapes[room]!.tiles.at(-1)!));
  const rooms = [...level.rooms.keys()]
    .toSorted((a, b) => turnOf(a) - turnOf(b) || fromStart(a) - fromStart(b))
    .slice(0, MAX_ROOMS);
  const cells = [...byBot].flatMap(([bot, { episodes, roomsCleared }]) =>
    rooms.map((room) => ({ x: room, y: bot, share: (roomsCleared.get(room) ?? 0) / episodes })),
  );
  const nameOf = (room: number): string => axisLabel(level.rooms[room]!.name);
  return heatMap(
    cells,
    { domain: rooms, label: null, tickFormat: nameOf },
    { domain: [...byBot.keys()], label: null },
    rooms.map(nameOf),
  );
}
