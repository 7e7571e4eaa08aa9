import type { EvolutionHints, Leaves } from "../../game/extras.ts";
import { definitionsOf } from "../../tree/core.ts";
import { needsNoOptions, type NodeDefinition } from "../../tree/definition.ts";
import { descendants, plainNode, type TreeNode } from "../../tree/document.ts";
import { dealLevel } from "./deal.ts";
import { powers } from "./enemy/powers.ts";
import type { EnemyKind, Level } from "./level.ts";
import { actions } from "./player/actions.ts";
import { choosingLeaves, leaf } from "./player/all-choices.ts";
import { conditions } from "./player/conditions.ts";
import { ATTACK, MOVEMENTS } from "./player/repertoire.ts";
import { DEFAULT_WEIGHTS, levelTotals } from "./reward.ts";
import { PLAYER_HEALTH } from "./rules.ts";

/** The damage that they take tells two winners apart long before one of them loses a game. */
const UNHURT_WORTH = 80;

const leavesOf = (definitions: readonly NodeDefinition[]): TreeNode[] => definitions.map(({ name }) => plainNode(name));

/** The leaves that choose, explore and take cover would only slow a search on levels that have no use for them. */
function leavesFor(levels: readonly Level[]): Leaves {
  const basic = {
    conditions: leavesOf(definitionsOf(conditions).filter(needsNoOptions)),
    actions: [
      { share: 0.1, trees: [ATTACK] },
      // A fight needs shooting and moving in the same tick, and either alone may do worse than neither.
      { share: 0.2, trees: leavesOf(MOVEMENTS).map((move) => plainNode("sequence", ...ATTACK.children, move)) },
      { share: 0.1, trees: leavesOf(definitionsOf(actions).filter((one) => !MOVEMENTS.includes(one))) },
      { share: 0.6, trees: leavesOf(MOVEMENTS) },
    ],
  };
  const kinds = [...new Set(levels.flatMap(({ enemies }) => enemies.map(({ kind }) => kind)))];
  if (!kinds.some(hasPowers) && levels.every(({ sight }) => sight === undefined)) return basic;

  const { conditions: more, guns, targets } = choosingLeaves(levels);
  return {
    conditions: [...basic.conditions, ...more],
    actions: [
      ...basic.actions.map(({ share, trees }) => ({ share: share * 0.6, trees })),
      { share: 0.1, trees: [leaf("Explore"), leaf("TakeCover")] },
      { share: 0.2, trees: targets.flatMap((target) => [target, plainNode("sequence", target, leaf("Shoot"))]) },
      { share: 0.1, trees: guns.length > 0 ? guns : targets },
    ],
  };
}

function hasPowers({ armour, tree }: EnemyKind): boolean {
  return (
    armour !== undefined ||
    descendants(tree).some(({ type }) => powers.some(({ definition }) => definition.name === type))
  );
}

export const evolution: EvolutionHints<Level> = {
  idleLeaf: "Stop",
  leavesFor,
  unseenLevels: ["dungeon-1000..1199"],
  bonus: (row) => row.win * UNHURT_WORTH * Math.max(0, 1 - row["damage_taken"]! / (2 * PLAYER_HEALTH)),
  // Evolution will find a hiding place if there is one, so running out of time must keep no health and spare no reward.
  scoreTimeout(row, level) {
    const damageSpared = 1 - Math.min(1, row["damage_taken"]! / levelTotals(dealLevel(level, row.seed)).health);
    const reward = Math.round((row.reward + DEFAULT_WEIGHTS.damage * damageSpared) * 1000) / 1000;
    return Object.assign({}, row, { health: 0, reward });
  },
};
