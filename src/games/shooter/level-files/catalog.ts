import type * as z from "zod";
import { lintTree } from "../../../analysis/lint.ts";
import { readTree } from "../../../language/read-tree.ts";
import { fileStem } from "../../../language/read-tree-file.ts";
import { readWith } from "../../../language/schema.ts";
import type { Path, Source } from "../../../language/source.ts";
import { expand } from "../../../tree/expand.ts";
import { enemyVocabulary } from "../enemy/vocabulary.ts";
import type { EnemyKind, Gun } from "../level.ts";
import { enemySchema, gunSchema } from "./schemas.ts";

/** The enemies and guns that any level may use by name. */
export interface Catalog {
  readonly enemies: readonly EnemyKind[];
  readonly guns: readonly Gun[];
}

export function readGun(source: Source): Gun {
  return toGun(fileStem(source.file), readWith(source, gunSchema));
}

export function readEnemy(source: Source, { lint = false } = {}): EnemyKind {
  return toEnemy(source, [], fileStem(source.file), readWith(source, enemySchema), lint);
}

export function toGun(name: string, { description: _, ...figures }: z.output<typeof gunSchema>): Gun {
  return { name: name.toLowerCase(), ...figures };
}

export function toEnemy(
  source: Source,
  path: Path,
  name: string,
  data: z.output<typeof enemySchema>,
  lint = false,
): EnemyKind {
  const { description: _, params, tree, subtrees, ...figures } = data;
  const document = readTree(source, path, { params, tree, subtrees }, enemyVocabulary);
  source.check();
  if (lint) lintTree(source, document, enemyVocabulary);
  return { name: name.toLowerCase(), ...figures, tree: expand(document, enemyVocabulary) };
}
