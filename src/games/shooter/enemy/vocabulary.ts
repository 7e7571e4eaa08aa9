import { memoize } from "../../../base/memoize.ts";
import { vocabularyOfRole } from "../../../game/role.ts";
import { Tree } from "../../../tree/tree.ts";
import type { EnemyKind } from "../level.ts";
import { PLAYER_HEALTH, TICK_SECONDS } from "../rules.ts";
import { attacks } from "./attacks.ts";
import type { Enemy } from "./enemy.ts";
import { moves } from "./moves.ts";
import { powers } from "./powers.ts";
import { senses } from "./senses.ts";

export const enemyRole = {
  nodes: [...senses, ...moves, ...attacks, ...powers],
  learner: {
    figures: {
      health: ({ health, kind }: Enemy) => health / kind.health,
      playerHealth: ({ world }: Enemy) => world.player.health / PLAYER_HEALTH,
      playerDistance: ({ playerDistance }: Enemy) => Math.min(1, playerDistance / 20),
      time: ({ world }: Enemy) => Math.min(1, (world.tick * TICK_SECONDS) / world.level.timeLimitSeconds),
    },
  },
  fields: {
    distance: { read: (enemy: Enemy) => enemy.measuredDistance },
    target: { read: (enemy: Enemy) => enemy.hasTarget },
  },
};

export const enemyVocabulary = vocabularyOfRole(enemyRole);

export const enemyTree = memoize((kind: EnemyKind) => new Tree<Enemy>(kind.tree, enemyVocabulary));
