import { Command } from "commander";
import { packagePath, VERSION } from "../files/package-files.ts";
import { againstOption, gameOption, roleOption, seatOption } from "./options.ts";
import { addDeveloperCommands } from "./usage/developer.ts";
import { addInstructorCommands } from "./usage/instructor.ts";
import { addResearcherCommands } from "./usage/researcher.ts";
import { addStudentCommands } from "./usage/student.ts";

const TAKE_SEATS = ["run", "check", "show", "replay", "studio", "profile", "experiment", "ablate", "evolve", "env"];
const TAKE_ROLES = [...TAKE_SEATS, "pin", "diff"];

const LISTS = ["--levels", "--against", "--late", "--earlier", "--leaves", "--unseen", "--level"];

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
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", `\nThe guides are in ${packagePath("docs")}`)
    .exitOverride();

  addStudentCommands(program);
  addInstructorCommands(program);
  addResearcherCommands(program);
  addDeveloperCommands(program);
  program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options, and an example");

  for (const command of program.commands) {
    if (TAKE_SEATS.includes(command.name())) command.addOption(seatOption()).addOption(againstOption());
    if (TAKE_ROLES.includes(command.name())) command.addOption(roleOption());
    if (command.name() !== "conform") command.addOption(gameOption());
  }
  return program;
}
