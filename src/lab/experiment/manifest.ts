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
import type { Level } from "../../game/contract.ts";
import type { Round } from "../../game/matchup.ts";
import { botFile } from "../../game/read-bot.ts";
import { declarationOf, levelFile } from "../../load/level-file.ts";
import { seatFlags } from "../../load/seating.ts";
import type { Experiment } from "./load-experiment.ts";

export const GAME_COPY = "inputs/game.js";

/** A hash of all that decides the rows, names included. */
export function fingerprintOf(
  { contenders, matchups, role: { game }, seeds, until, weights }: Experiment,
  hash = game.code?.hash,
): string {
  return digest([
    game.code ? [game.rulesVersion, hash] : game.rulesVersion,
    contenders.map(({ bot }) => [bot.name, botHash(bot)]),
    matchups.map((matchup) => [matchup.name, ...(matchup.fingerprint ?? [matchup.hash])]),
    seeds,
    weights,
    ...(until ? [until] : []),
  ]);
}

/** What 0.2.0 called this experiment, if the folder has its very game. That release hashed all default exports under one name. */
export function formerFingerprintOf(experiment: Experiment, folder: string): string | undefined {
  const [{ code }, copy] = [experiment.role.game, join(folder, GAME_COPY)];
  if (!code || !existsSync(copy)) return undefined;
  const hash = digest(code.portable.replaceAll(/\b\w+_default\b/g, "_default"));
  const isSameCode = readText(copy, Infinity) === code.portable;
  return isSameCode ? fingerprintOf(experiment, hash) : undefined;
}

/** Where the copy of a bot or level lies in the output folder. The number keeps the order, and names apart. */
export function botPath({ bots }: Experiment, bot: Bot): string {
  return `inputs/bots/${numbered(bots, bot)}${botFile(bot).extension}`;
}

function levelPath(experiment: Experiment, level: Level): string {
  return isCopied(level) ? `inputs/levels/${numbered(levelsOf(experiment), level)}.yaml` : declarationOf(level)!.name;
}

function levelEntry(experiment: Experiment, level: Level): string | object {
  const [path, declared] = [levelPath(experiment, level), declarationOf(level)];
  return declared && level.name !== path ? { level: path, name: level.name, params: declared.changes } : path;
}

function opponentPath(experiment: Experiment, bot: Bot): string {
  const all = othersIn(experiment);
  return `inputs/opponents/${all.indexOf(bot) + 1}-${slug(bot.name)}${botFile(bot).extension}`;
}

/** The flags that choose one of its episodes, in the output folder. */
export function episodeFlags(experiment: Experiment, { matchup, seat, seed }: Round): (string | number)[] {
  const others = seatFlags(matchup, seat, (bot) => opponentPath(experiment, bot));
  const changes = Object.entries(declarationOf(matchup.level)?.changes ?? {});
  const params = changes.flatMap(([name, value]) => ["--level-param", `${name}=${JSON.stringify(value)}`]);
  return ["--level", levelPath(experiment, matchup.level), ...params, ...others, "--seed", seed];
}

const levelsOf = memoize(({ matchups }: Experiment) => [...new Set(matchups.map(({ level }) => level))]);
const othersIn = ({ seating }: Experiment): Bot[] => [...seating.opponents, ...Object.values(seating.fixed)];

/** The levels that are in a game's own code are copied with it. */
function isCopied(level: Level): boolean {
  return declarationOf(level) === undefined;
}

function numbered<Named extends { readonly name: string }>(all: readonly Named[], one: Named): string {
  return `${String(all.findIndex(({ name }) => name === one.name) + 1).padStart(String(all.length).length, "0")}-${slug(one.name)}`;
}

/** The manifest is itself an experiment file, over copies of the inputs, so running it repeats the experiment. */
export function writeManifest(experiment: Experiment, draft: Draft): void {
  const { name, description, bots, contenders, role, axes, levelPoints, namedContrasts, seeds, until, weights } =
    experiment;
  const [{ game }, levels] = [role, levelsOf(experiment)];
  const manifest = {
    name,
    description,
    game: game.code && GAME_COPY,
    bots: bots.map((bot) => ({
      bot: botPath(experiment, bot),
      name: bot.name,
      ...(bot.script && { params: bot.params }),
    })),
    levels: levels.every(isCopied) ? "inputs/levels" : levels.map((level) => levelEntry(experiment, level)),
    ...experiment.seating.toOptions((bot) => opponentPath(experiment, bot)),
    seeds: formatSeeds(seeds),
    baseline: contenders[0]!.base.name,
    reward: weights,
    grid: Object.fromEntries(axes.flatMap(({ key, of, values }) => (of === "level" ? [] : [[key, values]]))),
    contrasts: namedContrasts,
    measure: experiment.measure,
    until,
    manifest: {
      fingerprint: fingerprintOf(experiment),
      btlab: VERSION,
      rulesVersion: game.rulesVersion,
      botHashes: Object.fromEntries(contenders.map(({ bot }) => [bot.name, botHash(bot)])),
      levelHashes: Object.fromEntries(experiment.matchups.map((matchup) => [matchup.name, matchup.hash])),
      levelGrid: levelPoints.size > 0 ? { axes, points: Object.fromEntries(levelPoints) } : undefined,
    },
  };
  draft.write(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const bot of bots) draft.write(botPath(experiment, bot), botFile(bot).text);
  for (const bot of othersIn(experiment)) draft.write(opponentPath(experiment, bot), botFile(bot).text);
  for (const level of levels.filter(isCopied)) draft.write(levelPath(experiment, level), levelFile(game, level, true));
  if (game.code) draft.write(GAME_COPY, game.code.portable);
}
