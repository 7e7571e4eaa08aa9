import type { Doors } from "./doors.ts";
import { UNREACHABLE } from "./field.ts";
import type { DoorShape, RoomShape } from "./layout.ts";
import { NOWHERE } from "./regions.ts";

export interface Goal {
  readonly room: RoomShape;
  readonly tile: number;
}

interface Found<Target> {
  goal: Target | undefined;
  cost: number;
}

export interface Route<Target> extends Found<Target> {
  /** The tile to walk to next. */
  next: number;
}

const NO_GOALS: readonly never[] = [];

/**
 * Finds the nearest of a set of goals by path: by distance fields within a room, and by a search
 * over doors between rooms. Answers are kept until the asker changes tile, or a goal or door changes.
 */
export class Finder<Target extends Goal> {
  /** Rises whenever the goals change. */
  version = 0;
  readonly #doors: Doors;
  readonly #goalsByRoom: (Target[] | undefined)[] = [];
  #goalCount = 0;
  readonly #route: Route<Target> = { goal: undefined, cost: UNREACHABLE, next: NOWHERE };
  #routeStart = NOWHERE;
  /** By door, the nearest goal from it, if that has been asked about. */
  readonly #beyond: ((Found<Target> & { readonly version: number }) | undefined)[];
  #doorsVersion = 0;

  constructor(doors: Doors) {
    this.#doors = doors;
    this.#beyond = doors.atlas.doors.map(() => undefined);
  }

  add(goal: Target): void {
    (this.#goalsByRoom[goal.room.index] ??= []).push(goal);
    this.#goalCount++;
    this.forget();
  }

  remove(goal: Target): void {
    const goals = this.#goalsByRoom[goal.room.index]!;
    goals.splice(goals.indexOf(goal), 1);
    this.#goalCount--;
    this.forget();
  }

  /** Call it when a goal has moved within its room. */
  forget(): void {
    this.version++;
    this.#routeStart = NOWHERE;
  }

  goalsIn(room: RoomShape): readonly Target[] {
    return this.#goalsByRoom[room.index] ?? NO_GOALS;
  }

  /** The answer is overwritten by the next call. */
  from(tile: number): Readonly<Route<Target>> {
    if (this.#doorsVersion !== this.#doors.version) {
      this.#doorsVersion = this.#doors.version;
      this.forget();
    }
    if (tile !== this.#routeStart) this.#plan(tile);
    return this.#route;
  }

  #plan(tile: number): void {
    const { atlas } = this.#doors;
    this.#routeStart = tile;
    this.#route.goal = undefined;
    this.#route.cost = UNREACHABLE;
    if (this.#goalCount === 0) return;
    const doorway = atlas.doorAt[tile]!;
    if (doorway === NOWHERE) this.#planThrough(atlas.rooms[atlas.roomAt[tile]!]!, tile);
    else for (const room of atlas.doors[doorway]!.rooms) this.#planThrough(room, tile);
  }

  #planThrough(room: RoomShape, tile: number): void {
    const { atlas } = this.#doors;
    const route = this.#route;
    const slot = atlas.slot(room, tile);
    for (const goal of this.goalsIn(room)) {
      const field = atlas.field(room, goal.tile);
      if (improve(route, goal, field.costAt(slot, route.cost))) route.next = field.nextAt(slot);
    }
    for (const { door, field } of atlas.exits(room)) {
      if (!this.#doors.isOpen(door) || door.index === atlas.doorAt[tile]) continue;
      const cost = field.costAt(slot, route.cost);
      if (cost >= route.cost) continue;
      const onward =
        this.#beyond[door.index]?.version === this.version ? this.#beyond[door.index]! : this.#searchFrom(door);
      if (improve(route, onward.goal, cost + onward.cost)) route.next = field.nextAt(slot);
    }
  }

  /** Dijkstra's search, which stops as soon as no door left can lead to a nearer goal. */
  #searchFrom(start: DoorShape): Found<Target> {
    const { atlas } = this.#doors;
    const found = { goal: undefined as Target | undefined, cost: UNREACHABLE, version: this.version };
    const { queue, queuedCosts } = this.#doors.search;
    queuedCosts.fill(UNREACHABLE)[start.index] = 0;
    queue.clear();
    queue.push(start.index, 0);
    while (queue.length > 0 && queue.peekValue()! < found.cost) {
      const cost = queue.peekValue()!;
      const door = atlas.doors[queue.pop()!]!;
      if (cost > queuedCosts[door.index]!) continue;
      for (const room of door.rooms) {
        const exits = atlas.exits(room);
        const { slot } = exits[room.doors.indexOf(door)]!;
        for (const goal of this.goalsIn(room))
          improve(found, goal, cost + atlas.field(room, goal.tile).costAt(slot, found.cost - cost));
        for (const { door: next, field } of exits) {
          if (!this.#doors.isOpen(next)) continue;
          const best = Math.min(found.cost, queuedCosts[next.index]!);
          const onward = cost + field.costAt(slot, best - cost);
          if (onward >= best) continue;
          queuedCosts[next.index] = onward;
          queue.push(next.index, onward);
        }
      }
    }
    return (this.#beyond[start.index] = found);
  }
}

function improve<Target>(best: Found<Target>, goal: Target | undefined, cost: number): boolean {
  if (cost >= best.cost) return false;
  best.goal = goal;
  best.cost = cost;
  return true;
}
