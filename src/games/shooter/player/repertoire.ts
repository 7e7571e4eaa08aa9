// The player's leaves, sorted for learners: the environment's spaces, and evolution's raw material.
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";

/** The conditions that need no option to be given. */
export const SENSES = conditions.filter(({ options }) =>
  Object.values(options).every((option) => option.default !== undefined),
);

export const MOVEMENTS = actions.filter((action) => action.facts?.({}).writes === "order");

/** Neither half does anything without the other, so a learner gets them as one. */
export const ATTACK: TreeNode = plainNode("sequence", plainNode("TargetClosestEnemy"), plainNode("Shoot"));
