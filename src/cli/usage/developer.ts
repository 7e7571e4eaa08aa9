import { type Command, Option } from "commander";
import { MAX_SEED } from "../../base/seeds.ts";
import {
  fileOption,
  limitOption,
  outOption,
  queueOption,
  subtreeOption,
  wholeNumber,
  withSetupOptions,
  workersOption,
} from "../options.ts";
import { addCommand, lazily } from "./command.ts";

export function addDeveloperCommands(program: Command): void {
  program.commandsGroup("Test any tree (developers):");

  withSetupOptions(
    addCommand(program, "pin", "write a spec of what a tree does today", ["pin robot.xml --out specs/pinned.yaml"]),
    true,
  )
    .description("write a spec that gives every node of a tree each result and each halt that it can have")
    .argument("<tree>", "a YAML or XML file, or a built-in name")
    .addOption(subtreeOption())
    .addOption(limitOption())
    .addOption(outOption(".yaml", "the tree's name, with .spec.yaml"))
    .action(lazily(() => import("../commands/pin.ts")));

  withSetupOptions(addCommand(program, "test", "run spec files", ["test specs --coverage"]), true)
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
    .action(lazily(() => import("../commands/test.ts")));

  withSetupOptions(
    addCommand(program, "diff", "prove two trees the same, or show where they differ", ["diff before.xml after.xml"]),
    true,
  )
    .description("prove that two trees always do the same, or give the shortest counterexample")
    .argument("<before>", "a YAML or XML file, or a built-in name")
    .argument("<after>", "the tree to compare it with")
    .addOption(subtreeOption())
    .addOption(limitOption())
    .addOption(
      fileOption(
        "--out <file>",
        ".yaml",
        "write the counterexample as a spec, which the first tree passes and the second fails",
      ),
    )
    .action(lazily(() => import("../commands/diff.ts")));

  addCommand(program, "conform", "test your own composites and decorators", ["conform nodes.ts"])
    .description("test each node that a module exports against btlab's semantics")
    .argument("[nodes]", "a TypeScript or JavaScript module")
    .option("--no-halting", "the engine has no halting, so judge only its results")
    .option("--trusted", "run the module outside the sandbox, so that it can import packages")
    .option("--seed <seed>", "for the larger cases and the random nodes", wholeNumber(0, MAX_SEED), 1)
    .addOption(
      fileOption("--out <file>", ".json", "write the cases and their traces, for an engine in another language"),
    )
    .action(lazily(() => import("../commands/conform.ts")));
}
