// The player's leaves, sorted for learners: the environment's spaces, and evolution's raw material.
import { definitionsOf } from "../../../tree/core.ts";
import { factsOf } from "../../../tree/definition.ts";
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";

/** The conditions that need no option to be given. */
export const SENSES = definitionsOf(conditions).filter(({ options }) =>
  Object.values(options).every((option) => option.default !== undefined),
);

export const MOVEMENTS = definitionsOf(actions).filter((definition) => factsOf(definition, {}).givesOrder);

/** Neither half does anything without the other, so a learner gets them as one. */
export const ATTACK: TreeNode = plainNode("sequence", plainNode("TargetClosestEnemy"), plainNode("Shoot"));

const GUN_ACTIONS = definitionsOf(actions).filter((action) => !MOVEMENTS.includes(action));

export const ACTION_GROUPS = [
  { share: 0.12, trees: [ATTACK] },
  { share: 0.13, trees: GUN_ACTIONS.map(({ name }) => plainNode(name)) },
  { share: 0.75, trees: MOVEMENTS.map(({ name }) => plainNode(name)) },
];
