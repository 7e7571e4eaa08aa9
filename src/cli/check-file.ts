import { openBot, SCRIPT_FILE } from "../batch/load-bots.ts";
import { builtInCatalog } from "../batch/load-levels.ts";
import { readYaml } from "../batch/read-file.ts";
import type { Diagnostic } from "../formats/diagnostic.ts";
import { readEnemy, readGun } from "../formats/level/catalog.ts";
import { readLevel } from "../formats/level/read-level.ts";
import { lintBot } from "../formats/lint/lint.ts";
import { isRecord, type Source } from "../formats/source.ts";
import { matchName } from "../formats/wording.ts";
import { vocabularyOf } from "../game/bot.ts";
import { loadRubric } from "../grading/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";

/** How to read each kind of file, by a key that only that kind has. Anything else is a bot. */
const READERS: Readonly<Record<string, (source: Source) => unknown>> = {
  map: (source) => readLevel(source, builtInCatalog()),
  cases: loadSpec,
  criteria: loadRubric,
  bots: loadExperiment,
  health: (source) => readEnemy(source, { lint: true }),
  magazine: readGun,
};

/** Returns the file's warnings, or throws an `InputError`. */
export async function checkFile(file: string): Promise<Diagnostic[]> {
  if (SCRIPT_FILE.test(file)) return checkBot(file);
  const source = readYaml(file);
  const keys = isRecord(source.data) ? Object.keys(source.data) : [];
  const read = Object.entries(READERS).find(([key]) => matchName(key, keys))?.[1];
  if (!read) return checkBot(file);
  await read(source);
  return source.diagnostics;
}

async function checkBot(file: string): Promise<Diagnostic[]> {
  const { bot, source } = await openBot(file);
  lintBot(source, bot, vocabularyOf(bot), builtInCatalog().guns);
  return source.diagnostics;
}
