import type { BotError } from "../base/errors.ts";
import { figure, listed } from "../base/wording.ts";
import type { Agent, Observer } from "../tree/agent.ts";
import type { Value } from "../tree/blackboard.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Status } from "../tree/status.ts";
import { type Bot, botHash, expandBot } from "./bot.ts";
import type { Game, GameEvent, Level, Match } from "./contract.ts";
import { enemysRow, playersPartOf } from "./enemy-side.ts";
import { Episode } from "./episode.ts";
import { blamingGame } from "./faults.ts";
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
  /** By the index of the expanded node, in the order in which they ended. "error" marks a leaf whose code failed. */
  readonly statuses: Map<number, Status | "error">;
  /** The indexes of the nodes that were halted, whether or not they were ticked first. */
  readonly halted: number[];
  blackboard: readonly (readonly [string, Value])[];
}

/** Stands for the bot, among the indexes of the other agents. */
export const THE_BOT = -1;

export interface Replay<Own extends Level = Level, Frame = unknown> extends ReplayRequest<Own> {
  /** These three have an entry for each tick, and a last one for the end. */
  readonly frames: readonly Frame[];
  readonly gauges: readonly (readonly Gauge[])[];
  readonly measures: readonly ReturnType<Match["measures"]>[];
  /** For each tick, by the agent's index. */
  readonly treeTicks: readonly ReadonlyMap<number, TreeTick>[];
  /** Each with the first tick that shows its effect. */
  readonly events: readonly (GameEvent & { readonly tick: number })[];
  readonly row: Row;
  /** If an enemy was asked for: its tree, its own row, and the indexes of its agents. All else is as its opponent saw it. */
  readonly enemy?: { readonly bot: Bot; readonly row: Row; readonly agents: readonly number[] };
}

/** What could be seen of an episode. Unlike a replay, it holds no tree. */
export interface Film extends Pick<Replay, "level" | "seed" | "frames" | "gauges" | "events"> {
  readonly title: string;
  readonly ending: string;
  readonly isWin: boolean;
}

/** Plays an episode and keeps every tick of it, so that a viewer can go to any. */
export function recordReplay(request: ReplayRequest): Replay {
  const { recording, seed } = request;
  const { bot, level } = playersPartOf(request);
  const { game } = bot;
  const replay = {
    frames: [] as unknown[],
    gauges: [] as (readonly Gauge[])[],
    measures: [] as Replay["measures"][number][],
    treeTicks: [] as Map<number, TreeTick>[],
    events: [] as Replay["events"][number][],
  };
  const agents = new Map<number, Agent>();
  // A leaf may stand in several places, so its error waits for the observer, which knows the node.
  let fault: BotError | undefined;
  const ownLeaves = recording && replayed(recording, (error) => (fault = error));

  function observerOf(index: number): Observer {
    function note(node: ExpandedNode, what: Status | "halted"): void {
      const ticks = replay.treeTicks.at(-1)!;
      const own: TreeTick = ticks.get(index) ?? { statuses: new Map(), halted: [], blackboard: [] };
      if (fault) own.statuses.set(node.index, "error");
      else if (what === "halted") own.halted.push(node.index);
      else own.statuses.set(node.index, what);
      // A game may clear its fields when it moves on, so the blackboard is read as the tree's root ends.
      if (node.index === 0 || fault) own.blackboard = agents.get(index)!.blackboard.entries();
      ticks.set(index, own);
      if (fault) throw fault;
    }
    return { ticked: note, halted: (node) => note(node, "halted") };
  }

  function keepFrame(match: Match): void {
    const frame = game.view?.frame(match);
    replay.frames.push(frame);
    replay.gauges.push(gaugesOf(game, match, frame, level));
    replay.measures.push({ ...match.measures() });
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
    const controller = episode.controllerOf(bot, ownLeaves, observerOf(THE_BOT));
    agents.set(THE_BOT, controller.agent);
    while (!episode.outcome) {
      replay.treeTicks.push(new Map());
      episode.step({
        tick() {
          controller.tick();
          keepFrame(episode.match);
        },
      });
    }
    keepFrame(episode.match);
    const row = episode.rowFor(bot.name, botHash(bot));
    if (bot === request.bot) return { ...request, ...replay, row };
    const own = (game.view?.others?.(level, seed) ?? []).flatMap(({ tree }, index) =>
      tree.root === expandBot(request.bot) ? index : [],
    );
    return {
      ...request,
      ...replay,
      bot,
      level,
      row,
      enemy: { bot: request.bot, row: enemysRow(request, episode), agents: own },
    };
  });
}

export function gaugesOf({ view }: Game, match: Match, frame: unknown, level: Level): readonly Gauge[] {
  return (
    view?.gauges?.(frame, level) ??
    Object.entries(match.measures()).map(([label, value]) => ({ label, text: figure(value, 2) }))
  );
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
  return [
    ...(replay.enemy ? [describeEnemy(replay.enemy)] : []),
    `${replay.enemy ? "Its opponent, " : ""}${bot} on ${level}, seed ${seed}: ${first}`,
    // Why an opponent stalled is no lesson for the enemy's writer.
    ...(replay.enemy && outcome === "timeout" ? [] : rest),
  ];
}

function describeEnemy({ bot, row }: NonNullable<Replay["enemy"]>): string {
  const measures = Object.keys(bot.game.measures).map((name) => `${name} ${figure(row[name]!, 1)}`);
  return `${bot.name} ${row.win ? "won" : row.outcome === "timeout" ? "ran out of time, which is no win" : "lost"}${measures.length > 0 ? `, with ${listed(measures)}` : ""}.`;
}
