import type { Objective, RoomPlan } from "../level.ts";
import type { Doors } from "../map/doors.ts";
import type { RoomShape } from "../map/layout.ts";

/** One room's progress in one episode. */
export class Room {
  readonly shape: RoomShape;
  readonly name: string;
  readonly objective: Objective | undefined;
  entered = false;
  cleared = false;
  /** How many guns, keys or enemies the objective still needs. */
  remaining = 0;
  locked = false;

  constructor(shape: RoomShape, { name, objective }: RoomPlan) {
    this.shape = shape;
    this.name = name;
    this.objective = objective;
  }

  setLocked(locked: boolean, doors: Doors): void {
    if (locked === this.locked) return;
    this.locked = locked;
    for (const door of this.shape.doors) {
      if (locked) doors.lock(door);
      else doors.unlock(door);
    }
  }
}

/** What the objective of its room needs of an enemy or a pickup. */
export function serves(objective: Objective | undefined, thing: { readonly boss: boolean } | string): boolean {
  if (typeof thing === "string") return objective === thing;
  return objective === "enemies" || (objective === "boss" && thing.boss);
}
