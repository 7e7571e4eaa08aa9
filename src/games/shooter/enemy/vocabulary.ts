import type { Value } from "../../../tree/blackboard.ts";
import { coreVocabulary, type Vocabulary } from "../../../tree/vocabulary.ts";
import { attacks } from "./attacks.ts";
import type { Enemy } from "./enemy.ts";
import { moves } from "./moves.ts";
import { senses } from "./senses.ts";

/** The host's side of an enemy's blackboard. */
export const ENEMY_FIELDS: Readonly<Record<string, (enemy: Enemy) => Value>> = {
  distance: (enemy) => enemy.measuredDistance,
  target: (enemy) => enemy.hasTarget,
};

export const enemyVocabulary: Vocabulary<Enemy> = coreVocabulary.with(
  [...senses, ...moves, ...attacks],
  Object.keys(ENEMY_FIELDS),
);
