// The player's leaves, sorted for learners: the environment's spaces, and evolution's raw material.
import { definitionsOf } from "../../../tree/core.ts";
import { factsOf } from "../../../tree/definition.ts";
import { plainNode, type TreeNode } from "../../../tree/document.ts";
import { actions } from "./actions.ts";

/** Trained policies rely on their order, so a new leaf does not belong here. */
export const MOVEMENTS = definitionsOf(actions).filter((definition) => factsOf(definition, {}).givesOrder);

/** Neither half does anything without the other, so a learner gets them as one. */
export const ATTACK: TreeNode = plainNode("sequence", plainNode("TargetClosestEnemy"), plainNode("Shoot"));
