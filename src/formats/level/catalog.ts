import type { z } from "zod";
import { enemyVocabulary } from "../../game/enemy/vocabulary.ts";
import type { EnemyKind, Gun } from "../../game/level.ts";
import { expand } from "../../tree/expand.ts";
import { fileStem } from "../read-bot.ts";
import { readTree } from "../read-tree.ts";
import { readWith } from "../schema.ts";
import type { Path, Source } from "../source.ts";
import { enemySchema, gunSchema } from "./schemas.ts";

/** The enemies and guns that any level may use by name. */
export interface Catalog {
  readonly enemies: readonly EnemyKind[];
  readonly guns: readonly Gun[];
}

export function readGun(source: Source): Gun {
  return toGun(fileStem(source.file), readWith(source, gunSchema));
}

export function readEnemy(source: Source): EnemyKind {
  return toEnemy(source, [], fileStem(source.file), readWith(source, enemySchema));
}

export function toGun(name: string, { description: _, ...figures }: z.output<typeof gunSchema>): Gun {
  return { name: name.toLowerCase(), ...figures };
}

export function toEnemy(source: Source, path: Path, name: string, data: z.output<typeof enemySchema>): EnemyKind {
  const { description: _, params, tree, subtrees, ...figures } = data;
  const document = readTree(source, path, { params, tree, subtrees }, enemyVocabulary);
  source.check();
  return { name: name.toLowerCase(), ...figures, tree: expand(document, enemyVocabulary) };
}
