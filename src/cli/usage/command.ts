import type { Command } from "commander";

type Action = (...parameters: never[]) => unknown;

/** A command's code is loaded only when it runs, so that each starts quickly. */
export function lazily(load: () => Promise<{ default: Action }>): (...parameters: unknown[]) => Promise<void> {
  return async (...parameters) => {
    const command = await load();
    await command.default(...(parameters as never[]));
  };
}

/** `summary` is its line in the list of commands. */
export function addCommand(program: Command, name: string, summary: string, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  btlab ${example}`).join("\n");
  return program
    .command(name)
    .summary(summary)
    .addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${lines}`);
}
