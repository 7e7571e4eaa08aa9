import type { Random } from "../../../base/random.ts";
import type { Spot } from "../level.ts";

export const COLUMNS = 4;
export const ROWS = 3;

export type RoomRole = "start" | "fight" | "key" | "treasure" | "boss";

/** A room, in one cell of a coarse grid. */
export interface Chamber extends Spot {
  readonly role: RoomRole;
  readonly parent?: Chamber;
  /** Whether the way in from its parent needs the key. */
  readonly locked?: boolean;
}

/** A winding main path from the start to the boss, with side rooms. Parents come before their children. */
export function planChambers(random: Random): Chamber[] {
  const chambers: Chamber[] = [{ x: random.between(0, COLUMNS - 1), y: random.between(0, ROWS - 1), role: "start" }];
  const freeBeside = ({ x, y }: Spot): Spot[] =>
    [
      { x: x - 1, y },
      { x: x + 1, y },
      { x, y: y - 1 },
      { x, y: y + 1 },
    ].filter(
      (cell) =>
        cell.x >= 0 &&
        cell.x < COLUMNS &&
        cell.y >= 0 &&
        cell.y < ROWS &&
        !chambers.some((taken) => taken.x === cell.x && taken.y === cell.y),
    );
  function branch(parents: readonly Chamber[], role: RoomRole): boolean {
    const choices = parents.flatMap((parent) => freeBeside(parent).map((cell) => ({ ...cell, role, parent })));
    return choices.length > 0 && chambers.push(random.pick(choices)) > 0;
  }

  const length = random.between(4, 6);
  while (chambers.length < length && branch(chambers.slice(-1), "fight"));
  const path = chambers.slice();
  // The key lies off the path before the door that it opens. Where there is no cell for it, there is no such door.
  const doorIndex = random.between(2, path.length - 1);
  const hasKey = branch(path.slice(0, doorIndex), "key");
  for (let count = random.between(1, 2); count > 0; count--) branch(path.slice(0, -1), "treasure");
  return chambers.map((chamber, index) => ({
    ...chamber,
    role: index === path.length - 1 ? "boss" : chamber.role,
    locked: hasKey && index === doorIndex,
  }));
}
