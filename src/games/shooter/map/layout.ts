import { DOORWAY, Grid, HOLE, WALL } from "./grid.ts";
import { findRegions, neighbours, NOWHERE } from "./regions.ts";

export interface RoomShape {
  readonly index: number;
  /** Its floor and holes. */
  readonly tiles: readonly number[];
  readonly doors: DoorShape[];
  /** Where its doors' tiles come in a distance field: after its own. */
  readonly doorSlots: Map<number, number>;
}

export interface DoorShape {
  readonly index: number;
  readonly tiles: readonly number[];
  /** Paths between rooms are measured through this tile. */
  readonly middle: number;
  readonly rooms: readonly RoomShape[];
}

type Masks = [Uint8Array, Uint8Array, Uint8Array, Uint8Array];

function flagsOf(symbol: string): number {
  return symbol === "." ? 0 : symbol === "~" ? HOLE : symbol === "+" ? DOORWAY : WALL;
}

/** The rooms and doors that a terrain divides into. It never changes, so episodes share it. */
export class Layout {
  /** With every door open. */
  readonly grid: Grid;
  readonly rooms: readonly RoomShape[];
  readonly doors: readonly DoorShape[];
  readonly roomAt: Int32Array;
  readonly doorAt: Int32Array;
  /** An island is floor that can be walked without a door; holes may cut a room into several. */
  readonly islandAt: Int32Array;
  readonly slotAt: Int32Array;
  /** From a tile to its neighbours: the four beside it, and then the diagonal ones. */
  readonly steps: readonly number[];

  constructor(terrain: string) {
    const [width, symbols] = [terrain.indexOf("\n"), terrain.replaceAll("\n", "")];
    const [flags, inRoom, inDoor, onFloor] = [0, 1, 2, 3].map(() => new Uint8Array(symbols.length)) as Masks;
    for (let tile = 0; tile < symbols.length; tile++) {
      const own = (flags[tile] = flagsOf(symbols[tile]!));
      if (own === WALL) continue;
      (own === DOORWAY ? inDoor : inRoom)[tile] = 1;
      onFloor[tile] = Number(own === 0);
    }
    const [rooms, doors] = [findRegions(width, inRoom), findRegions(width, inDoor)];
    this.grid = new Grid(width, flags);
    this.steps = [-width, -1, 1, width, -1 - width, width - 1, 1 - width, 1 + width];
    this.roomAt = rooms.at;
    this.doorAt = doors.at;
    this.islandAt = findRegions(width, onFloor).at;
    this.slotAt = new Int32Array(flags.length);
    this.rooms = rooms.tiles.map((tiles, index) => {
      tiles.forEach((tile, slot) => (this.slotAt[tile] = slot));
      return { index, tiles, doors: [], doorSlots: new Map() };
    });
    this.doors = doors.tiles.map((tiles, index) => this.#joinRooms(tiles, index));
  }

  /** Where a tile of the room, or of one of its doors, comes in the room's distance fields. */
  slot(room: RoomShape, tile: number): number {
    return this.roomAt[tile] === NOWHERE ? room.doorSlots.get(tile)! : this.slotAt[tile]!;
  }

  /** Whether the tile belongs to the room or to one of its doors. */
  covers(room: RoomShape, tile: number): boolean {
    const at = this.roomAt[tile];
    return at === NOWHERE ? room.doorSlots.has(tile) : at === room.index;
  }

  #joinRooms(tiles: number[], index: number): DoorShape {
    const beside = tiles.flatMap((tile) => neighbours(tile, this.grid.width)).map((tile) => this.roomAt[tile]!);
    const rooms = [...new Set(beside)].flatMap((room) => this.rooms[room] ?? []);
    const door = { index, tiles, middle: tiles[tiles.length >> 1]!, rooms };
    for (const room of rooms) {
      room.doors.push(door);
      for (const tile of tiles) room.doorSlots.set(tile, room.tiles.length + room.doorSlots.size);
    }
    return door;
  }
}
