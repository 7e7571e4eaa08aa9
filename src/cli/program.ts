import { Command, Option } from "commander";
import { MAX_SEED } from "../base/seeds.ts";
import { VERSION } from "../files/package-files.ts";
import {
  againstOption,
  assignmentOption,
  enemyOption,
  fileOption,
  gameOption,
  layoutOption,
  levelParamOption,
  levelsOption,
  limitOption,
  numberFromZero,
  outOption,
  paramOption,
  positiveNumber,
  queueOption,
  repeated,
  rubricOption,
  seedsOption,
  subtreeOption,
  tickEveryOption,
  wholeNumber,
  workersOption,
} from "./options.ts";

const TAKE_ENEMIES = ["run", "check", "show", "replay", "studio", "experiment", "ablate", "evolve", "env"];

const LISTS = ["--levels", "--against", "--late", "--earlier", "--leaves", "--unseen"];

type Action = (...parameters: never[]) => unknown;

/** A command's code is loaded only when it runs, so that each starts quickly. */
function lazily(load: () => Promise<{ default: Action }>): (...parameters: unknown[]) => Promise<void> {
  return async (...parameters) => {
    const command = await load();
    await command.default(...(parameters as never[]));
  };
}

/** Commander's message, less any password in an address, and with a hint where a list may have taken the argument. */
function usageError(text: string, words: readonly string[]): string {
  const swallowed = text.includes("missing required argument") && words.find((word) => LISTS.includes(word));
  return (
    text.replace(/:\/\/\S*@/g, "://") +
    (swallowed ? `Put it before ${swallowed}, which takes all the words after it.\n` : "")
  );
}

export function createProgram(words: readonly string[] = []): Command {
  const program = new Command("btlab")
    .description("Script game bots as behaviour trees, and measure them.")
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(usageError(text, words)) })
    .exitOverride();

  program
    .command("run")
    .description("play bots, print how they did, and write a CSV row for each episode")
    .argument("[bots...]", "files, folders or built-in names")
    .addOption(levelsOption())
    .addOption(seedsOption(100))
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(outOption(".csv", "a new file under results/"))
    .action(lazily(() => import("./commands/run.ts")));

  program
    .command("check")
    .description("report the errors and likely mistakes in bots, levels and other btlab files")
    .argument("[files...]", "files, folders or built-in names; with none, --game is held to its contract")
    .addOption(levelsOption("none; a tree is then told of their guns, enemies and limits"))
    .action(lazily(() => import("./commands/check.ts")));

  program
    .command("show")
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
    .action(lazily(() => import("./commands/show.ts")));

  program
    .command("replay")
    .description("say why one episode ended as it did, and write a page on which to watch it")
    .argument("[bot]", "a file or a built-in name")
    .option("--level <level>", "a file or a built-in name (default: the game's first, such as tutorial)")
    .option("--seed <seed>", "which episode", wholeNumber(0, MAX_SEED), 0)
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(outOption(".html or .csv", "a page under results/; a CSV has a row for each tick"))
    .action(lazily(() => import("./commands/replay.ts")));

  program
    .command("studio")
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
    .action(lazily(() => import("./commands/studio.ts")));

  program
    .command("profile")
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
    .action(lazily(() => import("./commands/profile.ts")));

  program
    .command("test")
    .description("run spec files, which pin a tree's behaviour tick by tick, by rules or by its results")
    .argument("<specs...>", "files or folders")
    .option("--update", "write the actual traces back into the files")
    .option("--bot <tree>", "test this file in place of the trees that the specs name")
    .option("--coverage", "draw each tree with the results and halts that no case exercised")
    .addOption(
      new Option("--min-coverage <percent>", "the same, and fail if a tree's coverage is under this").argParser(
        wholeNumber(0, 100),
      ),
    )
    .addOption(limitOption())
    .addOption(fileOption("--junit <file>", ".xml", "also write a JUnit report"))
    .addOption(workersOption())
    .addOption(queueOption())
    .action(lazily(() => import("./commands/test.ts")));

  program
    .command("pin")
    .description("write a spec that gives every node of a tree each result and each halt that it can have")
    .argument("<tree>", "a YAML or XML file, or a built-in name")
    .addOption(subtreeOption())
    .addOption(limitOption())
    .addOption(outOption(".yaml", "the tree's name, with .spec.yaml"))
    .action(lazily(() => import("./commands/pin.ts")));

  program
    .command("diff")
    .description("prove that two trees always do the same, or tell the shortest story in which they do not")
    .argument("<before>", "a YAML or XML file, or a built-in name")
    .argument("<after>")
    .addOption(subtreeOption())
    .addOption(limitOption())
    .addOption(
      fileOption(
        "--out <file>",
        ".yaml",
        "write that story as a spec, which the first tree passes and the second fails",
      ),
    )
    .action(lazily(() => import("./commands/diff.ts")));

  program
    .command("experiment")
    .description("compare bots as an experiment file says, and write the tables and a report; resumes if interrupted")
    .argument("<experiment>", "a file or a built-in name")
    .addOption(workersOption())
    .addOption(queueOption())
    .option("--out <folder>", "where to write (default: a folder under results/)")
    .action(lazily(() => import("./commands/experiment.ts")));

  program
    .command("compare")
    .description("pair the episodes of two earlier runs, and say what changed")
    .argument("<before.csv>")
    .argument("<after.csv>")
    .addOption(
      new Option("--fail-on <what>", "exit 1 on a significant drop, or on any change").choices(["worse", "change"]),
    )
    .action(lazily(() => import("./commands/compare.ts")));

  program
    .command("ablate")
    .description("take out each branch of a bot in turn, and rank the branches by what their loss costs")
    .argument("[bot]", "a file or a built-in name")
    .addOption(levelsOption("the game's last main one, such as level-1"))
    .addOption(seedsOption(200))
    .addOption(paramOption())
    .addOption(tickEveryOption())
    .addOption(levelParamOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(outOption(".csv", "none"))
    .action(lazily(() => import("./commands/ablate.ts")));

  program
    .command("evolve")
    .description("improve a bot by genetic programming; resumes if interrupted")
    .argument("[bot]", "a file or a built-in name (default: start from nothing)")
    .addOption(levelsOption("the game's last main one, such as level-1"))
    .option(
      "--unseen <levels...>",
      "levels for the final test only (default: the game's choice, such as dungeon-1000..1199)",
    )
    .addOption(levelParamOption())
    .option("--episodes <count>", "the budget, not counting the final test", wholeNumber(1000, 100_000_000), 50_000)
    .addOption(repeated("--fitness <column=weight>", "count this column of the results, in place of the game's reward"))
    .option("--node-cost <amount>", "what each node takes from the fitness", numberFromZero)
    .option(
      "--max-nodes <count>",
      "the largest tree to accept (default: 70, or the starting size)",
      wholeNumber(1, 1000),
    )
    .option("--population <count>", "the children of each generation (default: 100)", wholeNumber(10, 10_000))
    .option("--leaves <leaves...>", "what to build from: names, or pieces of tree in YAML (default: the game's choice)")
    .option("--front", "also write the best tree of each size, and a chart of size against wins")
    .option("--seed <seed>", "the search's own seed", wholeNumber(0, MAX_SEED), 0)
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(outOption(".yaml", "a new file under results/"))
    .action(lazily(() => import("./commands/evolve.ts")));

  program
    .command("env")
    .description("serve environments on standard input and output, for the Python package")
    .addOption(levelsOption("the game's first, such as tutorial"))
    .addOption(levelParamOption())
    .addOption(new Option("--observation <kind>", "rich adds what is near").choices(["basic", "rich"]))
    .option("--actions <bots...>", "trees to choose between, in place of the game's own choices")
    .option("--subtrees <names...>", "choose between these subtrees of those")
    .option("--ticks-per-step <count>", "how many ticks each step lasts", wholeNumber(1, 1_000_000))
    .addOption(repeated("--reward <term=weight>", "another weight for one of the reward's terms"))
    .option("--name <name>", "for the bot column of its rows")
    .option("--count <count>", "how many environments", wholeNumber(1, 10_000), 1)
    .action(lazily(() => import("./commands/env.ts")));

  program
    .command("init")
    .description("make a student's starter folder, and say what the built-in trees would score")
    .argument("<folder>")
    .addOption(rubricOption())
    .addOption(assignmentOption())
    .addOption(workersOption())
    .action(lazily(() => import("./commands/init.ts")));

  program
    .command("grade")
    .description("grade a class's download, or check one bot against the rubric")
    .argument("<submissions>", "a zip, a folder or a single bot")
    .addOption(rubricOption())
    .addOption(assignmentOption())
    .option("--out <folder>", "where to write (default: a new folder under results/; nothing, for a single bot)")
    .addOption(layoutOption())
    .option("--late <downloads...>", "more downloads, whose new or changed work is merged in as late")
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
    .action(lazily(() => import("./commands/grade.ts")));

  program
    .command("tournament")
    .description("play every bot against every enemy, or on given levels, and write ratings and a page for the class")
    .argument("[entries...]", "downloads, folders, files or built-in names, of bots, enemies or both")
    .option("--bots <entries...>", "entries that are all taken for bots")
    .option("--enemies <entries...>", "entries that are all taken for enemies")
    .option("--enemy <place>", "the place that enemies take (default: the level's boss)")
    .addOption(levelsOption("the game's arena, or its main ones if there are only bots"))
    .addOption(levelParamOption())
    .addOption(seedsOption())
    .option("--names", "put real names on the page, in place of pseudonyms")
    .addOption(layoutOption())
    .option("--out <folder>", "where to write (default: a new folder under results/)")
    .addOption(workersOption())
    .addOption(queueOption())
    .action(lazily(() => import("./commands/tournament.ts")));

  program
    .command("gradescope")
    .description("build a Gradescope autograder")
    .addOption(rubricOption())
    .addOption(assignmentOption())
    .option("--minutes <minutes>", "the timeout that is set in Gradescope", wholeNumber(1, 40), 10)
    .option("--show-hidden", "show scores from hidden seeds and levels at once, and not only when grades are published")
    .addOption(outOption(".zip", "autograder.zip"))
    .action(lazily(() => import("./commands/gradescope.ts")));

  program
    .command("worker")
    .description("play other machines' episodes from a Redis queue")
    .requiredOption("--queue <address>", "as redis://host:6379")
    .addOption(workersOption())
    .action(lazily(() => import("./commands/worker.ts")));

  for (const command of program.commands) {
    if (TAKE_ENEMIES.includes(command.name())) command.addOption(enemyOption()).addOption(againstOption());
    command.addOption(gameOption());
  }
  return program;
}
