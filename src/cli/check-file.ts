import { openBot, SCRIPT_FILE } from "../batch/load-bots.ts";
import { builtInCatalog } from "../batch/load-levels.ts";
import { readYaml } from "../batch/read-file.ts";
import type { Diagnostic } from "../formats/diagnostic.ts";
import { type FileKind, keysOf, kindByKeys } from "../formats/file-kind.ts";
import { readEnemy, readGun } from "../formats/level/catalog.ts";
import { readLevel } from "../formats/level/read-level.ts";
import { lintBot } from "../formats/lint/lint.ts";
import type { Source } from "../formats/source.ts";
import { vocabularyOf } from "../game/bot.ts";
import { loadRubric } from "../grading/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";

const READERS: Readonly<Record<Exclude<FileKind, "bot">, (source: Source) => unknown>> = {
  level: (source) => readLevel(source, builtInCatalog()),
  spec: loadSpec,
  rubric: loadRubric,
  experiment: loadExperiment,
  enemy: (source) => readEnemy(source, { lint: true }),
  gun: readGun,
};

/** Returns the file's warnings, or throws an `InputError`. */
export async function checkFile(file: string): Promise<Diagnostic[]> {
  if (SCRIPT_FILE.test(file)) return checkBot(file);
  const source = readYaml(file);
  const kind = kindByKeys(keysOf(source)) ?? "bot";
  if (kind === "bot") return checkBot(file);
  await READERS[kind](source);
  return source.diagnostics;
}

async function checkBot(file: string): Promise<Diagnostic[]> {
  const { bot, source } = await openBot(file);
  lintBot(source, bot, vocabularyOf(bot), builtInCatalog().guns);
  return source.diagnostics;
}
