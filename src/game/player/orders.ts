import type { Value } from "../../tree/blackboard.ts";
import type { Enemy } from "../enemy/enemy.ts";
import type { Body, Place } from "../world/body.ts";

export type Movement = "stop" | "reach" | "avoid" | "evade";

/** The host's side of the player's blackboard: all that a controller can ask of the player. */
export class Orders {
  /** The movement and the target persist. */
  movement: Movement = "stop";
  object: Body | undefined;
  target: Enemy | undefined;
  /** Requests last one tick. */
  fire = false;
  reload = false;
  switchBy = 0;

  /** Like `give`, it changes nothing and returns false when there is no object. */
  reach(place: Place | undefined): boolean {
    return this.give("reach", place);
  }

  give(movement: Movement, object: Body | undefined): boolean {
    if (!object) return false;
    this.movement = movement;
    this.object = object;
    return true;
  }

  stop(): void {
    this.movement = "stop";
    this.object = undefined;
  }

  get liveTarget(): Enemy | undefined {
    return this.target?.gone ? undefined : this.target;
  }
}

/** The orders as `Is` reads them. */
export const ORDER_FIELDS: Readonly<Record<string, (orders: Orders) => Value>> = {
  order: (orders) => orders.movement,
  target: (orders) => orders.liveTarget !== undefined,
  fire: (orders) => orders.fire,
  reload: (orders) => orders.reload,
  switch: (orders) => orders.switchBy,
};
