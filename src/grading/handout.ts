import { stringify } from "yaml";
import { formatSeeds } from "../base/seeds.ts";
import { commandLine, slug } from "../base/wording.ts";
import { readForEditing } from "../files/edit-file.ts";
import { packagePath } from "../files/package-files.ts";
import { vocabularyOf } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { levelHashOf, mainLevelsOf } from "../game/level.ts";
import { botSchema, toJsonSchema } from "../language/json-schema.ts";
import { builtInName, levelFile } from "../load/load-levels.ts";
import type { Rubric } from "./rubric.ts";

export const GAME_FILE = "game.js";

/** How a student's folder refers to a level: by its built-in name, or as a file under levels/. */
export function levelReference(game: Game, level: Level): string {
  const isPlain = slug(level.name) === level.name;
  return (
    builtInName(level) ?? `levels/${slug(level.name)}${isPlain ? "" : `-${levelHashOf(game, level).slice(1, 7)}`}.yaml`
  );
}

/**
 * The rubric and all that it needs, by path. It is written afresh from the data, so that for students
 * nothing hidden can come along, not even in a comment.
 */
export function rubricFiles(rubric: Rubric, reader: "student" | "grader"): Map<string, string> {
  const { game } = rubric;
  const files = new Map<string, string>(game.code && [[GAME_FILE, game.code.portable]]);
  function refer(levels: readonly Level[]): string[] {
    for (const level of levels) if (!builtInName(level)) files.set(levelReference(game, level), levelFile(game, level));
    return levels.map((level) => levelReference(game, level));
  }
  const { allowCustomLeaves, hiddenSeeds, secret, seeds, starter } = rubric.file;
  const isGrader = reader === "grader";
  const data = {
    name: rubric.name,
    game: game.code && GAME_FILE,
    rulesVersion: game.rulesVersion,
    seeds: formatSeeds(seeds),
    ...(isGrader && { hiddenSeeds, secret, starter: starter && "bot.yaml" }),
    allowCustomLeaves,
    criteria: rubric.criteria.map(({ trials, ...criterion }) => ({
      ...criterion,
      levels: trials && refer(trials.practice.levels),
      seeds: criterion.seeds && formatSeeds(criterion.seeds),
      hiddenLevels: isGrader && criterion.hiddenLevels ? refer(trials!.graded.levels) : undefined,
      hiddenSeeds: isGrader ? criterion.hiddenSeeds : undefined,
    })),
  };
  return files.set("rubric.yaml", stringify(data)).set("bot.yaml", rubric.starter.text);
}

/** All that `btlab init` writes, by path. */
export function starterFiles(rubric: Rubric): Map<string, string> {
  const files = rubricFiles(rubric, "student");
  const { game } = rubric;
  const shipped = (path: string): string => readForEditing(packagePath(path));
  const [first] = rubric.criteria.flatMap(({ trials }) => trials?.practice.levels ?? []);
  const level = first ? levelReference(game, first) : mainLevelsOf(game)[0]!;
  const spec = shipped("assignment/spec.yaml").replace(
    "level: tutorial",
    () => `level: ${JSON.stringify(level).replace(/^"([\w./-]+)"$/, "$1")}`,
  );
  // The first case is about a subtree of the built-in starter.
  const cases = rubric.file.starter === undefined && !game.code ? spec : spec.replace(/ {2}- name:[^]*?\n\n/, "");
  const readme = shipped("assignment/README.md").replaceAll("tutorial", () => commandLine([level]));
  return files
    .set("bot.yaml", `# yaml-language-server: $schema=schemas/bot.json\n${rubric.starter.text}`)
    .set("schemas/bot.json", `${JSON.stringify(toJsonSchema(botSchema, vocabularyOf({ game })))}\n`)
    .set("spec.yaml", game.code ? cases.replace("cases:", `game: ${GAME_FILE}\ncases:`) : cases)
    .set("README.md", game.code ? readme.replaceAll(/(btlab \w+ bot\.yaml[^`]*)/g, `$1 --game ${GAME_FILE}`) : readme);
}
