import type { Observer } from "../tree/agent.ts";
import { descendants } from "../tree/document.ts";
import type { Status } from "../tree/status.ts";
import { type Bot, botHash, expandBot } from "./bot.ts";
import type { Game, Level, Setup } from "./contract.ts";
import { enemysRow, playersPartOf } from "./enemy-side.ts";
import { Episode } from "./episode.ts";
import { blamingGame } from "./faults.ts";
import type { LeafRunner } from "./own-leaves.ts";
import type { Recording } from "./recording.ts";
import type { Row } from "./row.ts";

/** All that an episode depends on. The bot says which game it is of. */
export interface Request {
  readonly bot: Bot;
  readonly level: Level;
  readonly seed: number;
  /** In place of the game's own weights for the reward. */
  readonly weights?: Game["reward"];
  /** Ends the episode as a timeout after this long without progress, in a game that can tell. */
  readonly stallSeconds?: number;
  readonly observe?: { readonly ending?: boolean; readonly nodeCounts?: boolean; readonly recording?: boolean };
}

/** How often a node gave each result. */
export type NodeCount = Record<Status, number>;

export interface Result {
  readonly row: Row;
  /** What the game says of how it ended. */
  readonly ending?: object;
  /** By the index of the expanded node. */
  readonly nodeCounts?: readonly NodeCount[];
  readonly recording?: Recording;
}

/** Plays one episode to its end. The same request gives the same result, anywhere. */
export function playEpisode(request: Request, ownLeaves?: LeafRunner): Result {
  const { bot, observe, seed, stallSeconds, weights } = request;
  return blamingGame(bot.game, () => {
    const player = playersPartOf(request);
    const isEnemy = player.bot !== bot;
    const nodeCounts = observe?.nodeCounts ? descendants(expandBot(bot)).map(noTicks) : undefined;
    const counter: Observer | undefined = nodeCounts && { ticked: (node, status) => nodeCounts[node.index]![status]++ };
    const createAgent: Setup["createAgent"] = (_index, tree, context, options) =>
      tree.createAgent(context, { ...options, observer: tree.root === expandBot(bot) ? counter : undefined });
    const episode = new Episode(player.bot.game, player.level, seed, {
      stallSeconds,
      ...(isEnemy ? { createAgent } : { weights }),
    });
    const controller = episode.controllerOf(player.bot, ownLeaves, isEnemy ? undefined : counter);
    while (!episode.outcome) episode.step(controller);
    return {
      row: isEnemy ? enemysRow(request, episode) : episode.rowFor(bot.name, botHash(bot)),
      ...(observe?.ending && { ending: episode.match.ending?.() }),
      ...(nodeCounts && { nodeCounts }),
    };
  });
}

export function noTicks(): NodeCount {
  return { success: 0, failure: 0, running: 0 };
}
