import { lintTree } from "../analysis/lint.ts";
import { byPosition, type Diagnostic, InputError, withoutRepeats } from "../base/diagnostic.ts";
import { listSome } from "../base/wording.ts";
import { readYaml } from "../files/read-file.ts";
import { loadEach } from "../files/references.ts";
import { type Bot, expandBot, lintBot, vocabularyOf } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { blamingGame } from "../game/faults.ts";
import { kindOfFile } from "../game/file-kind.ts";
import type { Matchup } from "../game/matchup.ts";
import { type Role, roleInSeat } from "../game/role.ts";
import { loadRubric } from "../grading/rubric/rubric.ts";
import { loadExperiment } from "../lab/experiment/load-experiment.ts";
import { loadSpec } from "../lab/spec/load-spec.ts";
import { isBuiltIn } from "../language/built-in.ts";
import { formatOf } from "../language/formats.ts";
import { unusedSubtrees } from "../language/read-tree-file.ts";
import type { Source } from "../language/source.ts";
import { levelsInFile, originOf } from "../load/level-file.ts";
import type { GameChoice } from "../load/load-game.ts";
import { openTree, openTreeAs } from "../load/open-tree.ts";
import type { LoadedSetup } from "../load/tree-setup.ts";
import { descendants, plainNode, subtreeUse, type TreeNode } from "../tree/document.ts";

const LAB_READERS: Readonly<Record<string, (source: Source, choice: GameChoice) => unknown>> = {
  spec: loadSpec,
  rubric: loadRubric,
  experiment: loadExperiment,
};

/** The role that a tree must have, if something says so, and what it will play. */
interface LintStage {
  readonly role?: Role;
  readonly matchups?: readonly Matchup[];
  readonly setup?: LoadedSetup;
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

async function checkTree(game: Game, { matchups, role, setup }: LintStage, file: string): Promise<Checked> {
  try {
    const { bot, source } = await (role ? openTreeAs(role, file, { setup }) : openTree(game, file, { setup }));
    if (bot.foreign?.dialect) refuseWhatWouldNotLoad([bot, ...(bot.foreign.others ?? [])], source);
    // An XML file is often a library, whose other trees are there to be used from elsewhere.
    const whole =
      bot.foreign && bot.mainName
        ? { ...bot, tree: plainNode("parallel", bot.tree, ...unusedSubtrees(bot).map(subtreeUse)) }
        : bot;
    const isOfGame = (node: TreeNode): boolean => !node.subtree && !isBuiltIn(vocabularyOf(bot).get(node.type));
    const own = matchups?.filter(({ seats }) => roleInSeat(game, seats[0]!) === bot.role);
    // XML with none of the game's nodes need not be meant for the game, so the game has no say on it.
    if (formatOf(file) === "XML" && !descendants(expandBot(bot)).some(isOfGame))
      lintTree(source, whole, vocabularyOf(bot));
    else blamingGame(game, () => lintBot(source, whole, own));
    const warnings = withoutRepeats(source.diagnostics);
    return { warnings: bot.foreign ? grouped(warnings) : warnings, role: bot.foreign ? undefined : bot.role };
  } catch (error) {
    if (!(error instanceof InputError) || !error.diagnostics.some(({ kind }) => kind === "no tree")) throw error;
    return { warnings: error.diagnostics.map((one) => ({ ...one, severity: "warning" })) };
  }
}

/** A file that fits several dialects need only load in one. */
function refuseWhatWouldNotLoad(readings: readonly Bot[], { file }: Source): void {
  const refusals = readings.map(({ unread = [] }) => unread.filter(({ isRefused }) => isRefused));
  const [fewest = []] = refusals.sort((a, b) => a.length - b.length);
  const errors = fewest.map(({ at, text }): Diagnostic => ({ severity: "error", message: text, file, at }));
  if (errors.length > 0) throw new InputError(grouped(errors.sort(byPosition)));
}

/** The same message in several places of one file is given once. */
function grouped(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const groups = new Map<string, Diagnostic[]>();
  for (const one of diagnostics) {
    const key = `${one.at?.file} ${one.message}`;
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(one);
  }
  return Array.from(groups.values(), ([first, ...others]) => {
    const lines = [...new Set(others.flatMap(({ at }) => (at && at.line !== first!.at?.line ? String(at.line) : [])))];
    const also =
      lines.length > 0 ? ` The same goes for ${lines.length > 1 ? "lines" : "line"} ${listSome(lines, 8)}.` : "";
    return { ...first!, message: first!.message + also };
  });
}
