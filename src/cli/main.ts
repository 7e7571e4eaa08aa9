#!/usr/bin/env node
import { CommanderError } from "commander";
import { HarnessError, Interrupted } from "../batch/executor.ts";
import { InputError, printable } from "../formats/diagnostic.ts";
import { EXIT } from "./exit.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may stop listening at any time.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError || error instanceof Interrupted) {
    console.error(error.message);
    return error instanceof InputError ? EXIT.badInput : EXIT.interrupted;
  }
  if (error instanceof HarnessError)
    console.error(`error: ${printable(error.message)}\nThe command did not finish, and left no partial results.`);
  else console.error("error: btlab has a bug. Please report it, with this:\n", error);
  return EXIT.harnessFault;
}
