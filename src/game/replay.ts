import { digest } from "../base/digest.ts";
import type { Enemy } from "../games/shooter/enemy/enemy.ts";
import { Episode } from "../games/shooter/episode.ts";
import type { Vector } from "../games/shooter/geometry.ts";
import type { Level } from "../games/shooter/level.ts";
import type { GameEvent, World } from "../games/shooter/world/world.ts";
import type { Observer } from "../tree/agent.ts";
import type { Value } from "../tree/blackboard.ts";
import type { Status } from "../tree/status.ts";
import { type Bot, botHash, treeOf } from "./bot.ts";
import { replayed, withLeavesRunBy } from "./own-leaves.ts";
import type { Recording } from "./recording.ts";
import { type Row, toRow } from "./row.ts";

/** One episode to show. A bot with leaves of its own needs the recording of what they did. */
export interface ReplayRequest {
  readonly bot: Bot;
  readonly level: Level;
  readonly seed: number;
  readonly recording?: Recording;
}

/** What one agent's tree did in one tick. */
export interface TreeTick {
  /** By the index of the expanded node. */
  readonly statuses: Map<number, Status | "halted">;
  blackboard: readonly (readonly [string, Value])[];
}

export interface EnemyView extends Vector {
  /** Its index among the level's enemies. */
  readonly post: number;
  readonly health: number;
  thought?: TreeTick;
}

/** What changes seldom, and is shared by all the frames in between. */
export interface Scenery {
  readonly shutDoors: readonly boolean[];
  readonly takenPickups: readonly boolean[];
  readonly enteredRooms: readonly boolean[];
  readonly sleepers: readonly EnemyView[];
}

/** The world at the start of a tick, and what was decided on seeing it. */
export interface Frame {
  readonly player: Vector & { readonly health: number; readonly room: number };
  readonly gun:
    | { readonly name: string; readonly magazine: number; readonly reserve: number; readonly reloading: boolean }
    | undefined;
  readonly items: number;
  readonly kills: number;
  readonly enemies: readonly EnemyView[];
  readonly bullets: readonly (Vector & { readonly vx: number; readonly vy: number; readonly own: boolean })[];
  readonly triggeredTraps: readonly number[];
  readonly scenery: Scenery;
  thought?: TreeTick;
  /** Where the target is, and the object of the movement order. */
  aim?: Vector;
  goal?: Vector;
}

export interface Replay extends ReplayRequest {
  /** One for each tick, and a last one for the end. */
  readonly frames: readonly Frame[];
  /** Each with the first frame that shows its effect. */
  readonly events: readonly (GameEvent & { readonly tick: number })[];
  readonly row: Row;
  readonly stateHash: string;
}

/** Plays an episode and keeps every tick of it, so that a viewer can go to any. */
export function recordReplay(showing: ReplayRequest): Replay {
  const { bot, level, recording, seed } = showing;
  const events: Replay["events"][number][] = [];
  let thoughts = new Map<Enemy | undefined, TreeTick>();
  function observerOf(enemy?: Enemy): Observer {
    function note(index: number, what: Status | "halted"): void {
      if (!thoughts.has(enemy)) thoughts.set(enemy, { statuses: new Map(), blackboard: [] });
      thoughts.get(enemy)!.statuses.set(index, what);
    }
    return { ticked: ({ index }, status) => note(index, status), halted: ({ index }) => note(index, "halted") };
  }

  const episode: Episode = new Episode(level, seed, {
    listener: (event) => events.push({ ...event, tick: frames.length }),
    enemyObserver: observerOf,
  });
  const { world } = episode;
  const { orders } = world.player;
  const tree = episode.controllerFor(recording ? withLeavesRunBy(bot, replayed(recording)) : treeOf(bot), observerOf());
  const { blackboard } = tree.agent;
  const camera = new Camera(world);
  const frames = [camera.frame()];
  while (!episode.outcome) {
    const frame = frames.at(-1)!;
    const living = frame.enemies.map(({ post }) => world.enemies.posts[post]!.enemy);
    thoughts = new Map();
    episode.step({
      tick() {
        tree.tick();
        // Requests are cleared when the world moves, so the blackboard is read now.
        frame.thought = { ...thoughts.get(undefined)!, blackboard: blackboard.entries() };
        [frame.aim, frame.goal] = [orders.liveTarget, orders.object].map((body) => body && { x: body.x, y: body.y });
      },
    });
    living.forEach(
      (enemy, index) =>
        (frame.enemies[index]!.thought = thoughts.has(enemy)
          ? { ...thoughts.get(enemy)!, blackboard: enemy.brain!.blackboard.entries() }
          : undefined),
    );
    if (episode.outcome !== "error") frames.push(camera.frame());
  }
  return {
    ...showing,
    frames,
    events,
    row: toRow(episode, { bot: bot.name, seed, bot_hash: botHash(bot) }),
    stateHash: digest(frames.at(-1)),
  };
}

class Camera {
  readonly #world: World;
  #scenery: Scenery | undefined;
  #sceneryVersion = "";

  constructor(world: World) {
    this.#world = world;
  }

  frame(): Frame {
    const { bullets, enemies, player, progress, traps } = this.#world;
    const { active, reloading } = player.arsenal;
    return {
      player: { x: player.x, y: player.y, health: player.health, room: player.room.index },
      gun: active && { name: active.gun.name, magazine: active.magazine, reserve: active.reserve, reloading },
      items: progress.items,
      kills: progress.kills,
      enemies: [...enemies.awake, ...enemies.dying].map((enemy) => this.#shot(enemy)),
      bullets: [bullets.ofPlayer, bullets.ofEnemies].flatMap((side) =>
        side.map(({ x, y, vx, vy }) => ({ x, y, vx, vy, own: side === bullets.ofPlayer })),
      ),
      triggeredTraps: [...traps.triggered],
      scenery: this.#currentScenery(),
    };
  }

  #shot({ health, post, x, y }: Enemy): EnemyView {
    return { post: this.#world.enemies.posts.indexOf(post), x, y, health };
  }

  #currentScenery(): Scenery {
    const { atlas, doors, enemies, pickups, player, progress } = this.#world;
    const version = [
      doors.version,
      player.room.index,
      ...Object.values(pickups.present).map((supply) => supply.version),
    ].join();
    if (version !== this.#sceneryVersion) {
      this.#sceneryVersion = version;
      this.#scenery = {
        shutDoors: atlas.doors.map((door) => !doors.isOpen(door)),
        takenPickups: pickups.all.map(({ gone }) => gone),
        enteredRooms: progress.rooms.map(({ entered }) => entered),
        sleepers: enemies.posts.filter(({ enemy }) => !enemy.brain).map(({ enemy }) => this.#shot(enemy)),
      };
    }
    return this.#scenery!;
  }
}
