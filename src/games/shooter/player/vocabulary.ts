import type { RoleDeclaration } from "../../../game/contract.ts";
import { vocabularyOfRole } from "../../../game/role.ts";
import type { Level } from "../level.ts";
import { actions } from "./actions.ts";
import { conditions } from "./conditions.ts";
import { enemyLeaves } from "./enemy-leaves.ts";
import { gunLeaves } from "./gun-leaves.ts";
import { learner } from "./learner.ts";
import { lintPlayer } from "./lint.ts";
import { ORDER_FIELDS } from "./orders.ts";
import { placeLeaves } from "./place-leaves.ts";

export const playerRole: RoleDeclaration<Level> = {
  learner,
  nodes: [...conditions, ...actions, ...enemyLeaves, ...gunLeaves, ...placeLeaves].map(({ definition, serial }) => ({
    definition: { ...definition, failsQuietly: true },
    serial,
  })),
  fields: ORDER_FIELDS,
  lint: (source, linted, levels) => lintPlayer(source, linted, levels),
};

export const playerVocabulary = vocabularyOfRole(playerRole);
