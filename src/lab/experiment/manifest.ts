import { digest } from "../../base/digest.ts";
import { formatSeeds } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { type Draft, MANIFEST } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { levelHashOf } from "../../game/level.ts";
import { botFile } from "../../game/read-bot.ts";
import { levelFile } from "../../load/level-file.ts";
import { builtInName } from "../../load/load-levels.ts";
import type { Experiment } from "./load-experiment.ts";

export const GAME_COPY = "inputs/game.js";

/** A hash of all that decides the rows, names included. */
export function fingerprintOf({ contenders, game, levels, seeds, weights }: Experiment): string {
  return digest([
    game.code ? [game.rulesVersion, game.code.hash] : game.rulesVersion,
    contenders.map(({ bot }) => [bot.name, botHash(bot)]),
    levels.map((level) => [level.name, ...(game.levelFingerprint?.(level) ?? [levelHashOf(game, level)])]),
    seeds,
    weights,
  ]);
}

/** Where the copy of a bot or level lies in the output folder. The number keeps the order, and names apart. */
export function botPath({ bots }: Experiment, bot: Bot): string {
  return `inputs/bots/${numbered(bots, bot)}${botFile(bot).extension}`;
}

export function levelPath({ game, levels }: Experiment, level: Level): string {
  return isCopied(game, level) ? `inputs/levels/${numbered(levels, level)}.yaml` : level.name;
}

/** The levels that are in a game's own code are copied with it. */
function isCopied(game: Game, level: Level): boolean {
  return !Object.hasOwn(game.levels, builtInName(level) ?? "");
}

function numbered<Named extends { readonly name: string }>(all: readonly Named[], one: Named): string {
  return `${String(all.indexOf(one) + 1).padStart(String(all.length).length, "0")}-${slug(one.name)}`;
}

/** The manifest is itself an experiment file, over copies of the inputs, so running it repeats the experiment. */
export function writeManifest(experiment: Experiment, draft: Draft): void {
  const { name, description, bots, contenders, game, grid, levels, seeds, weights } = experiment;
  const manifest = {
    name,
    description,
    game: game.code && GAME_COPY,
    bots: bots.map((bot) => ({
      bot: botPath(experiment, bot),
      name: bot.name,
      ...(bot.script && { params: bot.params }),
    })),
    levels: levels.every((level) => isCopied(game, level))
      ? "inputs/levels"
      : levels.map((level) => levelPath(experiment, level)),
    seeds: formatSeeds(seeds),
    baseline: contenders[0]!.bot.name,
    reward: weights,
    grid,
    manifest: {
      fingerprint: fingerprintOf(experiment),
      btlab: VERSION,
      rulesVersion: game.rulesVersion,
      botHashes: Object.fromEntries(contenders.map(({ bot }) => [bot.name, botHash(bot)])),
      levelHashes: Object.fromEntries(levels.map((level) => [level.name, levelHashOf(game, level)])),
    },
  };
  draft.write(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const bot of bots) draft.write(botPath(experiment, bot), botFile(bot).text);
  for (const level of levels.filter((one) => isCopied(game, one)))
    draft.write(levelPath(experiment, level), levelFile(game, level, true));
  if (game.code) draft.write(GAME_COPY, game.code.portable);
}
