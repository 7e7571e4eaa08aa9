import type { Command } from "commander";
import { MAX_SEED } from "../../base/seeds.ts";
import {
  assignmentOption,
  levelParamOption,
  levelsOption,
  nodesOption,
  outOption,
  paramOption,
  queueOption,
  rubricOption,
  seedsOption,
  subtreeOption,
  tickEveryOption,
  TRUSTED_HELP,
  wholeNumber,
  withSetupOptions,
  workersOption,
} from "../options.ts";
import { addCommand, lazily } from "./command.ts";

export function addStudentCommands(program: Command): void {
  program.commandsGroup("Write a bot (students):");

  addCommand(program, "init", "make a starter folder for an assignment", ["init mybot"])
    .description("make a student's starter folder, and say what the built-in trees would score")
    .argument("<folder>", "a new folder")
    .addOption(rubricOption())
    .addOption(assignmentOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .action(lazily(() => import("../commands/init.ts")));

  addCommand(program, "studio", "edit a bot in the browser, and watch it play", [
    "studio bot.yaml --levels tutorial level-1",
  ])
    .description("edit a bot in the browser, and watch it play as you go")
    .argument("[bot]", "a YAML file, new or not, or a built-in name to start from (default: bot.yaml)")
    .addOption(levelsOption())
    .addOption(levelParamOption())
    .option(
      "--port <port>",
      "where to listen (default: a free port, the same for the same file)",
      wholeNumber(1, 65_535),
    )
    .option("--export <folder>", "write it as a static page instead, for a course to host")
    .action(lazily(() => import("../commands/studio.ts")));

  withSetupOptions(
    addCommand(program, "check", "find the mistakes in a bot, or in any other btlab file", ["check bot.yaml"]),
    false,
  )
    .description("report the errors and likely mistakes in bots, levels and other btlab files")
    .argument("[files...]", "files, folders or built-in names; with none, --game is held to its contract")
    .addOption(levelsOption("none; give some to check the guns and enemies that a tree names"))
    .action(lazily(() => import("../commands/check.ts")));

  addCommand(program, "run", "play bots, and write a CSV row for each episode", [
    "run bot.yaml student --levels level-1 --seeds 1000",
  ])
    .description("play bots, print how they did, and write a CSV row for each episode")
    .argument("[bots...]", "files, folders or built-in names")
    .addOption(levelsOption())
    .addOption(seedsOption(100))
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(nodesOption())
    .addOption(outOption(".csv", "a new file under results/"))
    .action(lazily(() => import("../commands/run.ts")));

  addCommand(program, "replay", "see why one episode ended as it did", ["replay bot.yaml --level level-1 --seed 2"])
    .description("say why one episode ended as it did, and write a page on which to watch it")
    .argument("[bot]", "a file or a built-in name, or a recording from your own game")
    .option("--levels, --level <level>", "a file or a built-in name (default: the game's first, such as tutorial)")
    .option("--seed <seed>", "which episode", wholeNumber(0, MAX_SEED), 0)
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(nodesOption())
    .option("--hide-others", "leave every other seat's tree out of the page")
    .option("--tree <file>", "for a recording's spec, the tree that it tests")
    .option("--trusted", TRUSTED_HELP)
    .addOption(
      outOption(
        ".html or .csv or .yaml",
        "a page under results/; a CSV has a row for each tick, and YAML is a recording's spec",
      ),
    )
    .action(lazily(() => import("../commands/replay.ts")));

  withSetupOptions(
    addCommand(program, "show", "draw a bot's tree or a level's map", [
      "show bot.yaml --levels level-1",
      "show level-1",
    ]),
    false,
  )
    .description("draw a bot's tree or a level's map; given levels or seeds, count how often each node is ticked")
    .argument("[bot-or-level]", "a file or a built-in name")
    .addOption(levelsOption())
    .addOption(seedsOption())
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(subtreeOption())
    .addOption(outOption(".svg or .yaml or .xml", "none"))
    .action(lazily(() => import("../commands/show.ts")));

  addCommand(program, "profile", "score each skill, and say what to work on", ["profile bot.yaml"])
    .description("play the trials, score each skill from 0 to 100, and write a page that shows what to work on")
    .argument("<bots...>", "files, folders or built-in names")
    .addOption(levelsOption("trials"))
    .addOption(seedsOption(20))
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .option("--out <folder>", "where to write (default: a new folder under results/)")
    .action(lazily(() => import("../commands/profile.ts")));
}
