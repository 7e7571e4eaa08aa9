import { digest } from "../../base/digest.ts";
import { formatSeeds } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { type Draft, MANIFEST } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import { contentsHash, type Level, levelHash } from "../../games/shooter/level.ts";
import { printLevel } from "../../games/shooter/level-files/print-level.ts";
import { RULES_VERSION } from "../../games/shooter/rules.ts";
import { botFile } from "../../language/print-tree.ts";
import type { Experiment } from "./load-experiment.ts";

/** Stands for all that decides the rows, names included. */
export function fingerprintOf({ contenders, levels, seeds, weights }: Experiment): string {
  return digest([
    RULES_VERSION,
    contenders.map(({ bot }) => [bot.name, botHash(bot)]),
    levels.map((level) => [level.name, contentsHash(level), level.rooms, level.enemies.map(({ kind }) => kind.name)]),
    seeds,
    weights,
  ]);
}

/** Where the copy of a bot or level lies in the output folder. The number keeps the order, and names apart. */
export function botPath({ bots }: Experiment, bot: Bot): string {
  return `inputs/bots/${numbered(bots, bot)}${botFile(bot).extension}`;
}

export function levelPath({ levels }: Experiment, level: Level): string {
  return `inputs/levels/${numbered(levels, level)}.yaml`;
}

function numbered<Named extends { readonly name: string }>(all: readonly Named[], one: Named): string {
  return `${String(all.indexOf(one) + 1).padStart(String(all.length).length, "0")}-${slug(one.name)}`;
}

/** The manifest is itself an experiment file, over copies of the inputs, so running it repeats the experiment. */
export function writeManifest(experiment: Experiment, draft: Draft): void {
  const { name, description, bots, contenders, grid, levels, seeds, weights } = experiment;
  const manifest = {
    name,
    description,
    bots: bots.map((bot) => ({
      bot: botPath(experiment, bot),
      name: bot.name,
      ...(bot.script && { params: bot.params }),
    })),
    levels: "inputs/levels",
    seeds: formatSeeds(seeds),
    baseline: contenders[0]!.bot.name,
    reward: weights,
    grid,
    manifest: {
      fingerprint: fingerprintOf(experiment),
      btlab: VERSION,
      rulesVersion: RULES_VERSION,
      botHashes: Object.fromEntries(contenders.map(({ bot }) => [bot.name, botHash(bot)])),
      levelHashes: Object.fromEntries(levels.map((level) => [level.name, levelHash(level)])),
    },
  };
  draft.write(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const bot of bots) draft.write(botPath(experiment, bot), botFile(bot).text);
  for (const level of levels) draft.write(levelPath(experiment, level), printLevel(level));
}
