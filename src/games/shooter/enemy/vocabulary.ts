import { memoize } from "../../../base/memoize.ts";
import { vocabularyOfRole } from "../../../game/bot.ts";
import { Tree } from "../../../tree/tree.ts";
import type { EnemyKind } from "../level.ts";
import { attacks } from "./attacks.ts";
import type { Enemy } from "./enemy.ts";
import { moves } from "./moves.ts";
import { powers } from "./powers.ts";
import { senses } from "./senses.ts";

export const enemyRole = {
  nodes: [...senses, ...moves, ...attacks, ...powers],
  fields: {
    distance: { read: (enemy: Enemy) => enemy.measuredDistance },
    target: { read: (enemy: Enemy) => enemy.hasTarget },
  },
};

export const enemyVocabulary = vocabularyOfRole(enemyRole);

export const enemyTree = memoize((kind: EnemyKind) => new Tree<Enemy>(kind.tree, enemyVocabulary));
