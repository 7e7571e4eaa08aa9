import type { Diagnostic } from "../base/diagnostic.ts";
import { readYaml } from "../files/read-file.ts";
import { vocabularyOf } from "../game/bot.ts";
import { type FileKind, keysOf, kindByKeys } from "../game/file-kind.ts";
import { readEnemy, readGun } from "../games/shooter/level-files/catalog.ts";
import { builtInCatalog } from "../games/shooter/level-files/load-levels.ts";
import { readLevel } from "../games/shooter/level-files/read-level.ts";
import { lintBot } from "../games/shooter/player/lint.ts";
import { loadRubric } from "../grading/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";
import type { Source } from "../language/source.ts";
import { openBot, SCRIPT_FILE } from "../load/load-bots.ts";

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
