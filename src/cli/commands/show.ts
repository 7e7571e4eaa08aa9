import { stringify } from "yaml";
import { InputError } from "../../base/diagnostic.ts";
import { percent, plural } from "../../base/wording.ts";
import { isFolder, readYaml } from "../../files/read-file.ts";
import { YAML_FILE } from "../../files/references.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { kindOfFile } from "../../game/file-kind.ts";
import type { NodeCount } from "../../game/play.ts";
import { playable } from "../../game/read-bot.ts";
import { describeWrongRole, isNpcSeat } from "../../game/role.ts";
import { addNodeCounts, ticksOf } from "../../lab/node-counts.ts";
import { drawTree } from "../../language/draw-tree.ts";
import { formatOf } from "../../language/formats.ts";
import { convertTree } from "../../load/convert-tree.ts";
import { levelFile, withLevelParams } from "../../load/level-file.ts";
import { isLevelName, loadLevels } from "../../load/load-levels.ts";
import { Seating } from "../../load/seating.ts";
import { openSubject, partOf, type Subject, subjectOf } from "../../load/subject.ts";
import { loadSetup, type TreeSetup } from "../../load/tree-setup.ts";
import { treeSvg } from "../../reports/tree-svg.tsx";
import { everyEpisode } from "../../run/runner.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { LETTERS, STATUSES } from "../../tree/status.ts";
import { gameOf } from "../game-flag.ts";
import type { BatchFlags } from "../options.ts";
import { applyParams, levelParamsOf } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type CommandStage, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

type Flags = Partial<BatchFlags> & TreeSetup & { readonly subtree?: string };

export default async function show(reference: string | undefined, flags: Flags): Promise<void> {
  const named = [reference ?? []].flat();
  const game = await gameOf(flags, named);
  if (reference !== undefined && isLevel(game, reference)) {
    const levels = withLevelParams(game, await loadLevels(game, named), levelParamsOf(flags));
    const seating = await Seating.of(game, named, flags);
    const hasStandIns = Object.keys(seating.fixed).length > 0;
    const shown = hasStandIns ? seating.matchupsOn(levels).map(({ opposition }) => opposition.level) : levels;
    for (const level of shown) showLevel(game, level, flags);
    return;
  }
  const stage = await stageOf(named, flags);
  const [file] = stage.needed();
  const role = stage.givenRoleOf(file);
  await showTree(
    await openSubject(game, file, { role, leaves: "if all match", setup: await loadSetup(flags) }),
    stage,
    flags,
  );
}

function isLevel(game: Game, reference: string): boolean {
  if (!YAML_FILE.test(reference) || isFolder(reference)) return isLevelName(game, reference);
  return kindOfFile(readYaml(reference), game) === "level";
}

function showLevel(game: Game, level: Level, { out }: Flags): void {
  if (out !== undefined && !YAML_FILE.test(out))
    throw new InputError("a level is written as YAML. Give --out a name that ends in .yaml.");
  printParagraphs(
    ...(game.library?.describeLevel(level) ?? [stringify(level).trimEnd().split("\n")]),
    out === undefined ? [] : [`Written: ${writeWhole(out, levelFile(game, level), { overwrite: false })}`],
  );
}

async function showTree(opened: Subject, stage: CommandStage, flags: Flags): Promise<void> {
  const { out, subtree } = flags;
  const [bot] = opened.bot ? applyParams([opened.bot], flags) : [];
  const whole = bot ? subjectOf(opened.name, bot) : opened;
  const isPlayed = (flags.levels ?? flags.seeds) !== undefined;
  const isWrittenOut = out !== undefined && !/\.svg$/i.test(out);
  if ((isPlayed || isWrittenOut) && (!bot || subtree !== undefined))
    throw new InputError(`only a whole bot can be ${isPlayed ? "played" : "written as YAML or XML"}.`);
  if (!isWrittenOut) checkReplaceable(out, "a drawing of a tree");
  const counts = isPlayed ? await countTicks(playable(bot!), stage, flags) : undefined;
  const noteOn = counts && ((node: ExpandedNode): string => describeCount(counts[node.index]!));
  const roots = bot?.lacksMainTree && subtree === undefined ? whole.root.children : [partOf(whole, subtree).root];
  const saved = isWrittenOut
    ? await writeTree(bot!, whole.name, out)
    : out && [`Written: ${writeWhole(out, treeSvg(partOf(whole, subtree).root, whole.vocabulary, noteOn))}`];
  printParagraphs(
    [bot?.name ?? whole.name, ...(bot?.description ? [bot.description] : [])],
    ...roots.map((root) => drawTree(root, whole.vocabulary, noteOn).split("\n")),
    await describeSeats(stage),
    saved || [],
  );
}

async function describeSeats(stage: CommandStage): Promise<string[]> {
  const { game, seating } = stage;
  if (seating.seat === undefined || !isNpcSeat(game, seating.seat) || !game.npcs?.describe) return [];
  const lines = (await stage.matchups()).map(
    ({ level, seats: [seat] }) => `As ${seat} in ${level.name}: ${game.npcs!.describe!(level, seat!)}`,
  );
  return [...new Set(lines)];
}

async function writeTree(bot: Bot, file: string, out: string): Promise<string[]> {
  const { text, notes } = await convertTree(bot, formatOf(out) === "XML" ? "XML" : "YAML", file);
  return [...notes, `Written: ${writeWhole(out, text, { overwrite: false })}`];
}

async function countTicks(bot: Bot, stage: CommandStage, flags: Flags): Promise<NodeCount[]> {
  if (bot.role !== stage.role)
    throw new InputError(`${describeWrongRole(bot.role, stage.role)} Name its seat.`, bot.name);
  const batch = everyEpisode([bot], await stage.matchups(), flags.seeds ?? { first: 0, count: 100 }, {
    observe: { nodeCounts: true },
  });
  const counts: NodeCount[] = [];
  await withRunner(flags, bot.game, async (runner) => {
    for await (const result of runner.play(batch)) addNodeCounts(counts, result);
  });
  return counts;
}

function describeCount(count: NodeCount): string {
  const ticks = ticksOf(count);
  const share = (part: number): string =>
    part < ticks / 200 ? "<1%" : part < ticks && part > ticks * 0.995 ? ">99%" : percent(part / ticks);
  const shares = STATUSES.filter((status) => count[status] > 0).map(
    (status) => `${LETTERS[status]} ${share(count[status])}`,
  );
  return ticks === 0 ? "never ticked" : `${plural(ticks, "tick")}: ${shares.join(", ")}`;
}
