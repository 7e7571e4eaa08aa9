import { type Diagnostic, InputError, withoutRepeats } from "../base/diagnostic.ts";
import { readYaml } from "../files/read-file.ts";
import { loadEach, XML_FILE } from "../files/references.ts";
import { lintBot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { ENEMY } from "../game/enemy-side.ts";
import { blamingGame } from "../game/faults.ts";
import { kindOfFile } from "../game/file-kind.ts";
import { loadRubric } from "../grading/rubric/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";
import { unusedSubtrees } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { levelsInFile, originOf } from "../load/level-file.ts";
import { openForEitherSide, SCRIPT_FILE } from "../load/load-bots.ts";
import type { GameChoice } from "../load/load-game.ts";
import { plainNode, subtreeUse } from "../tree/document.ts";

const LAB_READERS: Readonly<Record<string, (source: Source, choice: GameChoice) => unknown>> = {
  spec: loadSpec,
  rubric: loadRubric,
  experiment: loadExperiment,
};

/** The side that a tree is likeliest to be for, and the levels that it will play. */
interface LintStage {
  readonly game: Game;
  readonly levels: readonly Level[];
}

/** Returns the file's warnings, or throws an `InputError`. The file may be a submission, so a game that it names is not run. */
export async function checkFile(file: string, choice: GameChoice, stage?: LintStage): Promise<Diagnostic[]> {
  const game = choice.chosen ?? choice.fallback;
  const source = SCRIPT_FILE.test(file) || XML_FILE.test(file) ? undefined : readYaml(file);
  const kind = source ? kindOfFile(source, game) : "bot";
  if (!source || kind === "bot" || (kind === ENEMY && stage?.game.playerSide))
    return checkTree(stage ?? { game, levels: [] }, file);
  if (kind === "level") {
    const levels = await loadEach(levelsInFile(game, source), (read) => blamingGame(game, read));
    return withoutRepeats(levels.flatMap((level) => originOf(level)!.filled.diagnostics));
  }
  if (LAB_READERS[kind]) await LAB_READERS[kind](source, { ...choice, isUntrusted: true });
  else blamingGame(game, () => game.library!.fileKinds[kind]!.read(source));
  return source.diagnostics;
}

async function checkTree({ game, levels }: LintStage, file: string): Promise<Diagnostic[]> {
  try {
    const { bot, source } = await openForEitherSide(game, file);
    // An XML file is often a library, whose other trees are there to be used from elsewhere.
    const whole =
      bot.foreign && bot.mainName
        ? { ...bot, tree: plainNode("parallel", bot.tree, ...unusedSubtrees(bot).map(subtreeUse)) }
        : bot;
    blamingGame(game, () => lintBot(source, whole, bot.game === game ? levels : []));
    return withoutRepeats(source.diagnostics);
  } catch (error) {
    if (!(error instanceof InputError) || !error.diagnostics.some(({ kind }) => kind === "no tree")) throw error;
    return error.diagnostics.map((one) => ({ ...one, severity: "warning" }));
  }
}
