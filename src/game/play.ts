import { Episode } from "../games/shooter/episode.ts";
import type { Level } from "../games/shooter/level.ts";
import type { RewardWeights } from "../games/shooter/reward.ts";
import type { Observer } from "../tree/agent.ts";
import { descendants } from "../tree/document.ts";
import type { Status } from "../tree/status.ts";
import { Tree } from "../tree/tree.ts";
import { type Bot, botHash, treeOf } from "./bot.ts";
import type { Recording } from "./recording.ts";
import { type Row, toRow } from "./row.ts";

/** All that an episode depends on, as plain data. */
export interface Request {
  readonly bot: Bot;
  readonly level: Level;
  readonly seed: number;
  readonly weights?: RewardWeights;
  /** Ends the episode as a timeout after this long without progress. */
  readonly stallSeconds?: number;
  readonly observe?: { readonly ending?: boolean; readonly nodeCounts?: boolean; readonly recording?: boolean };
}

export interface Ending {
  /** The player's last tile. */
  readonly x: number;
  readonly y: number;
  /** Indexes into the level's rooms. */
  readonly roomsCleared: readonly number[];
}

/** How often a node gave each result. */
export type NodeCount = Record<Status, number>;

export interface Result {
  readonly row: Row;
  readonly ending?: Ending;
  /** By the index of the expanded node. */
  readonly nodeCounts?: readonly NodeCount[];
  readonly recording?: Recording;
}

/** Plays one episode to its end. The same request gives the same result, anywhere. */
export function play(request: Request, tree: Tree = treeOf(request.bot)): Result {
  const { bot, level, seed, observe, weights, stallSeconds } = request;
  const episode = new Episode(level, seed, { weights, stallSeconds });
  const nodeCounts = observe?.nodeCounts ? descendants(tree.root).map(noTicks) : undefined;
  const counter: Observer | undefined = nodeCounts && { ticked: (node, status) => nodeCounts[node.index]![status]++ };
  const controller = episode.controllerFor(tree, counter);
  while (!episode.outcome) episode.step(controller);
  return {
    row: toRow(episode, { bot: bot.name, seed, bot_hash: botHash(bot) }),
    ...(observe?.ending && { ending: endingOf(episode) }),
    ...(nodeCounts && { nodeCounts }),
  };
}

export function noTicks(): NodeCount {
  return { success: 0, failure: 0, running: 0 };
}

function endingOf({ world: { player, progress } }: Episode): Ending {
  return {
    x: Math.floor(player.x),
    y: Math.floor(player.y),
    roomsCleared: progress.rooms.filter((room) => room.cleared).map((room) => room.shape.index),
  };
}
