#!/usr/bin/env node
import { runCommand } from "./run-command.ts";

// A reader such as `head` may stop listening at any time.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

await runCommand(process.argv.slice(2));
