import { resolve } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { withUniqueNames } from "../../files/references.ts";
import type { Matchup } from "../../game/matchup.ts";
import { valueUnder } from "../../language/source.ts";
import { nameOfFile, originOf, withLevelParams } from "../../load/level-file.ts";
import { loadLevels, trialFiles } from "../../load/load-levels.ts";
import type { Seating } from "../../load/seating.ts";

/** Levels of rising difficulty that test one skill. */
export interface Trial {
  readonly name: string;
  readonly description: string;
  readonly tiers: readonly Tier[];
}

export interface Tier {
  /** From 1. */
  readonly number: number;
  readonly matchup: Matchup;
}

/** The game's own trials by default. Otherwise each file is a trial, and so is each level that has no tiers. */
export async function loadTrials(
  seating: Seating,
  references: readonly string[] = trialFiles(seating.role.game),
  params: Readonly<Record<string, unknown>> = {},
): Promise<Trial[]> {
  const { game } = seating.role;
  if (seating.opponents.length > new Set(seating.opponents.map(({ role }) => role)).size)
    throw new InputError("a profile is against one opponent. Give --against just one.");
  if (references.length === 0)
    throw new InputError(
      `${game.name} has no trials of its own. Name level files, with tiers or without, after --levels.`,
    );
  const trials = new Map<unknown, Trial & { tiers: Tier[] }>();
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
    trials.get(key)!.tiers.push({ number: tier ?? 1, matchup: seating.matchupsOn([level])[0]! });
  }
  const inOrder = [...trials.values()].map((trial) => ({
    ...trial,
    tiers: trial.tiers.toSorted((a, b) => a.number - b.number),
  }));
  return withUniqueNames([{ name: OVERALL, description: "", tiers: [] }, ...inOrder]).slice(1);
}

/** Stands beside the names of the skills, so none may have it. */
export const OVERALL = "overall";
