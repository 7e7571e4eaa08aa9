import { stringify } from "yaml";
import { reachOf } from "../analysis/explore/reach.ts";
import { vocabularyOf } from "../game/bot.ts";
import { sideNameOf } from "../game/enemy-side.ts";
import { mainLevelsOf } from "../game/level.ts";
import { printSpec } from "../lab/spec/write-spec.ts";
import { botSchema, toJsonSchema } from "../language/json-schema.ts";
import { subjectOf } from "../load/subject.ts";
import { assignmentFile, starterNameOf } from "./assignment.ts";
import { GAME_FILE, levelFlags, rubricFiles, studentCommand } from "./handout.ts";
import { practiceLevelsOf, type Rubric } from "./rubric/rubric.ts";
import { GIVEN_SPECS } from "./specs.ts";

/** All that `btlab init` writes, by path. */
export function starterFiles(rubric: Rubric): Map<string, string> {
  const { game, starter } = rubric;
  const [first] = practiceLevelsOf(rubric);
  const flags = first ? levelFlags(rubric, first) : [];
  const schema = `schemas/${sideNameOf(game)}.json`;
  return rubricFiles(rubric, "student")
    .set(starterNameOf(game), `# yaml-language-server: $schema=${schema}\n${starter.text}`)
    .set(schema, `${JSON.stringify(toJsonSchema(botSchema, vocabularyOf({ game })))}\n`)
    .set("spec.yaml", game.playerSide ? enemysSpec(rubric) : botsSpec(rubric, flags[1] ?? mainLevelsOf(game)[0]!))
    .set("README.md", readmeFor(rubric, flags));
}

function specHeader({ game }: Rubric): string {
  return `# Tests for your ${sideNameOf(game)}. Run them with: btlab test spec.yaml\n${game.code ? `game: ${GAME_FILE}\n` : ""}`;
}

function botsSpec(rubric: Rubric, level: string): string {
  const wins = {
    name: "the bot wins most games",
    bot: "bot.yaml",
    level,
    seeds: 20,
    expect: { win: { meanMin: 0.5 } },
  };
  return [
    specHeader(rubric),
    "cases:\n",
    // The game's own cases are about its own starter.
    rubric.file.starter === undefined ? assignmentFile(rubric.game, "cases.yaml") : "",
    "  # This fails until your bot can win.\n",
    stringify([wins]).replace(/^(?=.)/gm, "  "),
  ].join("");
}

function enemysSpec(rubric: Rubric): string {
  const {
    game,
    starter: { bot },
  } = rubric;
  const [first] = reachOf(subjectOf(bot.name, bot), { tickSeconds: 1 / game.ticksPerSecond, limit: 1000 }).scenarios();
  const cases = first ? [{ ...first, name: "one thing that the starter does" }] : [];
  return (
    specHeader(rubric) +
    printSpec("spec.yaml", {
      game: { ...game, code: undefined },
      subject: subjectOf(starterNameOf(game), bot),
      subtree: undefined,
      cases,
    })
  );
}

function readmeFor({ brief, criteria, game }: Rubric, flags: readonly string[]): string {
  const file = starterNameOf(game);
  const handedIn = criteria.some(({ ownSpec }) => ownSpec) ? "it in with `spec.yaml`" : "that file in";
  const row = (words: readonly (string | number)[], does: string): string =>
    `| \`${studentCommand(game, words)}\` | ${does} |\n`;
  return [
    brief === undefined ? `# Your ${sideNameOf(game)}\n\n` : `${brief.trimEnd()}\n\n## Commands\n\n`,
    `Edit \`${file}\`, and hand ${handedIn}. Run these in this folder, where they use the assignment's levels:\n\n| Command | Does |\n|---|---|\n`,
    row(["studio", file], "Edits the tree in your browser, and plays it as you go."),
    row(["check", file], "Finds errors and likely mistakes."),
    game.playerSide ? row(["show", file], "Draws the tree, and gives the limits of its place in each level.") : "",
    row(["run", file], "Plays 100 games on each level, and says how they went."),
    row(["replay", file, ...flags, "--seed", 0], "Makes a page on which to watch one game."),
    row(["test", "spec.yaml"], "Runs your own tests."),
    criteria.some(({ cases, hidden }) => cases && !hidden)
      ? row(["test", GIVEN_SPECS], "Runs the cases and rules that you were given, and shows how one fails.")
      : "",
    row(["grade", file], "Marks it by `rubric.yaml`. Your instructor may grade on other seeds and levels."),
  ].join("");
}
