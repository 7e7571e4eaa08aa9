import type { EnemyKind, PickupKind } from "../level.ts";
import { DOORWAY } from "../map/grid.ts";
import type { RoomShape } from "../map/layout.ts";
import { NOWHERE } from "../map/regions.ts";
import type { Pickup } from "./pickups.ts";
import { Room, serves } from "./room.ts";
import type { World } from "./world.ts";

/** How far the player has come: rooms, objectives, keys and the score, and the doors that follow from them. */
export class Progress {
  readonly rooms: readonly Room[];
  readonly keys = new Set<string>();
  items = 0;
  kills = 0;
  /** Indexes, in the order in which they were cleared. */
  readonly clearedRooms: number[] = [];
  bossesLeft = 0;
  /** When the player last did anything that cannot be done for ever. */
  lastTick = 0;
  readonly #world: World;

  constructor(world: World) {
    const { atlas, doors, level } = world;
    this.#world = world;
    this.rooms = atlas.rooms.map((shape) => new Room(shape, level.rooms[shape.index]!));
    for (const door of atlas.doors) if (level.doors[door.index]!.key !== undefined) doors.lock(door);
  }

  /** Declares a thing that the level starts with. */
  require(shape: RoomShape, thing: EnemyKind | PickupKind): void {
    const room = this.rooms[shape.index]!;
    if (serves(room.objective, thing)) room.remaining++;
    if (typeof thing !== "string" && thing.boss) this.bossesLeft++;
  }

  /** Enters, leaves and locks rooms as the player moves. */
  followPlayer(): void {
    const { atlas, doors, enemies, grid, player } = this.#world;
    const index = atlas.roomAt[player.tile]!;
    if (index === NOWHERE) return;
    const room = this.rooms[index]!;
    if (room.shape !== player.room) {
      this.leave(player.room);
      player.room = room.shape;
    }
    if (!room.entered) {
      room.entered = true;
      this.note();
      enemies.wake(room.shape);
    }
    if (room.remaining > 0 && !room.locked && grid.fits(player.x, player.y, player.radius, DOORWAY)) {
      room.setLocked(true, doors);
    }
  }

  leave(shape: RoomShape): void {
    const room = this.rooms[shape.index]!;
    if (!room.objective) this.#clear(room);
  }

  take({ plan, room }: Pickup): void {
    if (plan.kind === "item") this.items++;
    if (plan.kind === "key") this.#holdKey(plan.key);
    this.#world.listener?.({ type: "pickup", what: plan.kind === "gun" ? plan.gun.name : plan.kind });
    this.#advance(room, plan.kind);
  }

  defeat(shape: RoomShape, kind: EnemyKind): void {
    this.kills++;
    if (kind.boss) this.bossesLeft--;
    this.#world.listener?.({ type: "kill", what: kind.name });
    this.#advance(shape, kind);
  }

  note(): void {
    this.lastTick = this.#world.tick;
  }

  #holdKey(key: string): void {
    const { atlas, doors, level } = this.#world;
    if (this.keys.has(key)) return;
    this.keys.add(key);
    for (const door of atlas.doors) if (level.doors[door.index]!.key === key) doors.unlock(door);
  }

  #advance(shape: RoomShape, thing: EnemyKind | PickupKind): void {
    const room = this.rooms[shape.index]!;
    this.note();
    if (!serves(room.objective, thing) || --room.remaining > 0) return;
    room.setLocked(false, this.#world.doors);
    this.#clear(room);
  }

  #clear(room: Room): void {
    if (room.cleared) return;
    room.cleared = true;
    this.clearedRooms.push(room.shape.index);
    this.#world.listener?.({ type: "room", what: room.name });
  }
}
