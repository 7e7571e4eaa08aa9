import { InputError } from "../base/diagnostic.ts";
import { quote } from "../base/wording.ts";
import type { Observer } from "../tree/agent.ts";
import { descendants } from "../tree/document.ts";
import type { Status } from "../tree/status.ts";
import { type Bot, botHash, expandBot } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import { Episode, type EpisodeOptions, type Spawn } from "./episode.ts";
import { blamingGame } from "./faults.ts";
import type { Lineup } from "./lineup.ts";
import type { Recording } from "./recording.ts";
import { describeTreeOf, describeWrongRole, roleInSeat } from "./role.ts";
import type { Row } from "./row.ts";

/** All that an episode depends on. The bots say which game it is of. */
export interface Request extends RequestSettings {
  readonly level: Level;
  readonly seed: number;
  readonly lineup: Lineup;
  /** The seats that get a row. */
  readonly measured: readonly string[];
}

/** The short form, for a game with one seat. */
export interface SoloRequest extends Omit<Request, "lineup" | "measured"> {
  readonly bot: Bot;
}

/** `weights` and `observe` are about the first measured seat. */
export interface RequestSettings {
  /** In place of the game's own weights for the reward. */
  readonly weights?: Game["reward"];
  /** Ends the episode as a timeout after this long without progress, in a game that can tell. */
  readonly stallSeconds?: number;
  readonly observe?: { readonly ending?: boolean; readonly nodeCounts?: boolean; readonly recording?: boolean };
}

/** How often a node gave each result. */
export type NodeCount = Record<Status, number>;

export interface Result {
  /** That of the first measured seat. */
  readonly row: Row;
  /** One for each measured seat, if there are several. */
  readonly rows?: readonly Row[];
  /** What the game says of how it ended. */
  readonly ending?: object;
  /** By the index of the expanded node. */
  readonly nodeCounts?: readonly NodeCount[];
  readonly recording?: Recording;
}

export function fullRequest(request: Request | SoloRequest): Request {
  if (!("bot" in request)) return checked(request);
  const { bot, ...rest } = request;
  const [seat] = bot.role.seats;
  if (seat === undefined)
    throw new InputError(`this is ${describeTreeOf(bot.role)}, so give its seat in a line-up.`, bot.name);
  return { ...rest, lineup: { [seat]: bot }, measured: [seat] };
}

function checked(request: Request): Request {
  const { lineup, measured } = request;
  const empty = measured.find((seat) => !lineup[seat]);
  if (measured.length === 0 || empty !== undefined)
    throw new InputError(`measured must name seats of the line-up${empty ? `, and not ${quote(empty)}` : ""}.`);
  for (const [seat, { game, name, role }] of Object.entries(lineup))
    if (roleInSeat(game, seat).name !== role.name)
      throw new InputError(`in the seat ${quote(seat)}, ${describeWrongRole(role, roleInSeat(game, seat))}`, name);
  return request;
}

/** The tree in the first measured seat. */
export function measuredBot({ lineup, measured }: Request): Bot {
  return lineup[measured[0]!]!;
}

/** Plays one episode to its end. The same request gives the same result, anywhere. */
export function playEpisode(request: Request, ownLeavesOf?: EpisodeOptions["ownLeavesOf"]): Result {
  const { level, lineup, measured, observe, seed, stallSeconds, weights } = request;
  const bot = measuredBot(request);
  return blamingGame(bot.game, () => {
    const nodeCounts = observe?.nodeCounts ? descendants(expandBot(bot)).map(noTicks) : undefined;
    const counter: Observer | undefined = nodeCounts && { ticked: (node, status) => nodeCounts[node.index]![status]++ };
    const observerOf = ({ seat }: Spawn): Observer | undefined => (seat === measured[0] ? counter : undefined);
    const episode = new Episode(bot.game, level, seed, { lineup, stallSeconds, observerOf, ownLeavesOf });
    while (!episode.hasEnded) episode.step();
    const rows = measured.map((seat, index) =>
      episode.rowOf(seat, lineup[seat]!.name, botHash(lineup[seat]!), index === 0 ? weights : undefined),
    );
    return {
      row: rows[0]!,
      ...(rows.length > 1 && { rows }),
      ...(observe?.ending && { ending: episode.match.ending?.() }),
      ...(nodeCounts && { nodeCounts }),
    };
  });
}

export function noTicks(): NodeCount {
  return { success: 0, failure: 0, running: 0 };
}
