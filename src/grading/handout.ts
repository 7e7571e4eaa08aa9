// A rubric as files: the folder that students are given, and the copy that a grader keeps.
import { stringify } from "yaml";
import { formatSeeds } from "../base/seeds.ts";
import { commandLine, slug } from "../base/wording.ts";
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { type Duel, opponentIn, partsOf, playerSideOf, sideNameOf } from "../game/enemy-side.ts";
import { levelHashOf } from "../game/level.ts";
import { botFile } from "../game/read-bot.ts";
import { RUBRIC_FILE } from "../load/handout-folder.ts";
import { levelFile } from "../load/level-file.ts";
import { builtInName, isLevelName } from "../load/load-levels.ts";
import { starterNameOf } from "./assignment.ts";
import { fileKey } from "./output/file-key.ts";
import type { Criterion, Rubric } from "./rubric/rubric.ts";
import { GIVEN_SPECS, printInstructorsSpec } from "./specs.ts";

export const GAME_FILE = "game.js";

/** A btlab command, as a student runs it in the folder that `btlab init` made. */
export function studentCommand(game: Game, words: readonly (string | number)[]): string {
  return commandLine(["btlab", ...words, ...(game.code ? ["--game", GAME_FILE] : [])]);
}

/** How a student's folder refers to a level: by its built-in name, or as a file under levels/. */
function levelReference(game: Game, level: Level): string {
  const suffix = slug(level.name) === level.name ? "" : `-${levelHashOf(playerSideOf(game), level).slice(1, 7)}`;
  return builtInName(level) ?? `levels/${slug(level.name)}${suffix}.yaml`;
}

/** Even a built-in one is copied, since a name does not say whether a bot is the instructor's own. */
function opponentPath(bot: Bot): string {
  return `opponents/${fileKey(bot.name)}${botFile(bot).extension}`;
}

/** The flags that choose one of the rubric's levels, in a student's folder. */
export function levelFlags({ game }: Rubric, level: Level): string[] {
  if (!game.playerSide) return ["--level", levelReference(game, level)];
  const duel = level as Duel;
  return ["--level", levelReference(game, duel.level), "--against", opponentPath(opponentIn(game, duel))];
}

/**
 * The rubric and all that it needs, by path. It is written afresh from the data, so that for students
 * nothing hidden can come along, not even in a comment.
 */
export function rubricFiles(rubric: Rubric, reader: "student" | "grader"): Map<string, string> {
  const {
    game,
    file: { allowCustomLeaves, enemy, hiddenSeeds, late, secret, seeds, starter },
  } = rubric;
  const isGrader = reader === "grader";
  const files = new Map<string, string>(game.code && [[GAME_FILE, game.code.portable]]);
  const starterName = starterNameOf(game);

  /** A name such as `trials` is kept, since it stands for many. */
  function referToLevels(all: readonly Level[], written: readonly string[] | undefined): readonly string[] {
    const { levels } = partsOf(game, all);
    if (levels.every(builtInName) && written?.every((name) => !/[/\\:]/.test(name) && isLevelName(game, name)))
      return written;
    for (const level of levels)
      if (!builtInName(level)) files.set(levelReference(game, level), levelFile(playerSideOf(game), level));
    return levels.map((level) => levelReference(game, level));
  }

  function referToOpponent(bot: Bot): string {
    files.set(opponentPath(bot), botFile(bot).text);
    return opponentPath(bot);
  }

  function referToSpec({ cases, name }: Criterion): string | undefined {
    const path = `${GIVEN_SPECS}/${slug(name)}.yaml`;
    const top = { game: game.code && `../${GAME_FILE}`, [sideNameOf(game)]: `../${starterName}` };
    const free = files.has(path) ? path.replace(".yaml", `-${files.size}.yaml`) : path;
    if (cases) files.set(free, printInstructorsSpec(cases, top));
    return cases && free;
  }

  function dataOf(criterion: Criterion): object {
    const { cases: _, episodes, ...written } = criterion;
    const { hidden, hiddenLevels, levels, name, needs, points } = written;
    if (hidden && !isGrader) return { name, points, byHand: true, needs };
    return {
      ...written,
      spec: referToSpec(criterion),
      levels: episodes && referToLevels(episodes.practice.levels, levels ?? rubric.file.levels),
      against: episodes && game.playerSide && partsOf(game, episodes.practice.levels).opponents.map(referToOpponent),
      seeds: written.seeds && formatSeeds(written.seeds),
      hiddenLevels: isGrader && hiddenLevels ? referToLevels(episodes!.graded.levels, hiddenLevels) : undefined,
      hiddenSeeds: isGrader ? written.hiddenSeeds : undefined,
    };
  }

  const data = {
    name: rubric.name,
    game: game.code && GAME_FILE,
    rulesVersion: game.rulesVersion,
    enemy,
    seeds: formatSeeds(seeds),
    ...(isGrader && { hiddenSeeds, secret, starter: starter && starterName }),
    allowCustomLeaves,
    late,
    criteria: rubric.criteria.map(dataOf),
  };
  return files
    .set(RUBRIC_FILE, stringify(data, { aliasDuplicateObjects: false }))
    .set(starterName, rubric.starter.text);
}
