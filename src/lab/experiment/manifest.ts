import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../base/digest.ts";
import { memoize } from "../../base/memoize.ts";
import { formatSeeds } from "../../base/seeds.ts";
import { slug } from "../../base/wording.ts";
import { type Draft, MANIFEST } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import { readText } from "../../files/read-file.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Game, Level } from "../../game/contract.ts";
import { type Duel, opponentIn, partsOf, playerSideOf } from "../../game/enemy-side.ts";
import { levelHashOf } from "../../game/level.ts";
import { botFile } from "../../game/read-bot.ts";
import { levelFile } from "../../load/level-file.ts";
import { builtInName } from "../../load/load-levels.ts";
import type { Experiment } from "./load-experiment.ts";

export const GAME_COPY = "inputs/game.js";

/** A hash of all that decides the rows, names included. */
export function fingerprintOf({ contenders, game, levels, seeds, until, weights }: Experiment): string {
  return digest([
    game.code ? [game.rulesVersion, game.code.hash] : game.rulesVersion,
    contenders.map(({ bot }) => [bot.name, botHash(bot)]),
    levels.map((level) => [level.name, ...(game.levelFingerprint?.(level) ?? [levelHashOf(game, level)])]),
    seeds,
    weights,
    ...(until ? [until] : []),
  ]);
}

/** What 0.2.0 called this experiment, if the folder has its very game. That release hashed all default exports under one name. */
export function formerFingerprintOf(experiment: Experiment, folder: string): string | undefined {
  const [{ code }, copy] = [experiment.game, join(folder, GAME_COPY)];
  if (!code || !existsSync(copy)) return undefined;
  const hash = digest(code.portable.replaceAll(/\b\w+_default\b/g, "_default"));
  const isSameCode = readText(copy, Infinity) === code.portable;
  return isSameCode
    ? fingerprintOf({ ...experiment, game: { ...experiment.game, code: { ...code, hash } } })
    : undefined;
}

/** Where the copy of a bot or level lies in the output folder. The number keeps the order, and names apart. */
export function botPath({ bots }: Experiment, bot: Bot): string {
  return `inputs/bots/${numbered(bots, bot)}${botFile(bot).extension}`;
}

function levelPath(experiment: Experiment, level: Level): string {
  return isCopied(playerSideOf(experiment.game), level)
    ? `inputs/levels/${numbered(inputsOf(experiment).levels, level)}.yaml`
    : level.name;
}

function opponentPath(experiment: Experiment, bot: Bot): string {
  return `inputs/opponents/${numbered(inputsOf(experiment).opponents, bot)}${botFile(bot).extension}`;
}

/** The flags that choose one of its levels, in the output folder. */
export function levelFlags(experiment: Experiment, level: Level): string[] {
  if (!experiment.game.playerSide) return ["--level", levelPath(experiment, level)];
  const duel = level as Duel;
  const against = opponentPath(experiment, opponentIn(experiment.game, duel));
  return ["--level", levelPath(experiment, duel.level), "--enemy", duel.place, "--against", against];
}

const inputsOf = memoize(({ game, levels }: Experiment) => partsOf(game, levels));

/** The levels that are in a game's own code are copied with it. */
function isCopied(game: Game, level: Level): boolean {
  return !Object.hasOwn(game.levels, builtInName(level) ?? "");
}

function numbered<Named extends { readonly name: string }>(all: readonly Named[], one: Named): string {
  return `${String(all.findIndex(({ name }) => name === one.name) + 1).padStart(String(all.length).length, "0")}-${slug(one.name)}`;
}

/** The manifest is itself an experiment file, over copies of the inputs, so running it repeats the experiment. */
export function writeManifest(experiment: Experiment, draft: Draft): void {
  const { name, description, bots, contenders, game, axes, levelPoints, namedContrasts, seeds, until, weights } =
    experiment;
  const { levels, opponents, place } = inputsOf(experiment);
  const played = playerSideOf(game);
  const manifest = {
    name,
    description,
    game: game.code && GAME_COPY,
    bots: bots.map((bot) => ({
      bot: botPath(experiment, bot),
      name: bot.name,
      ...(bot.script && { params: bot.params }),
    })),
    levels: levels.every((level) => isCopied(played, level))
      ? "inputs/levels"
      : levels.map((level) => levelPath(experiment, level)),
    ...(place !== undefined && { enemy: place, against: opponents.map((bot) => opponentPath(experiment, bot)) }),
    seeds: formatSeeds(seeds),
    baseline: contenders[0]!.base.name,
    reward: weights,
    grid: Object.fromEntries(axes.flatMap(({ key, of, values }) => (of === "level" ? [] : [[key, values]]))),
    contrasts: namedContrasts,
    until,
    manifest: {
      fingerprint: fingerprintOf(experiment),
      btlab: VERSION,
      rulesVersion: game.rulesVersion,
      botHashes: Object.fromEntries(contenders.map(({ bot }) => [bot.name, botHash(bot)])),
      levelHashes: Object.fromEntries(experiment.levels.map((level) => [level.name, levelHashOf(game, level)])),
      levelGrid: levelPoints.size > 0 ? { axes, points: Object.fromEntries(levelPoints) } : undefined,
    },
  };
  draft.write(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const bot of bots) draft.write(botPath(experiment, bot), botFile(bot).text);
  for (const bot of opponents) draft.write(opponentPath(experiment, bot), botFile(bot).text);
  for (const level of levels.filter((one) => isCopied(played, one)))
    draft.write(levelPath(experiment, level), levelFile(played, level, true));
  if (game.code) draft.write(GAME_COPY, game.code.portable);
}
