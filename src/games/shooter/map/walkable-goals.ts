import type { Doors } from "./doors.ts";
import { LOOKOUT_COST } from "./field.ts";
import { Finder, type Goal } from "./finder.ts";

/** Goals that count only if the player can walk right up to them. */
export class WalkableGoals<Target extends Goal> extends Finder<Target> {
  readonly #doors: Doors;
  #anyReachable = false;
  #checkedVersion = -1;

  constructor(doors: Doors) {
    super(doors);
    this.#doors = doors;
  }

  nearest(playerTile: number): Target | undefined {
    const { goal, cost } = this.from(playerTile);
    return cost < LOOKOUT_COST ? goal : undefined;
  }

  /** Walking cannot change what can be walked to, so the answer stands until a goal or a door changes. */
  anyReachable(playerTile: number): boolean {
    if (this.#checkedVersion !== this.version + this.#doors.version) {
      this.#anyReachable = this.nearest(playerTile) !== undefined;
      this.#checkedVersion = this.version + this.#doors.version;
    }
    return this.#anyReachable;
  }
}
