import { memoize } from "../../../base/memoize.ts";
import { PLAYER_ID } from "../../../game/episode.ts";
import type { Replay } from "../../../game/replay.ts";
import { dealLevel } from "../deal.ts";
import type { Acts } from "../enemy/acts.ts";
import type { Enemy } from "../enemy/enemy.ts";
import type { Vector } from "../geometry.ts";
import type { Level } from "../level.ts";
import { PLACE_NAME } from "../player/places.ts";
import { levelTotals } from "../reward.ts";
import { centreOf } from "../world/marker.ts";
import type { World } from "../world/world.ts";

export interface EnemyView extends Vector {
  /** Its index among the level's enemies. */
  readonly post: number;
  readonly health: number;
  readonly signalling: boolean;
  readonly shielded: boolean;
  /** Out of the player's limited sight. */
  readonly hidden: boolean;
  /** Of the tick before. */
  readonly acts: Readonly<Acts> | undefined;
}

/** What changes seldom, and is shared by all the frames in between. */
export interface Scenery {
  readonly shutDoors: readonly boolean[];
  readonly takenPickups: readonly boolean[];
  readonly enteredRooms: readonly boolean[];
  readonly sleepers: readonly EnemyView[];
  /** Under limited sight, the tick in which each tile is first seen. All frames share it, so it covers the whole episode. */
  readonly seenAt: Int32Array | undefined;
}

/** The world at the start of a tick, and what was decided on seeing it. */
export interface Frame {
  readonly player: Vector & { readonly health: number; readonly room: number };
  readonly gun:
    | { readonly name: string; readonly magazine: number; readonly reserve: number; readonly reloading: boolean }
    | undefined;
  readonly items: number;
  readonly itemsTotal: number;
  readonly kills: number;
  readonly bluntedHits: number;
  readonly bossesLeft: number;
  /** How many guns, keys or enemies the objective of the player's room still needs. */
  readonly objectiveLeft: number;
  readonly lastProgressTick: number;
  readonly enemies: readonly EnemyView[];
  readonly bullets: readonly (Vector & { readonly vx: number; readonly vy: number; readonly own: boolean })[];
  readonly triggeredTraps: readonly number[];
  readonly scenery: Scenery;
  /** Where the target is, and the object of the movement order. */
  readonly aim?: Vector;
  readonly goal?: Vector;
}

export type ShooterReplay = Replay<Level, Frame>;

/** The level with what the seed chose, to which the indexes in frames refer. */
export const dealtLevelOf = memoize(({ level, seed }: ShooterReplay) => dealLevel(level, seed));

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
    const { bullets, enemies, level, player, progress, traps } = this.#world;
    const { active, reloading } = player.arsenal;
    return {
      player: { x: player.x, y: player.y, health: player.health, room: player.room.index },
      gun: active && { name: active.gun.name, magazine: active.magazine, reserve: active.reserve, reloading },
      items: progress.items,
      itemsTotal: levelTotals(level).items,
      kills: progress.kills,
      bluntedHits: player.bluntedHits,
      bossesLeft: progress.bossesLeft,
      objectiveLeft: progress.rooms[player.room.index]!.remaining,
      lastProgressTick: progress.lastTick,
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

  #viewOf({ acts, health, hidden, post, shielded, signalling, x, y }: Enemy): EnemyView {
    const index = this.#world.enemies.posts.indexOf(post);
    return { post: index, x, y, health, signalling, shielded, hidden, acts };
  }

  #currentScenery(): Scenery {
    const { atlas, doors, enemies, pickups, player, progress, sight } = this.#world;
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
        sleepers: enemies.posts
          .filter(({ enemy, isSummoned }) => !enemy.brain && !isSummoned)
          .map(({ enemy }) => this.#viewOf(enemy)),
        seenAt: sight?.seenAt,
      };
    }
    return this.#scenery!;
  }
}

/** The places on the player's blackboard in this tick, each at the middle of its tile. */
export function rememberedPlaces({ treeTicks }: ShooterReplay, tick: number): (Vector & { readonly key: string })[] {
  return (treeTicks[tick]?.get(PLAYER_ID)?.blackboard ?? []).flatMap(([key, value]) => {
    const [, x, y] = PLACE_NAME.exec(String(value)) ?? [];
    return x ? { key, ...centreOf({ x: Number(x), y: Number(y) }) } : [];
  });
}
