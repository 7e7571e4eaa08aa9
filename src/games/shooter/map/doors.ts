import FlatQueue from "flatqueue";
import type { Atlas } from "./atlas.ts";
import { DOORWAY, Grid, WALL } from "./grid.ts";
import type { DoorShape } from "./layout.ts";

/** Which doors are shut in one episode, and the grid that results. */
export class Doors {
  readonly atlas: Atlas;
  readonly grid: Grid;
  /** Rises whenever a door moves, so that paths and bullets know to look again. */
  version = 0;
  /** Working space that every search over these doors uses in turn. */
  readonly search: { readonly queue: FlatQueue<number>; readonly queuedCosts: Int32Array };
  /** A door may be held by its key and by the room on either side, all at once. */
  readonly #locks: Uint8Array;

  constructor(atlas: Atlas) {
    this.atlas = atlas;
    this.grid = new Grid(atlas.grid.width, atlas.grid.flags.slice(), atlas.grid.roomy);
    this.search = { queue: new FlatQueue(), queuedCosts: new Int32Array(atlas.doors.length) };
    this.#locks = new Uint8Array(atlas.doors.length);
  }

  isOpen(door: DoorShape): boolean {
    return this.#locks[door.index] === 0;
  }

  lock(door: DoorShape): void {
    if (this.#locks[door.index]!++ === 0) this.#move(door, DOORWAY | WALL);
  }

  unlock(door: DoorShape): void {
    if (--this.#locks[door.index]! === 0) this.#move(door, DOORWAY);
  }

  #move(door: DoorShape, flags: number): void {
    for (const tile of door.tiles) this.grid.flags[tile] = flags;
    this.version++;
  }
}
