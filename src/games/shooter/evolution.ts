import type { EvolutionHints } from "../../game/extras.ts";
import { definitionsOf } from "../../tree/core.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { plainNode, type TreeNode } from "../../tree/document.ts";
import type { Level } from "./level.ts";
import { actions } from "./player/actions.ts";
import { ATTACK, MOVEMENTS } from "./player/repertoire.ts";
import { DEFAULT_WEIGHTS, levelTotals } from "./reward.ts";
import { PLAYER_HEALTH } from "./rules.ts";

/** Health to spare tells two winners apart long before one of them loses a game. */
const SPARE_HEALTH_WORTH = 30;

const leavesOf = (definitions: readonly NodeDefinition[]): TreeNode[] => definitions.map(({ name }) => plainNode(name));

export const evolution: EvolutionHints<Level> = {
  idleLeaf: "Stop",
  actions: [
    { share: 0.12, trees: [ATTACK] },
    { share: 0.13, trees: leavesOf(definitionsOf(actions).filter((one) => !MOVEMENTS.includes(one))) },
    { share: 0.75, trees: leavesOf(MOVEMENTS) },
  ],
  unseenLevels: ["dungeon-1000..1199"],
  bonus: ({ health, win }) => (win * SPARE_HEALTH_WORTH * health!) / PLAYER_HEALTH,
  // Evolution will find a hiding place if there is one, so running out of time must keep no health and spare no reward.
  scoreTimeout(row, level) {
    const damageSpared = 1 - Math.min(1, row["damage_taken"]! / levelTotals(level).health);
    const reward = Math.round((row.reward + DEFAULT_WEIGHTS.damage * damageSpared) * 1000) / 1000;
    return Object.assign({}, row, { health: 0, reward });
  },
};
