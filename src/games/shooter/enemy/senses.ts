import { type NodeDefinition, statusOf } from "../../../tree/definition.ts";
import { fraction, number } from "../../../tree/option.ts";
import { instantLeaf } from "../instant-leaf.ts";
import type { Enemy } from "./enemy.ts";

const condition = instantLeaf<Enemy>("condition");
const action = instantLeaf<Enemy>("action");

const range = number("the distance in tiles", 0, 100);

export const senses: NodeDefinition<Enemy>[] = [
  condition({ name: "Dying", description: "Its health has run out.", tick: (enemy) => () => statusOf(enemy.gone) }),
  condition({
    name: "HealthLow",
    description: "Its health is below a share of its maximum.",
    options: { below: fraction("the share of full health", 0.5) },
    tick: (enemy, options) => () => statusOf(enemy.health / enemy.kind.health < options.below),
  }),
  condition({
    name: "PlayerNear",
    description: "The player is within a distance, seen or not.",
    options: { within: range },
    tick: (enemy, options) => () => statusOf(enemy.playerDistance < options.within),
  }),
  condition({
    name: "PlayerVisible",
    description: "No wall or shut door lies between it and the player.",
    tick: (enemy) => () => statusOf(enemy.seesPlayer),
  }),
  action({
    name: "MeasureDistance",
    description: "Puts the distance to the player on the blackboard, as `distance`.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy) => () => {
      enemy.measuredDistance = enemy.playerDistance;
      return "success";
    },
  }),
  condition({
    name: "DistanceBelow",
    description: "The `distance` on the blackboard is below a limit.",
    options: { tiles: range },
    tick: (enemy, options) => () => statusOf(enemy.measuredDistance < options.tiles),
  }),
  action({
    name: "FindTarget",
    description: "Makes the player its `target` if alive and in range. Otherwise forgets its target, and fails.",
    options: { within: range },
    tick: (enemy, options) => () =>
      statusOf((enemy.hasTarget = enemy.world.player.health > 0 && enemy.playerDistance < options.within)),
  }),
];
