import { DistanceField } from "./field.ts";
import { type DoorShape, Layout, type RoomShape } from "./layout.ts";

/** About 64 MB a thread. Past it everything is dropped, and computed again as needed. */
const MAX_CACHED_CELLS = 8_000_000;
/** A layout's tile takes the memory of about this many of a field's cells. */
const CELLS_PER_TILE = 4;

interface Exit {
  readonly door: DoorShape;
  /** Of the door's middle, in the room's fields. */
  readonly slot: number;
  readonly field: DistanceField;
}

/** A terrain that has been played only once has none. It may never come again, and the garbage collector pays for all that is kept. */
const atlases = new Map<string, Atlas | undefined>();
let cachedCells = 0;

/** A layout with its distance fields. Both depend on the terrain alone, so sharing them changes no result. */
export class Atlas extends Layout {
  #fields: (DistanceField | undefined)[][] = [];
  #exits: (Exit[] | undefined)[] = [];

  static of(terrain: string): Atlas {
    let atlas = atlases.get(terrain);
    if (!atlas) {
      atlas = new Atlas(terrain);
      atlas.#makeRoom(terrain.length * CELLS_PER_TILE);
      atlases.set(terrain, atlases.has(terrain) ? atlas : undefined);
    }
    return atlas;
  }

  field(room: RoomShape, goal: number): DistanceField {
    const slot = this.slot(room, goal);
    return this.#fields[room.index]?.[slot] ?? this.#addField(room, goal, slot);
  }

  /** The way to each of a room's doors. */
  exits(room: RoomShape): readonly Exit[] {
    return (this.#exits[room.index] ??= room.doors.map((door) => ({
      door,
      slot: this.slot(room, door.middle),
      field: this.field(room, door.middle),
    })));
  }

  #addField(room: RoomShape, goal: number, slot: number): DistanceField {
    const field = new DistanceField(this, room, goal);
    this.#makeRoom(field.size);
    const fields = (this.#fields[room.index] ??= Array<DistanceField | undefined>(field.size).fill(undefined));
    return (fields[slot] = field);
  }

  #makeRoom(cells: number): void {
    cachedCells += cells;
    if (cachedCells <= MAX_CACHED_CELLS) return;
    atlases.clear();
    this.#fields = [];
    this.#exits = [];
    cachedCells = cells;
  }
}
