// What a learner played, as the files that a tree's run would give.
import { InputError } from "../base/diagnostic.ts";
import { checkReplaceable } from "../files/replaceable.ts";
import { writeWhole } from "../files/whole-file.ts";
import type { GameEnv } from "../game/env.ts";
import type { Row } from "../game/row.ts";
import { episodesCsv } from "../run/csv.ts";

/** Writes an ordinary results file, and returns where it was saved. */
export function saveRows(rows: readonly Row[], path: string): string {
  checkExtension(path, ".csv");
  checkReplaceable(path, "a table of episodes");
  if (rows.length === 0) throw new InputError("there are no rows to save.", path);
  return writeWhole(path, episodesCsv(rows));
}

/** Writes a page on which to watch the environment's latest episode, and returns where it was saved. */
export async function saveReplay(env: GameEnv, path: string): Promise<string> {
  checkExtension(path, ".html");
  checkReplaceable(path, "a replay");
  const { filmPage } = await import("../studio/server/app-page.tsx");
  return writeWhole(path, filmPage(env.role.game, env.film()));
}

/** A typo in the name must not overwrite a bot. */
function checkExtension(path: string, extension: string): void {
  if (!path.toLowerCase().endsWith(extension))
    throw new InputError(`give a file name that ends in ${extension}.`, path);
}
