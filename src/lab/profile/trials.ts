import { resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { withUniqueNames } from "../../files/references.ts";
import type { Game, Level } from "../../game/contract.ts";
import { valueUnder } from "../../language/source.ts";
import { nameOfFile, originOf, withLevelParams } from "../../load/level-file.ts";
import { loadLevels, trialFiles } from "../../load/load-levels.ts";

/** Levels of rising difficulty that test one skill. */
export interface Trial {
  readonly name: string;
  readonly description: string;
  readonly tiers: readonly Level[];
}

/** The game's own trials by default. Otherwise each file is a trial, and so is each level that has no tiers. */
export async function loadTrials(
  game: Game,
  references: readonly string[] = trialFiles(game),
  params: Readonly<Record<string, unknown>> = {},
): Promise<Trial[]> {
  if (references.length === 0)
    throw new InputError(
      `${game.name} has no trials of its own. Name level files, with tiers or without, after --levels.`,
    );
  const trials = new Map<unknown, Trial & { tiers: Level[] }>();
  for (const level of withLevelParams(game, await loadLevels(game, references), params)) {
    const { file, tier } = originOf(level) ?? {};
    const key = tier ? resolve(file!.file) : level;
    const description = valueUnder(file?.data, "description");
    if (!trials.has(key))
      trials.set(key, {
        name: tier ? nameOfFile(file!) : level.name,
        description: typeof description === "string" ? description.trim() : "",
        tiers: [],
      });
    trials.get(key)!.tiers.push(level);
  }
  const inOrder = [...trials.values()].map((trial) => ({
    ...trial,
    tiers: trial.tiers.toSorted((a, b) => tierOf(a) - tierOf(b)),
  }));
  return withUniqueNames([{ name: OVERALL, description: "", tiers: [] }, ...inOrder]).slice(1);
}

/** Stands beside the names of the skills, so none may have it. */
export const OVERALL = "overall";

export function tierOf(level: Level): number {
  return originOf(level)?.tier ?? 1;
}
