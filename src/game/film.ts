import { type Bot, type BotData, botFromData, botToData, idleBot, treeOf } from "./bot.ts";
import type { Game } from "./contract.ts";
import { withEmptySeats } from "./lineup.ts";
import { type Footage, ownAgentsIn, type Replay } from "./replay.ts";
import { roleOf } from "./role.ts";
import type { Row } from "./row.ts";

/** An episode as it was recorded. Unlike a replay's page it is not played again, so it needs no tree that it does not show. */
export interface Film extends Footage {
  readonly title: string;
  readonly ending: readonly string[];
  readonly isWin: boolean;
  /** One seat's tree, with the names of its agents by id, and what they did. */
  readonly shown?: Pick<Replay, "seat" | "treeTicks"> & {
    readonly bot: BotData;
    readonly names: ReadonlyMap<number, string>;
  };
}

/** With none of the level's words and trees, and no bot's tree. */
export function filmOf(game: Game, { events, frames, gauges, level, seed }: Footage): Footage {
  const emptied = withEmptySeats(game, level, game.npcs?.seatsIn(level) ?? []);
  return { level: { ...emptied, name: "", description: undefined, hint: undefined }, seed, events, frames, gauges };
}

/** The tree of the replay's own seat, and no other. */
export function ownTreeIn(replay: Replay): Film["shown"] {
  const ids = ownAgentsIn(replay);
  return {
    seat: replay.seat,
    bot: withoutCode(replay.bot),
    names: new Map(ids.map((id) => [id, replay.agents.get(id)!.name])),
    treeTicks: replay.treeTicks.map((ticks) => new Map([...ticks].filter(([id]) => ids.includes(id)))),
  };
}

/** A bot's own code stays out of a page. */
export function withoutCode(bot: Bot): BotData {
  return botToData({ ...bot, script: bot.script && { code: "", lines: [], portable: "", leaves: bot.script.leaves } });
}

/** As much of a replay as a viewer needs. */
export function replayOf(game: Game, { isWin, shown, ...footage }: Film): Replay {
  const bot = shown ? botFromData(game, shown.bot) : idleBot(roleOf(game));
  const { names = new Map<number, string>(), seat = "", treeTicks = [] } = shown ?? {};
  const agents = new Map(Array.from(names, ([id, name]) => [id, { seat, name, tree: treeOf(bot) }]));
  const row = { win: Number(isWin) } as Row;
  return { ...footage, seat, bot, row, agents, treeTicks, measures: [], lineup: { [seat]: bot }, rows: {} };
}
