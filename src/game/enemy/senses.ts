import type { NodeDefinition } from "../../tree/definition.ts";
import { fraction, number } from "../../tree/option.ts";
import { instantLeaf } from "../instant-leaf.ts";
import type { Enemy } from "./enemy.ts";

const condition = instantLeaf<Enemy>("condition");
const action = instantLeaf<Enemy>("action");

const range = number("the distance in tiles", 0, 100);

export const senses: NodeDefinition<Enemy>[] = [
  condition({ name: "Dying", description: "Its health has run out.", run: (enemy) => enemy.gone }),
  condition({
    name: "HealthLow",
    description: "Its health is below a share of its maximum.",
    options: { below: fraction("the share of full health", 0.5) },
    run: ({ health, kind }, { below }) => health / kind.health < below,
  }),
  condition({
    name: "PlayerNear",
    description: "The player is within a distance, seen or not.",
    options: { within: range },
    run: (enemy, { within }) => enemy.playerDistance < within,
  }),
  condition({
    name: "PlayerVisible",
    description: "No wall or shut door lies between it and the player.",
    run: (enemy) => enemy.world.grid.sees(enemy, enemy.world.player),
  }),
  action({
    name: "MeasureDistance",
    description: "Puts the distance to the player on the blackboard, as `distance`.",
    facts: () => ({ results: ["success"] }),
    run(enemy) {
      enemy.measuredDistance = enemy.playerDistance;
      return true;
    },
  }),
  condition({
    name: "DistanceBelow",
    description: "The `distance` on the blackboard is below a limit.",
    options: { tiles: range },
    run: (enemy, { tiles }) => enemy.measuredDistance < tiles,
  }),
  action({
    name: "FindTarget",
    description: "Makes the player its `target` if alive and in range. Otherwise forgets its target, and fails.",
    options: { within: range },
    run: (enemy, { within }) => (enemy.hasTarget = enemy.world.player.health > 0 && enemy.playerDistance < within),
  }),
];
