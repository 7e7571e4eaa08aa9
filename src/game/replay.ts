import { figure } from "../base/wording.ts";
import type { Agent, Observer } from "../tree/agent.ts";
import type { Value } from "../tree/blackboard.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Status } from "../tree/status.ts";
import { type Bot, botHash } from "./bot.ts";
import type { GameEvent, Level, Match } from "./contract.ts";
import { Episode } from "./episode.ts";
import { blamingGame } from "./faults.ts";
import { playableTree } from "./own-leaves.ts";
import { type Recording, replayed } from "./recording.ts";
import type { Row } from "./row.ts";
import type { Gauge } from "./view.ts";

/** One episode to show. A bot with leaves of its own needs the recording of what they did. */
export interface ReplayRequest<Own extends Level = Level> {
  readonly bot: Bot;
  readonly level: Own;
  readonly seed: number;
  readonly recording?: Recording;
}

/** What one agent's tree did in one tick. */
export interface TreeTick {
  /** By the index of the expanded node. */
  readonly statuses: Map<number, Status | "halted">;
  blackboard: readonly (readonly [string, Value])[];
}

/** Stands for the bot, among the indexes of the other agents. */
export const THE_BOT = -1;

export interface Replay<Own extends Level = Level, Frame = unknown> extends ReplayRequest<Own> {
  /** These two have an entry for each tick, and a last one for the end. */
  readonly frames: readonly Frame[];
  readonly gauges: readonly (readonly Gauge[])[];
  /** For each tick, by the agent's index. */
  readonly treeTicks: readonly ReadonlyMap<number, TreeTick>[];
  /** Each with the first tick that shows its effect. */
  readonly events: readonly (GameEvent & { readonly tick: number })[];
  readonly row: Row;
}

/** Plays an episode and keeps every tick of it, so that a viewer can go to any. */
export function recordReplay(request: ReplayRequest): Replay {
  const { bot, level, recording, seed } = request;
  const { game } = bot;
  const replay = {
    frames: [] as unknown[],
    gauges: [] as (readonly Gauge[])[],
    treeTicks: [] as Map<number, TreeTick>[],
    events: [] as Replay["events"][number][],
  };
  const agents = new Map<number, Agent>();

  function observerOf(index: number): Observer {
    function note(node: ExpandedNode, what: Status | "halted"): void {
      const ticks = replay.treeTicks.at(-1)!;
      const own = ticks.get(index) ?? { statuses: new Map(), blackboard: [] };
      own.statuses.set(node.index, what);
      // A game may clear its fields when it moves on, so the blackboard is read as the tree's root ends.
      if (node.index === 0) own.blackboard = agents.get(index)!.blackboard.entries();
      ticks.set(index, own);
    }
    return { ticked: note, halted: (node) => note(node, "halted") };
  }

  function keepFrame(match: Match): void {
    const frame = game.view?.frame(match);
    replay.frames.push(frame);
    replay.gauges.push(
      game.view?.gauges?.(frame, level) ??
        Object.entries(match.measures()).map(([label, value]) => ({ label, text: figure(value, 2) })),
    );
  }

  return blamingGame(game, () => {
    const episode = new Episode(game, level, seed, {
      onEvent: (event) => replay.events.push({ ...event, tick: replay.frames.length }),
      createAgent(index, tree, context, options) {
        const agent = tree.createAgent(context, { ...options, observer: observerOf(index) });
        agents.set(index, agent);
        return agent;
      },
    });
    const controller = episode.controllerFor(playableTree(bot, recording && replayed(recording)), observerOf(THE_BOT));
    agents.set(THE_BOT, controller.agent);
    while (!episode.outcome) {
      replay.treeTicks.push(new Map());
      episode.step({ tick: () => [controller.tick(), keepFrame(episode.match)] });
    }
    keepFrame(episode.match);
    return { ...request, ...replay, row: episode.rowFor(bot.name, botHash(bot)) };
  });
}

/** A few lines on why an episode ended as it did. */
export function explain(replay: Replay): string[] {
  const { bot, detail, level, outcome, seconds, seed } = replay.row;
  const { game } = replay.bot;
  const own =
    outcome === "error"
      ? [`its code failed after ${seconds} s.`, detail]
      : blamingGame(game, () => game.view?.explain?.(replay));
  const [first, ...rest] = own ?? [`${outcome === "win" ? "won" : detail} after ${seconds} s.`];
  return [`${bot} on ${level}, seed ${seed}: ${first}`, ...rest];
}
