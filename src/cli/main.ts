#!/usr/bin/env node
import { lacksAddressSpace, restartWithLessAddressSpace } from "./address-space.ts";
import { runCommand } from "./run-command.ts";

// A reader such as `head` may stop listening at any time.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

if (lacksAddressSpace()) process.exitCode = await restartWithLessAddressSpace();
else await runCommand(process.argv.slice(2));
