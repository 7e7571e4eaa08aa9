import { type Diagnostic, InputError, withoutRepeats } from "../base/diagnostic.ts";
import { readYaml } from "../files/read-file.ts";
import { loadEach } from "../files/references.ts";
import { lintBot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { blamingGame } from "../game/faults.ts";
import { kindOfFile } from "../game/file-kind.ts";
import type { Matchup } from "../game/matchup.ts";
import { type Role, roleInSeat } from "../game/role.ts";
import { loadRubric } from "../grading/rubric/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";
import { formatOf } from "../language/formats.ts";
import { unusedSubtrees } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { levelsInFile, originOf } from "../load/level-file.ts";
import type { GameChoice } from "../load/load-game.ts";
import { openTree, openTreeAs } from "../load/open-tree.ts";
import { plainNode, subtreeUse } from "../tree/document.ts";

const LAB_READERS: Readonly<Record<string, (source: Source, choice: GameChoice) => unknown>> = {
  spec: loadSpec,
  rubric: loadRubric,
  experiment: loadExperiment,
};

/** The role that a tree must have, if something says so, and what it will play. */
interface LintStage {
  readonly role?: Role;
  readonly matchups?: readonly Matchup[];
}

export interface Checked {
  readonly warnings: Diagnostic[];
  /** For a tree. */
  readonly role?: Role;
}

/** Throws an `InputError` if the file has errors. The file may be a submission, so a game that it names is not run. */
export async function checkFile(file: string, choice: GameChoice, stage: LintStage = {}): Promise<Checked> {
  const game = choice.chosen ?? choice.fallback;
  const source = (formatOf(file) ?? "YAML") === "YAML" ? readYaml(file) : undefined;
  const kind = source ? kindOfFile(source, game) : "bot";
  if (!source || kind === "bot" || kind === stage.role?.noun) return checkTree(game, stage, file);
  if (kind === "level") {
    const levels = await loadEach(levelsInFile(game, source), (read) => blamingGame(game, read));
    return { warnings: withoutRepeats(levels.flatMap((level) => originOf(level)!.filled.diagnostics)) };
  }
  if (LAB_READERS[kind]) await LAB_READERS[kind](source, { ...choice, isUntrusted: true });
  else blamingGame(game, () => game.library!.fileKinds[kind]!.read(source));
  return { warnings: source.diagnostics };
}

async function checkTree(game: Game, { matchups, role }: LintStage, file: string): Promise<Checked> {
  try {
    const { bot, source } = await (role ? openTreeAs(role, file) : openTree(game, file));
    // An XML file is often a library, whose other trees are there to be used from elsewhere.
    const whole =
      bot.foreign && bot.mainName
        ? { ...bot, tree: plainNode("parallel", bot.tree, ...unusedSubtrees(bot).map(subtreeUse)) }
        : bot;
    blamingGame(game, () =>
      lintBot(
        source,
        whole,
        matchups?.filter(({ seats }) => roleInSeat(game, seats[0]!) === bot.role),
      ),
    );
    return { warnings: withoutRepeats(source.diagnostics), role: bot.foreign ? undefined : bot.role };
  } catch (error) {
    if (!(error instanceof InputError) || !error.diagnostics.some(({ kind }) => kind === "no tree")) throw error;
    return { warnings: error.diagnostics.map((one) => ({ ...one, severity: "warning" })) };
  }
}
