import { type Behaviour, defineNode, type Facts, type NodeDefinition, stateless } from "../../../tree/definition.ts";
import type { Status } from "../../../tree/status.ts";
import { Enemy } from "../enemy/enemy.ts";
import { distance } from "../geometry.ts";
import { LOOKOUT_COST } from "../map/field.ts";
import type { Place } from "../world/body.ts";
import { Pickup } from "../world/pickups.ts";
import type { Player } from "./player.ts";

interface MoveTo {
  readonly name: string;
  readonly description: string;
  /** When there is a place to go. */
  readonly when?: Facts["when"];
  readonly choose: (player: Player) => Place | undefined;
}

/** Declares an action that gives a Reach order. */
export function moveTo({ name, description, when, choose }: MoveTo): NodeDefinition<Player> {
  return defineNode("action", {
    name,
    description,
    options: {
      untilArrived: { type: "flag", description: "keep running until the player is there", default: false },
    },
    facts: ({ untilArrived }): Facts =>
      untilArrived ? { writes: "order" } : { results: ["success", "failure"], when, writes: "order" },
    create: (player: Player, { untilArrived }) =>
      untilArrived
        ? journey(player, choose)
        : stateless(() => (player.orders.reach(choose(player)) ? "success" : "failure")),
  });
}

/** Keeps to the place that it first chose, and fails if that place is lost. */
function journey(player: Player, choose: MoveTo["choose"]): Behaviour {
  let goal: Place | undefined;
  return {
    tick() {
      goal ??= choose(player);
      const status = goal ? journeyStatus(player, goal) : "failure";
      if (status !== "failure") player.orders.reach(goal);
      if (status !== "running") goal = undefined;
      return status;
    },
    halt() {
      goal = undefined;
    },
  };
}

function journeyStatus(player: Player, goal: Place): Status {
  if (goal.gone) return goal instanceof Pickup ? "success" : "failure";
  const route = player.mover.routeTo(goal);
  // Only an enemy is worth a walk that ends in sight of it.
  if (!route.goal || (route.cost >= LOOKOUT_COST && !(goal instanceof Enemy))) return "failure";
  const arrived =
    route.next === player.tile || (goal.radius > 0 && distance(player, goal) < player.radius + goal.radius);
  return arrived ? "success" : "running";
}
