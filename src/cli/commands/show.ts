import { InputError } from "../../base/diagnostic.ts";
import { percent, plural } from "../../base/wording.ts";
import { isFolder, readYaml } from "../../files/read-file.ts";
import { YAML_FILE } from "../../files/references.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { type Bot, expandBot, vocabularyOf } from "../../game/bot.ts";
import { keysOf, kindByKeys } from "../../game/file-kind.ts";
import type { NodeCount } from "../../game/play.ts";
import { type Level, MAIN_LEVELS } from "../../games/shooter/level.ts";
import { builtInCatalog, isBuiltInLevelName, loadLevels } from "../../games/shooter/level-files/load-levels.ts";
import { drawLevel, printLevel } from "../../games/shooter/level-files/print-level.ts";
import { addNodeCounts, ticksOf } from "../../lab/node-counts.ts";
import { drawTree } from "../../language/draw-tree.ts";
import { printBot } from "../../language/print-tree.ts";
import { loadBot } from "../../load/load-bots.ts";
import { treeSvg } from "../../reports/tree-svg.tsx";
import { everyEpisode } from "../../run/runner.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { LETTERS, STATUSES } from "../../tree/status.ts";
import type { BatchFlags } from "../options.ts";
import { applyParams, type ParamFlags } from "../params.ts";
import { printParagraphs, table } from "../print.ts";
import { withRunner } from "../with-runner.ts";

type Flags = Partial<BatchFlags> & ParamFlags;

export default async function show(reference: string, flags: Flags): Promise<void> {
  if (isLevel(reference)) for (const level of await loadLevels([reference])) showLevel(level, flags);
  else await showBot(applyParams([await loadBot(reference)], flags)[0]!, flags);
}

function isLevel(reference: string): boolean {
  if (!YAML_FILE.test(reference) || isFolder(reference)) return isBuiltInLevelName(reference);
  return kindByKeys(keysOf(readYaml(reference))) === "level";
}

function showLevel(level: Level, { out }: Flags): void {
  if (out !== undefined && !YAML_FILE.test(out))
    throw new InputError("a level is written as YAML. Give --out a name that ends in .yaml.");
  const { legend, rooms, rows } = drawLevel(level);
  const describe = (entry: unknown): string =>
    Object.entries(entry as object)
      .flatMap(([key, value]) =>
        value === undefined ? [] : value === true ? key : key === "name" ? String(value) : `${key}: ${value}`,
      )
      .join(", ");
  const key = Object.entries({ ...legend, ...rooms }).map(([symbol, entry]) => [symbol, describe(entry)]);
  printParagraphs(
    [
      `${level.name}: ${plural(level.rooms.length, "room")}, ${plural(level.enemies.length, "enemy", "enemies")}, ${level.timeLimitSeconds} s, enemy damage times ${level.enemyDamageScale}`,
    ],
    rows,
    ["@ start   > exit   # wall   + door   ~ hole", ...(key.length > 0 ? table(key, 2) : [])],
    out === undefined ? [] : [`Written: ${writeWhole(out, printLevel(level, builtInCatalog()), { overwrite: false })}`],
  );
}

async function showBot(bot: Bot, flags: Flags): Promise<void> {
  const { out } = flags;
  if (bot.script && out !== undefined && YAML_FILE.test(out))
    throw new InputError("a bot with leaves of its own cannot be written as YAML.");
  const counts = (flags.levels ?? flags.seeds) && (await countTicks(bot, flags));
  const noteOn = counts && ((node: ExpandedNode): string => describeCount(counts[node.index]!));
  const [root, vocabulary] = [expandBot(bot), vocabularyOf(bot)];
  const isYaml = out !== undefined && YAML_FILE.test(out);
  const saved =
    out && writeWhole(out, isYaml ? printBot(bot) : treeSvg(root, vocabulary, noteOn), { overwrite: !isYaml });
  printParagraphs(
    [bot.name, ...(bot.description ? [bot.description] : [])],
    drawTree(root, vocabulary, noteOn).split("\n"),
    saved ? [`Written: ${saved}`] : [],
  );
}

async function countTicks(bot: Bot, flags: Flags): Promise<NodeCount[]> {
  const batch = everyEpisode(
    [bot],
    await loadLevels(flags.levels ?? MAIN_LEVELS),
    flags.seeds ?? { first: 0, count: 100 },
    { observe: { nodeCounts: true } },
  );
  const counts: NodeCount[] = [];
  await withRunner(flags, async (runner) => {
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
