import { type Diagnostic, withoutRepeats } from "../base/diagnostic.ts";
import { readYaml } from "../files/read-file.ts";
import { loadEach } from "../files/references.ts";
import { lintBot } from "../game/bot.ts";
import { blamingGame } from "../game/faults.ts";
import { kindOfFile } from "../game/file-kind.ts";
import { loadRubric } from "../grading/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";
import type { Source } from "../language/source.ts";
import { levelsInFile, originOf } from "../load/level-file.ts";
import { openBot, SCRIPT_FILE } from "../load/load-bots.ts";
import type { GameChoice } from "../load/load-game.ts";

const LAB_READERS: Readonly<Record<string, (source: Source, choice: GameChoice) => unknown>> = {
  spec: loadSpec,
  rubric: loadRubric,
  experiment: loadExperiment,
};

/** Returns the file's warnings, or throws an `InputError`. The file may be a submission, so a game that it names is not run. */
export async function checkFile(file: string, choice: GameChoice): Promise<Diagnostic[]> {
  const game = choice.chosen ?? choice.fallback;
  const source = SCRIPT_FILE.test(file) ? undefined : readYaml(file);
  const kind = source ? kindOfFile(source, game) : "bot";
  if (!source || kind === "bot") {
    const opened = await openBot(game, file);
    blamingGame(game, () => lintBot(opened.source, opened.bot));
    return opened.source.diagnostics;
  }
  if (kind === "level") {
    const levels = await loadEach(levelsInFile(game, source), (read) => blamingGame(game, read));
    return withoutRepeats(levels.flatMap((level) => originOf(level)!.filled.diagnostics));
  }
  if (LAB_READERS[kind]) await LAB_READERS[kind](source, { ...choice, isUntrusted: true });
  else blamingGame(game, () => game.library!.fileKinds[kind]!.read(source));
  return source.diagnostics;
}
