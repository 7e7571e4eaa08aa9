import { type Command, Option } from "commander";
import { MAX_SEED } from "../../base/seeds.ts";
import {
  levelParamOption,
  levelsOption,
  numberFromZero,
  outOption,
  paramOption,
  queueOption,
  repeated,
  seedsOption,
  tickEveryOption,
  wholeNumber,
  workersOption,
} from "../options.ts";
import { addCommand, lazily } from "./command.ts";

export function addResearcherCommands(program: Command): void {
  program.commandsGroup("Measure and learn (researchers):");

  addCommand(program, "experiment", "compare designs, and write a report", ["experiment when-to-heal"])
    .description("compare bots as an experiment file says, and write the tables and a report; resumes if interrupted")
    .argument("<experiment>", "a file or a built-in name")
    .addOption(workersOption())
    .addOption(queueOption())
    .option("--out <folder>", "where to write (default: a folder under results/)")
    .action(lazily(() => import("../commands/experiment.ts")));

  addCommand(program, "compare", "say what changed between two runs", ["compare before.csv after.csv --fail-on worse"])
    .description("pair the episodes of two earlier runs, and say what changed")
    .argument("<before.csv>")
    .argument("<after.csv>")
    .addOption(
      new Option("--fail-on <what>", "exit 1 on a significant drop, or on any change").choices(["worse", "change"]),
    )
    .action(lazily(() => import("../commands/compare.ts")));

  addCommand(program, "ablate", "measure what each branch of a bot is worth", ["ablate student --levels level-1"])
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
    .action(lazily(() => import("../commands/ablate.ts")));

  addCommand(program, "evolve", "improve a bot by genetic programming", [
    "evolve brawler --levels level-1 --out better.yaml",
    "evolve --fitness win=1 --max-nodes 14 --front",
  ])
    .description("improve a bot by genetic programming; resumes if interrupted")
    .argument("[bot]", "a file or a built-in name (default: start from nothing)")
    .addOption(levelsOption("the game's last main one, such as level-1"))
    .option(
      "--unseen <levels...>",
      "levels for the final test only (default: the game's choice, such as dungeon-1000..1199)",
    )
    .addOption(levelParamOption())
    .option(
      "--episodes <count>",
      "the budget, from 1000 up, not counting the final test",
      wholeNumber(1000, 100_000_000),
      50_000,
    )
    .addOption(repeated("--fitness <column=weight>", "count this column of the results, in place of the game's reward"))
    .option(
      "--node-cost <amount>",
      "what each node takes from the fitness (default: a little, or 0 with --fitness)",
      numberFromZero,
    )
    .option(
      "--max-nodes <count>",
      "the largest tree to accept (default: 70, or the starting size)",
      wholeNumber(1, 1000),
    )
    .option(
      "--population <count>",
      "the children of each generation, from 10 up (default: 100)",
      wholeNumber(10, 10_000),
    )
    .option("--leaves <leaves...>", "what to build from: names, or pieces of tree in YAML (default: the game's choice)")
    .option("--front", "also write each tree that wins more than all smaller ones, and a chart of size against wins")
    .option("--seed <seed>", "the search's own seed", wholeNumber(0, MAX_SEED), 0)
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(outOption(".yaml", "a new file under results/"))
    .action(lazily(() => import("../commands/evolve.ts")));

  addCommand(program, "env", "serve environments to the Python package", ["env --levels level-1 --count 16"])
    .description("serve environments on standard input and output, for the Python package")
    .addOption(levelsOption("the game's first, such as tutorial"))
    .addOption(levelParamOption())
    .addOption(new Option("--observation <kind>", "rich adds what is near").choices(["basic", "rich"]))
    .addOption(
      new Option("--choices <set>", "all adds every action and condition that the levels need").choices([
        "default",
        "all",
      ]),
    )
    .option("--actions <bots...>", "trees to choose between, in place of the game's own choices")
    .option("--subtrees <names...>", "choose between these subtrees of those")
    .option("--ticks-per-step <count>", "how many ticks each step lasts", wholeNumber(1, 1_000_000))
    .addOption(repeated("--reward <term=weight>", "another weight for one of the reward's terms"))
    .option("--name <name>", "for the bot column of its rows")
    .option("--count <count>", "how many environments", wholeNumber(1, 10_000), 1)
    .action(lazily(() => import("../commands/env.ts")));

  addCommand(program, "worker", "play episodes for runs on other machines", ["worker --queue redis://localhost:6379"])
    .description("play other machines' episodes from a Redis queue")
    .requiredOption("--queue <address>", "as redis://host:6379")
    .addOption(workersOption())
    .action(lazily(() => import("../commands/worker.ts")));
}
