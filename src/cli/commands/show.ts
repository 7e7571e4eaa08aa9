import { stringify } from "yaml";
import { InputError } from "../../base/diagnostic.ts";
import { percent, plural } from "../../base/wording.ts";
import { isFolder, readYaml } from "../../files/read-file.ts";
import { XML_FILE, YAML_FILE } from "../../files/references.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { type Duel, enemyPlacesOf } from "../../game/enemy-side.ts";
import { kindOfFile } from "../../game/file-kind.ts";
import type { NodeCount } from "../../game/play.ts";
import { playable } from "../../game/read-bot.ts";
import { addNodeCounts, ticksOf } from "../../lab/node-counts.ts";
import { drawTree } from "../../language/draw-tree.ts";
import { Cast } from "../../load/cast.ts";
import { convertTree } from "../../load/convert-tree.ts";
import { levelFile } from "../../load/level-file.ts";
import { checkSide } from "../../load/load-bots.ts";
import { isLevelName } from "../../load/load-levels.ts";
import { openSubject, partOf, type Subject, subjectOf } from "../../load/subject.ts";
import { treeSvg } from "../../reports/tree-svg.tsx";
import { everyEpisode } from "../../run/runner.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { LETTERS, STATUSES } from "../../tree/status.ts";
import { gameOf } from "../game-flag.ts";
import type { BatchFlags } from "../options.ts";
import { applyParams, levelsFor } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type Stage, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

type Flags = Partial<BatchFlags> & { readonly subtree?: string };

export default async function show(reference: string | undefined, flags: Flags): Promise<void> {
  const named = [reference ?? []].flat();
  const game = await gameOf(flags, named);
  if (reference !== undefined && isLevel(game, reference)) {
    const cast = await Cast.of(game, named, flags);
    const levels = await levelsFor(game, named, flags);
    for (const level of cast.place === undefined ? cast.stage(levels) : levels) showLevel(game, level, flags);
    return;
  }
  const stage = await stageOf(named, flags);
  const side = flags.enemy ? stage.game : game;
  await showTree(await openSubject(side, stage.needed()[0], { games: "if it has them all" }), stage, flags);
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

async function showTree(opened: Subject, stage: Stage, flags: Flags): Promise<void> {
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
    bot?.game === stage.game && stage.game.playerSide
      ? describePlaces(stage.game, (await stage.levels()) as Duel[])
      : [],
    saved || [],
  );
}

function describePlaces(game: Game, duels: readonly Duel[]): string[] {
  const places = enemyPlacesOf(game);
  return [
    ...new Set(
      duels.flatMap((duel) =>
        places.describe ? `As ${duel.place} in ${duel.level.name}: ${places.describe(duel)}` : [],
      ),
    ),
  ];
}

async function writeTree(bot: Bot, file: string, out: string): Promise<string[]> {
  const { text, notes } = await convertTree(bot, XML_FILE.test(out) ? "XML" : "YAML", file);
  return [...notes, `Written: ${writeWhole(out, text, { overwrite: false })}`];
}

async function countTicks(bot: Bot, stage: Stage, flags: Flags): Promise<NodeCount[]> {
  checkSide(stage.game, bot);
  const batch = everyEpisode([bot], await stage.levels(), flags.seeds ?? { first: 0, count: 100 }, {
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
