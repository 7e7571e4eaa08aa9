import { extname } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseSeeds, type SeedRange, SEEDS_FORMAT } from "../base/seeds.ts";
import { listed } from "../base/wording.ts";
import { ACTION_STYLES, DIALECT_NAMES } from "../cpp/dialect-names.ts";
import { LAYOUT_NAMES } from "../grading/input/layout-names.ts";
import type { StageFlags } from "./stage.ts";
import type { RunnerFlags } from "./with-runner.ts";

const MAX_WORKERS = 256;

/** What the commands that play bots on levels and seeds have in common. */
export interface BatchFlags extends RunnerFlags, StageFlags {
  readonly seeds: SeedRange;
  readonly out?: string;
}

export function paramOption(): Option {
  return repeated("--param <name=value>", "another value for one of the bot's params");
}

export function tickEveryOption(): Option {
  return new Option("--tick-every <ticks>", "tick the tree only once in this many of the game's ticks").argParser(
    wholeNumber(1, 10_000),
  );
}

export function levelParamOption(): Option {
  return repeated("--level-param <name=value>", "another value for one of the level's params");
}

export function seatOption(): Option {
  return repeated("--seat, --enemy <seat[=file]>", "put a tree in a seat; with no file, the measured trees take it");
}

export function againstOption(): Option {
  return new Option(
    "--against <trees...>",
    "the trees for the other seats, each in turn (default: the game's best, or idle)",
  );
}

export function roleOption(): Option {
  return new Option("--role <role>", "which of the game's roles the trees are for");
}

export function repeated(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser((setting, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    setting,
  ]);
}

export function levelsOption(fallback = "the game's main ones"): Option {
  return new Option("--level, --levels <levels...>", `files, folders or built-in names (default: ${fallback})`);
}

export function subtreeOption(): Option {
  return new Option("--subtree <name>", "only this subtree, or this tree of an XML file");
}

export function limitOption(): Option {
  return new Option("--limit <count>", "how many states to explore before giving up (default: 300000)").argParser(
    wholeNumber(1, 5_000_000),
  );
}

export function gameOption(): Option {
  return new Option("--game <file>", "a game of your own, in place of the shooter");
}

/** The default is a count, or else words for one that the command works out. */
export function seedsOption(fallback?: number | string): Option {
  const count = typeof fallback === "number" ? fallback : undefined;
  const words = typeof fallback === "string" ? ` (default: ${fallback})` : "";
  return new Option("--seeds <seeds>", `a count (100 is seeds 0 to 99) or a range (1000..1099)${words}`)
    .argParser((text): SeedRange => parseSeeds(text) ?? refuse(`Give ${SEEDS_FORMAT}.`))
    .default(count && { first: 0, count }, String(count));
}

export function workersOption(): Option {
  return new Option("--workers <count>", "how many threads to play on (default: one for each core)").argParser(
    wholeNumber(1, MAX_WORKERS),
  );
}

export function outOption(extensions: string, fallback: string): Option {
  return fileOption(
    "--out <file>",
    extensions,
    `the ${listed(extensions.split(" or "), "or")} file to write (default: ${fallback})`,
  );
}

/** Insisting on the extension keeps a typo from overwriting a bot or a level. */
export function fileOption(flags: string, extensions: string, description: string): Option {
  return new Option(flags, description).argParser((path) =>
    extensions.split(" or ").includes(extname(path).toLowerCase())
      ? path
      : refuse(`Give a file name that ends in ${extensions}.`),
  );
}

export function nodesOption(): Option {
  return new Option("--nodes <file>", "play on this module's composites and decorators, in place of btlab's");
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
      ? Number(text)
      : refuse(`Give a whole number from ${min} to ${max}.`);
}

export function positiveNumber(text: string): number {
  return Number.isFinite(Number(text)) && Number(text) > 0 ? Number(text) : refuse("Give a number above 0.");
}

export function numberFromZero(text: string): number {
  return text.trim() && Number.isFinite(Number(text)) && Number(text) >= 0
    ? Number(text)
    : refuse("Give a number of 0 or more.");
}

export function queueOption(): Option {
  return new Option("--queue <address>", "play on the machines that run btlab worker for this Redis").conflicts(
    "workers",
  );
}

export function rubricOption(fallback = "the built-in one"): Option {
  return new Option("--rubric <file>", `the assignment's rubric (default: ${fallback})`);
}

export function assignmentOption(): Option {
  return new Option("--assignment <name>", "a built-in assignment: first-bot, skills, enemy or nodes").conflicts(
    "rubric",
  );
}

export function layoutOption(): Option {
  return new Option("--layout <layout>", "how the download is laid out (default: recognised from its names)").choices(
    LAYOUT_NAMES,
  );
}

function refuse(fix: string): never {
  throw new InvalidArgumentError(fix);
}

export const TRUSTED_HELP =
  "run a module that exports a tree outside the sandbox, with its own composites and decorators";

/** Adds the options that say how an XML file is read and, if it `isTicked`, how the tree is run. */
export function withSetupOptions(command: Command, isTicked: boolean): Command {
  command
    .addOption(
      new Option("--dialect <name>", "the library that runs an XML tree (default: each that fits the file)").choices(
        DIALECT_NAMES,
      ),
    )
    .option(
      "--include <file>",
      "an XML file with more trees, or with a model; may be repeated",
      (file, files: string[] | undefined) => [...(files ?? []), file],
    )
    .option("--nodes <file>", "a module with the behaviour of an XML tree's own nodes; it runs outside the sandbox")
    .option("--trusted", TRUSTED_HELP);
  if (!isTicked) return command;
  return command
    .addOption(
      new Option(
        "--actions <kind>",
        "whether a finished action runs again, or repeats its result until it is reset",
      ).choices(ACTION_STYLES),
    )
    .option("--tick-seconds <seconds>", "the length of a tick (default: 0.05)", positiveNumber);
}
