import type { BotError } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { mapValues } from "../base/map-values.ts";
import { figure, listed } from "../base/wording.ts";
import type { Agent, Observer } from "../tree/agent.ts";
import type { Value } from "../tree/blackboard.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import type { Status } from "../tree/status.ts";
import type { Tree } from "../tree/tree.ts";
import { type Bot, botHash } from "./bot.ts";
import type { GameEvent, Level, Match } from "./contract.ts";
import { Episode, PLAYER_ID, type Spawn } from "./episode.ts";
import { blamingGame } from "./faults.ts";
import type { Lineup } from "./lineup.ts";
import { measuredBot, type Request } from "./play.ts";
import { type Recording, replayed } from "./recording.ts";
import { isNpcSeat, seatsOf } from "./role.ts";
import type { Row } from "./row.ts";
import type { Gauge } from "./view.ts";

/** One episode to show, from its first measured seat. Bots with leaves of their own need the recording of what those did. */
export interface ReplayRequest extends Request {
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

export interface ReplayAgent {
  readonly seat: string;
  readonly name: string;
  readonly tree: Tree;
}

/** What could be seen of an episode. */
export interface Footage<Own extends Level = Level, Frame = unknown> {
  readonly level: Own;
  readonly seed: number;
  /** These two have an entry for each tick, and a last one for the end. */
  readonly frames: readonly Frame[];
  readonly gauges: readonly (readonly Gauge[])[];
  /** Each with the first tick that shows its effect. */
  readonly events: readonly (GameEvent & { readonly tick: number })[];
}

export interface Replay<Own extends Level = Level, Frame = unknown> extends Footage<Own, Frame> {
  /** The seat that it is about, with its tree, its measures in each frame, and its row. */
  readonly seat: string;
  readonly bot: Bot;
  readonly measures: readonly ReturnType<Match["measures"]>[];
  readonly row: Row;
  readonly lineup: Lineup;
  /** By seat, for the whole line-up. */
  readonly rows: Readonly<Record<string, Row>>;
  /** By id. */
  readonly agents: ReadonlyMap<number, ReplayAgent>;
  /** For each tick, by the agent's id. */
  readonly treeTicks: readonly ReadonlyMap<number, TreeTick>[];
}

/** Keeps each frame of an episode, and its events. */
export class Camera {
  readonly frames: unknown[] = [];
  readonly gauges: (readonly Gauge[])[] = [];
  readonly events: Footage["events"][number][] = [];

  readonly onEvent = (event: GameEvent): void => void this.events.push({ ...event, tick: this.frames.length });

  /** Without gauges of its own, a game shows the seat's measures. */
  keep({ game: { view }, level, match }: Episode, seat: string, more: readonly Gauge[] = []): void {
    const frame = view?.frame(match);
    const gauges =
      view?.gauges?.(frame, level) ??
      Object.entries(match.measures(seat)).map(([label, value]) => ({ label, text: figure(value, 2) }));
    this.frames.push(frame);
    this.gauges.push([...gauges, ...more]);
  }

  footageOf({ level }: Episode, seed: number): Footage {
    return { level, seed, frames: this.frames, gauges: this.gauges, events: this.events };
  }
}

/** Plays an episode and keeps every tick of it, so that a viewer can go to any. */
export function recordReplay(request: ReplayRequest): Replay {
  const { level, lineup, recording, seed } = request;
  const [bot, seat] = [measuredBot(request), request.measured[0]!];
  const { game } = bot;
  const camera = new Camera();
  const measures: Replay["measures"][number][] = [];
  const treeTicks: Map<number, TreeTick>[] = [];
  const spawned = new Map<number, { spawn: Spawn; agent: Agent }>();
  // A leaf may stand in several places, so its error waits for the observer, which knows the node.
  let pending: BotError | undefined;

  function observerOf({ id }: Spawn): Observer {
    function note(node: ExpandedNode, what: Status | "halted"): void {
      const [ticks, fault] = [treeTicks.at(-1)!, pending];
      const own: TreeTick = ticks.get(id) ?? { statuses: new Map(), halted: [], blackboard: [] };
      if (fault) own.statuses.set(node.index, "error");
      else if (what === "halted") own.halted.push(node.index);
      else own.statuses.set(node.index, what);
      // A game may clear its fields when it moves on, so the blackboard is read as the tree's root ends.
      if (node.index === 0 || fault) own.blackboard = spawned.get(id)!.agent.blackboard.entries();
      ticks.set(id, own);
      pending = undefined;
      if (fault) throw fault;
    }
    return { ticked: note, halted: (node) => note(node, "halted") };
  }

  return blamingGame(game, () => {
    const episode = new Episode(game, level, seed, {
      lineup,
      observerOf,
      onEvent: camera.onEvent,
      onAgent: (spawn, agent) => spawned.set(spawn.id, { spawn, agent }),
      ownLeavesOf: recording && replayed(recording, (error) => (pending = error)),
    });
    function keepFrame(): void {
      camera.keep(episode, seat);
      measures.push({ ...episode.match.measures(seat) });
    }
    while (!episode.hasEnded) {
      treeTicks.push(new Map());
      episode.step({ tick: () => [episode.player?.tick(), keepFrame()] });
    }
    keepFrame();
    const rows = mapValues(lineup, (own, place) => episode.rowOf(place, own.name, botHash(own)));
    const agents = agentsOf(episode, seed, lineup, [...spawned.values()]);
    return {
      ...camera.footageOf(episode, seed),
      seat,
      bot,
      measures,
      row: rows[seat]!,
      lineup,
      rows,
      agents,
      treeTicks,
    };
  });
}

/** Those that were spawned, and those that the view says could have been. */
function agentsOf(
  { game, level }: Episode,
  seed: number,
  lineup: Lineup,
  spawned: readonly { spawn: Spawn; agent: Agent }[],
): Map<number, ReplayAgent> {
  const agents = new Map<number, ReplayAgent>(game.view?.others?.(level, seed).entries());
  for (const [seat, own] of groupBy(spawned, ({ spawn }) => spawn.seat))
    for (const [index, { agent, spawn }] of own.entries()) {
      const name = spawn.id === PLAYER_ID ? lineup[seat]!.name : (spawn.name ?? `${seat} ${index + 1}`);
      if (!agents.has(spawn.id)) agents.set(spawn.id, { seat, name, tree: agent.tree as Tree });
    }
  return new Map([...agents].toSorted(([a], [b]) => a - b));
}

/** The ids of the agents in the seat that a replay is about. */
export function ownAgentsIn({ agents, seat }: Replay): number[] {
  return [...agents].flatMap(([id, agent]) => (agent.seat === seat ? id : []));
}

/** A few lines on why an episode ended as it did. A view explains only the game's own seats, so a level's is told through its opponent. */
export function explain(replay: Replay): string[] {
  const { bot, lineup, row, rows, seat } = replay;
  if (!isNpcSeat(bot.game, seat)) return explainSeat(replay, row.level);
  const [other] = Object.keys(seatsOf(bot.game)) as [string];
  const [first, ...rest] = explainSeat(
    { ...replay, seat: other, bot: lineup[other]!, row: rows[other]! },
    replay.level.name,
  );
  const measures = Object.keys(bot.role.measures).map((name) => `${name} ${figure(row[name]!, 1)}`);
  const result = row.win ? "won" : row.outcome === "timeout" ? "ran out of time, which is no win" : "lost";
  return [
    `${bot.name} ${result}${measures.length > 0 ? `, with ${listed(measures)}` : ""}.`,
    `Its opponent, ${first}`,
    // Why an opponent stalled is no lesson for this tree's writer.
    ...(row.outcome === "timeout" ? [] : rest),
  ];
}

function explainSeat(replay: Replay, levelName: string): string[] {
  const { bot, detail, outcome, seat, seconds, seed } = replay.row;
  const { game } = replay.bot;
  const own =
    outcome === "error"
      ? [`its code failed after ${seconds} s.`, detail]
      : blamingGame(game, () => game.view?.explain?.(replay));
  const [first, ...rest] = own ?? [`${outcome === "win" ? "won" : detail} after ${seconds} s.`];
  return [`${bot}${seat ? ` as ${seat}` : ""} on ${levelName}, seed ${seed}: ${first}`, ...rest];
}
