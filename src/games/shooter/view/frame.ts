import { memoize } from "../../../base/memoize.ts";
import type { Replay } from "../../../game/replay.ts";
import type { Enemy } from "../enemy/enemy.ts";
import type { Vector } from "../geometry.ts";
import type { Level } from "../level.ts";
import type { World } from "../world/world.ts";

export interface EnemyView extends Vector {
  /** Its index among the level's enemies. */
  readonly post: number;
  readonly health: number;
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
  /** Where the target is, and the object of the movement order. */
  readonly aim?: Vector;
  readonly goal?: Vector;
}

export type ShooterReplay = Replay<Level, Frame>;

const cameraOf = memoize((world: World) => new Camera(world));

export function frameOf(world: World): Frame {
  return cameraOf(world).frame();
}

function placeOf(body: Vector | undefined): Vector | undefined {
  return body && { x: body.x, y: body.y };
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
      enemies: [...enemies.awake, ...enemies.dying].map((enemy) => this.#viewOf(enemy)),
      bullets: [bullets.ofPlayer, bullets.ofEnemies].flatMap((side) =>
        side.map(({ x, y, vx, vy }) => ({ x, y, vx, vy, own: side === bullets.ofPlayer })),
      ),
      triggeredTraps: [...traps.triggered],
      scenery: this.#currentScenery(),
      aim: placeOf(player.orders.liveTarget),
      goal: placeOf(player.orders.object),
    };
  }

  #viewOf({ health, post, x, y }: Enemy): EnemyView {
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
        sleepers: enemies.posts.filter(({ enemy }) => !enemy.brain).map(({ enemy }) => this.#viewOf(enemy)),
      };
    }
    return this.#scenery!;
  }
}
