import type { Command } from "commander";
import {
  assignmentOption,
  layoutOption,
  levelParamOption,
  levelsOption,
  outOption,
  positiveNumber,
  queueOption,
  rubricOption,
  seedsOption,
  wholeNumber,
  workersOption,
} from "../options.ts";
import { addCommand, lazily } from "./command.ts";

export function addInstructorCommands(program: Command): void {
  program.commandsGroup("Run a course (instructors):");

  addCommand(program, "grade", "grade a class's download, or one bot", [
    "grade submissions.zip --rubric rubric.yaml --out graded",
    "grade graded --late stragglers.zip",
    "grade bot.yaml",
  ])
    .description("grade a class's download, or check one bot against the rubric")
    .argument("<submissions>", "a zip, a folder, a single bot, or a folder of grades to grade again")
    .addOption(
      rubricOption(
        "the one that the grades had, or a handout's, or the rubric.yaml beside a single bot, or else the built-in one",
      ),
    )
    .addOption(assignmentOption())
    .option("--out <folder>", "where to write (default: a new folder under results/; nothing, for a single bot)")
    .addOption(layoutOption())
    .option("--late <downloads...>", "more downloads, whose new or changed work is added as late")
    .option("--earlier <classes...>", "earlier years' downloads or graded folders, to look for copies of")
    .option("--gradebook <file>", "a Canvas export or Moodle worksheet, to fill in as gradebook.csv")
    .option("--column <name>", "the gradebook's column to fill (default: Grade)")
    .option(
      "--id-column <name>",
      "the gradebook's column that holds the download's ids, if the two are from different systems",
    )
    .option("--out-of <points>", "what a full score is worth in the gradebook", positiveNumber)
    .option(
      "--time-limit <seconds>",
      "processor time for one submission, before it goes to review (default: 60, and 0.5 for each episode)",
      positiveNumber,
    )
    .addOption(workersOption())
    .addOption(queueOption())
    .action(lazily(() => import("../commands/grade.ts")));

  addCommand(program, "tournament", "rate a class's trees against each other", ["tournament submissions.zip --out cup"])
    .description(
      "play every tree against every other that it can meet, or on given levels, and write ratings and a page for the class",
    )
    .argument("[entries...]", "downloads, folders, files or built-in names, of bots, enemies or both")
    .option("--bots <entries...>", "entries that are all taken for bots")
    .option("--enemies <entries...>", "entries that are all taken for enemies")
    .option("--seat, --enemy <seat>", "the level's seat that enemies take (default: its boss)")
    .addOption(levelsOption("the game's arena, or its main ones if there are only bots"))
    .addOption(levelParamOption())
    .addOption(seedsOption("enough for about 400 episodes an entry"))
    .option("--names", "put real names on the page, in place of pseudonyms")
    .addOption(layoutOption())
    .option("--out <folder>", "where to write (default: a new folder under results/)")
    .addOption(workersOption())
    .addOption(queueOption())
    .action(lazily(() => import("../commands/tournament.ts")));

  addCommand(program, "gradescope", "build a Gradescope autograder", ["gradescope --rubric rubric.yaml"])
    .description("build a Gradescope autograder")
    .addOption(rubricOption())
    .addOption(assignmentOption())
    .option("--minutes <minutes>", "the timeout that is set in Gradescope", wholeNumber(1, 40), 10)
    .option("--show-hidden", "show scores from hidden seeds and levels at once, and not only when grades are published")
    .addOption(outOption(".zip", "autograder.zip"))
    .action(lazily(() => import("../commands/gradescope.ts")));
}
