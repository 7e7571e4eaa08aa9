import type { Field } from "../../../tree/blackboard.ts";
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

  /** The target, unless it is dead or the player has lost sight of it. */
  get liveTarget(): Enemy | undefined {
    const { target } = this;
    return target && !target.gone && !target.hidden ? target : undefined;
  }
}

const YES_OR_NO = [true, false];

/** The orders as `Is` reads them. */
export const ORDER_FIELDS: Readonly<Record<string, Field<{ readonly orders: Orders }>>> = {
  order: { values: ["stop", "reach", "avoid", "evade"], read: ({ orders }) => orders.movement },
  target: { values: YES_OR_NO, read: ({ orders }) => orders.liveTarget !== undefined },
  fire: { values: YES_OR_NO, read: ({ orders }) => orders.fire },
  reload: { values: YES_OR_NO, read: ({ orders }) => orders.reload },
  switch: { values: [-1, 0, 1], read: ({ orders }) => Math.sign(orders.switchBy) },
};
