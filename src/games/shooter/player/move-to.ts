import type { Agent } from "../../../tree/agent.ts";
import { action, type ActionResult, type NodeType } from "../../../tree/declare.ts";
import type { Facts } from "../../../tree/definition.ts";
import { flag } from "../../../tree/option.ts";
import type { Status } from "../../../tree/status.ts";
import { Enemy } from "../enemy/enemy.ts";
import { distance } from "../geometry.ts";
import { LOOKOUT_COST } from "../map/field.ts";
import type { Place } from "../world/body.ts";
import { Pickup } from "../world/pickups.ts";
import type { Player } from "./player.ts";

export const UNTIL_ARRIVED = flag("keep running until the player is there");

interface MoveTo {
  readonly name: string;
  readonly description: string;
  /** When there is a place to go. */
  readonly when?: Facts["when"];
  readonly choose: (player: Player) => Place | undefined;
}

/** Declares an action that gives a Reach order. */
export function moveTo({ name, description, when, choose }: MoveTo): NodeType {
  return action({
    name,
    description,
    options: { untilArrived: UNTIL_ARRIVED },
    facts: ({ untilArrived }) => moveFacts(untilArrived, when),
    start: (player: Player) => choose(player),
    tick: headFor,
  });
}

export function moveFacts(untilArrived: boolean, when?: Facts["when"]): Facts {
  return untilArrived ? { givesOrder: true } : { results: ["success", "failure"], when, givesOrder: true };
}

/** The tick of such an action, once it has chosen its goal. */
export function headFor(
  player: Player,
  { untilArrived }: { readonly untilArrived: boolean },
  _agent: Agent,
  goal: Place | undefined,
): ActionResult {
  if (!untilArrived || !goal) return player.orders.reach(goal);
  const status = journeyStatus(player, goal);
  if (status !== "failure") player.orders.reach(goal);
  return status;
}

/** A journey keeps to the place that it first chose, and fails if that place is lost. */
function journeyStatus(player: Player, goal: Place): Status {
  if (goal.gone) return goal instanceof Pickup ? "success" : "failure";
  if (goal instanceof Enemy && goal.hidden) return "failure";
  const route = player.mover.routeTo(goal);
  // Only an enemy is worth a walk that ends in sight of it.
  if (!route.goal || (route.cost >= LOOKOUT_COST && !(goal instanceof Enemy))) return "failure";
  const arrived =
    route.next === player.tile || (goal.radius > 0 && distance(player, goal) < player.radius + goal.radius);
  return arrived ? "success" : "running";
}
