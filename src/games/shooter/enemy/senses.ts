import { condition, type NodeType } from "../../../tree/declare.ts";
import { fraction, number } from "../../../tree/option.ts";
import { instantAction } from "../instant-action.ts";
import type { Enemy } from "./enemy.ts";

const range = number("the distance in tiles", 0, 100);

export const senses: NodeType[] = [
  condition({
    name: "Dying",
    description: "Its health has run out.",
    facts: () => ({ when: { dying: 1 } }),
    tick: (enemy: Enemy) => enemy.gone,
  }),
  condition({
    name: "HealthLow",
    description: "Its health is below a share of its maximum.",
    options: { below: fraction("the share of full health", 0.5) },
    facts: ({ below }) => (below > 0 ? { when: { health: below } } : { results: ["failure"] }),
    tick: (enemy: Enemy, options) => enemy.health / enemy.kind.health < options.below,
  }),
  condition({
    name: "PlayerNear",
    description: "The player is within a distance, seen or not.",
    options: { within: range },
    facts: ({ within }) => ({ when: { playerDistance: within } }),
    tick: (enemy: Enemy, options) => enemy.playerDistance < enemy.watch(options.within),
  }),
  condition({
    name: "PlayerVisible",
    description: "No wall or shut door lies between it and the player.",
    facts: () => ({ when: { seesPlayer: 1 } }),
    tick: (enemy: Enemy) => enemy.seesPlayer,
  }),
  instantAction({
    name: "MeasureDistance",
    description: "Puts the distance to the player on the blackboard, as `distance`.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy: Enemy) => {
      enemy.measuredDistance = enemy.playerDistance;
      return "success";
    },
  }),
  condition({
    name: "DistanceBelow",
    description: "The `distance` on the blackboard is below a limit.",
    options: { tiles: range },
    tick: (enemy: Enemy, options) => enemy.measuredDistance < enemy.watch(options.tiles),
  }),
  instantAction({
    name: "FindTarget",
    description: "Makes the player its `target` if alive and in range. Otherwise forgets its target, and fails.",
    options: { within: range },
    tick: (enemy: Enemy, options) =>
      (enemy.hasTarget = enemy.world.player.health > 0 && enemy.playerDistance < enemy.watch(options.within)),
  }),
];
