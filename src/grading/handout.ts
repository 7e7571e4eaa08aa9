import { stringify } from "yaml";
import { formatSeeds } from "../base/seeds.ts";
import { commandLine, slug } from "../base/wording.ts";
import { vocabularyOf } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { levelHashOf, mainLevelsOf } from "../game/level.ts";
import { botSchema, toJsonSchema } from "../language/json-schema.ts";
import { levelFile } from "../load/level-file.ts";
import { builtInName } from "../load/load-levels.ts";
import { assignmentFile } from "./assignment.ts";
import { practiceLevelsOf, type Rubric } from "./rubric.ts";

const GAME_FILE = "game.js";

/** A btlab command, as a student runs it in the folder that `btlab init` made. */
export function studentCommand(game: Game, words: readonly (string | number)[]): string {
  return commandLine(["btlab", ...words, ...(game.code ? ["--game", GAME_FILE] : [])]);
}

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
  const [first] = practiceLevelsOf(rubric);
  const level = first ? levelReference(game, first) : mainLevelsOf(game)[0]!;
  return files
    .set("bot.yaml", `# yaml-language-server: $schema=schemas/bot.json\n${rubric.starter.text}`)
    .set("schemas/bot.json", `${JSON.stringify(toJsonSchema(botSchema, vocabularyOf({ game })))}\n`)
    .set("spec.yaml", specFor(rubric, level))
    .set("README.md", readmeFor(game, level));
}

function specFor({ file, game }: Rubric, level: string): string {
  return [
    "# Tests for your bot. Run them with: btlab test spec.yaml\n",
    game.code ? `game: ${GAME_FILE}\n` : "",
    "cases:\n",
    // The game's own cases are about its own starter.
    file.starter === undefined ? assignmentFile(game, "cases.yaml") : "",
    "  # This fails until your bot can win.\n",
    stringify([
      { name: "the bot wins most games", bot: "bot.yaml", level, seeds: 20, expect: { win: { meanMin: 0.5 } } },
    ]).replace(/^(?=.)/gm, "  "),
  ].join("");
}

function readmeFor(game: Game, level: string): string {
  const row = (words: readonly (string | number)[], does: string): string =>
    `| \`${studentCommand(game, words)}\` | ${does} |\n`;
  return [
    "# Your bot\n\nEdit `bot.yaml`, and hand that file in. Run these in this folder:\n\n| Command | Does |\n|---|---|\n",
    row(["studio", "bot.yaml"], "Edits the tree in your browser, and plays it as you go."),
    row(["check", "bot.yaml"], "Finds errors and likely mistakes."),
    row(["run", "bot.yaml", "--levels", level], "Plays 100 games, and says how they went."),
    row(["replay", "bot.yaml", "--level", level, "--seed", 0], "Makes a page on which to watch one game."),
    row(["test", "spec.yaml"], "Runs your own tests."),
    row(["grade", "bot.yaml"], "Marks it by `rubric.yaml`. Your instructor may grade on other seeds and levels."),
  ].join("");
}
