import { CommanderError } from "commander";
import { InputError, printable } from "../base/diagnostic.ts";
import { GameError, HarnessError, Interrupted } from "../base/errors.ts";
import { EXIT } from "./exit.ts";
import { createProgram } from "./program.ts";

/** Runs the words that follow `btlab`, reports whatever goes wrong, and sets the process's exit status. */
export async function runCommand(words: readonly string[]): Promise<void> {
  try {
    await createProgram(words).parseAsync(words, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError || error instanceof Interrupted) {
    console.error(error.message);
    return error instanceof InputError ? EXIT.badInput : EXIT.interrupted;
  }
  if (error instanceof GameError) {
    console.error(`error in the game: ${printable(error.message)}`);
    return EXIT.badInput;
  }
  if (error instanceof HarnessError)
    console.error(`error: ${printable(error.message)}\nThe command did not finish, and left no partial results.`);
  else console.error("error: btlab has a bug. Please report it, with this:\n", error);
  return EXIT.harnessFault;
}
