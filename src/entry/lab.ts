// What the commands do, for a program. Each part of the lab is loaded only when it is called.
import { type Diagnostic, InputError, type Position } from "../base/diagnostic.ts";
import { formatSeeds, MAX_SEED, parseSeeds, type SeedRange } from "../base/seeds.ts";
import { loadEach, withUniqueNames } from "../files/references.ts";
import { type Bot, lintBot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { playable } from "../game/read-bot.ts";
import { shooter } from "../games/shooter/shooter.ts";
import type { ClassOptions } from "../grading/grade-class.ts";
import type { Graded } from "../grading/output/grades-folder.ts";
import type { Tournament, TournamentOptions } from "../grading/tournament/tournament.ts";
import type { Ablation } from "../lab/ablate.ts";
import type { RunComparison } from "../lab/compare/compare-runs.ts";
import type { ConformFileOptions } from "../lab/conform/conform-file.ts";
import type { Conformance } from "../lab/conform/conform.ts";
import type { Proof, ProofOptions } from "../lab/diff.ts";
import type { Evolved } from "../lab/evolve/evolve.ts";
import type { EvolveOptions } from "../lab/evolve/evolve-to-file.ts";
import type { Findings } from "../lab/experiment/findings.ts";
import type { ProfileOptions } from "../lab/profile/profile.ts";
import type { Profile } from "../lab/profile/scores.ts";
import { Source } from "../language/source.ts";
import { loadBot } from "../load/load-bots.ts";
import type { GameChoice } from "../load/load-game.ts";
import type { SeatOptions } from "../load/seating.ts";
import { loadStage, type Stage, type StageOptions } from "../load/stage.ts";
import { loadSetup, setupIn, type TreeSetup } from "../load/tree-setup.ts";
import { Pool } from "../run/pool.ts";
import { Runner } from "../run/runner.ts";
import type { OwnNodes } from "../sandbox/guest/node-contract.ts";
import { botFrom, checkOptions, type GivenTree, need, referenceFrom } from "./arguments.ts";

export interface LabOptions {
  /** From `loadGame`. By default, the one that the file names, or else the shooter. */
  readonly game?: Game;
  /** By default, a pool with a thread for each core, which is closed at the end. */
  readonly runner?: Runner;
}

function choiceOf({ game }: LabOptions): GameChoice {
  return { chosen: game, fallback: shooter };
}

/** A bot that is already loaded says which game and role it is for. */
async function stageFor(
  call: string,
  trees: readonly (string | GivenTree)[],
  options: LabOptions & StageOptions,
): Promise<Stage & { bots: Bot[] }> {
  checkOptions(call, options);
  const given = trees.map((tree) => referenceFrom(tree, options.game ?? shooter, `${call}'s bot`, "bot"));
  const loaded = given.find((bot) => typeof bot !== "string");
  const named = given.map((bot) => (typeof bot === "string" ? bot : bot.name));
  const stage = await loadStage(
    loaded?.game ?? options.game ?? shooter,
    named,
    { role: loaded?.role.name, ...options },
    "last",
  );
  const bots = await loadEach(given, (bot) => (typeof bot === "string" ? loadBot(stage.role, bot) : playable(bot)));
  return { ...stage, bots: withUniqueNames(bots) };
}

function checkSeeds(seeds: SeedRange | undefined): void {
  if (seeds && !parseSeeds(formatSeeds(seeds)))
    throw new InputError(`seeds must be { first, count }, within 0..${MAX_SEED}.`);
}

async function withPool<Value>({ runner }: LabOptions, use: (runner: Runner) => Promise<Value>): Promise<Value> {
  const own = runner ?? new Runner(new Pool());
  return use(own).finally(() => runner ?? own.close());
}

/** The linter: the warnings about a file or a tree. Errors are thrown, as an `InputError`. */
export async function check(file: string | GivenTree, options: LabOptions & TreeSetup = {}): Promise<Diagnostic[]> {
  checkOptions("check", options, []);
  const given = referenceFrom(file, options.game ?? shooter, "check's file or tree");
  if (typeof given !== "string") return lint(given);
  const setup = await loadSetup(options);
  return (await (await import("../check/check-file.ts")).checkFile(given, choiceOf(options), { setup })).warnings;
}

/** The linter, on a tree that is already loaded or built. */
export function lint(tree: GivenTree): Diagnostic[] {
  const bot = botFrom(tree, shooter, "lint's tree");
  const source = new Source(bot.name, undefined);
  lintBot(source, bot);
  return source.diagnostics;
}

/** How one case of a spec went. It has passed if it has no `failure`. */
export interface CaseResult {
  readonly name: string;
  readonly file: string;
  readonly failure?: { readonly at: Position | undefined; readonly text: string };
  /** Set on a rule that was neither proved nor broken. */
  readonly isUndecided?: boolean;
  /** For a rule that was proved of another program's tree: what the proof rests on. */
  readonly assumptions?: readonly string[];
}

/** Runs spec files, or folders of them. `bot` is tested in place of the trees that they name. */
export async function test(
  references: string | readonly string[],
  options: LabOptions & TreeSetup & { readonly bot?: string | GivenTree; readonly limit?: number } = {},
): Promise<CaseResult[]> {
  const files = typeof references === "string" ? [references] : references;
  need(files, "a list of paths or names", "test's list of specs");
  checkOptions("test", options, ["bot", "limit"]);
  const { game = shooter, limit } = options;
  const bot = options.bot === undefined ? undefined : referenceFrom(options.bot, game, "test's bot");
  const { openSpecs, runSpecs } = await import("../lab/spec/open-specs.ts");
  const specs = await openSpecs(files, choiceOf(options), { ...setupIn(options), bot });
  const verdicts = [...(await withPool(options, (runner) => runSpecs(specs, runner, { limit }))).values()].flat();
  return verdicts.map(({ assumptions, failure, isUndecided, specCase }) => ({
    name: specCase.name,
    file: specCase.source.file,
    ...(failure && { failure }),
    ...(isUndecided && { isUndecided }),
    ...(assumptions?.length && { assumptions }),
  }));
}

/** Whether two trees always do the same. Each is a file, a built-in name or the tree itself. */
export async function diff(
  before: string | GivenTree,
  after: string | GivenTree,
  options: LabOptions & ProofOptions = {},
): Promise<Proof> {
  checkOptions("diff", options, ["subtree", "role", "limit", "out"]);
  const { game = shooter } = options;
  const first = referenceFrom(before, game, "diff's first tree", "the first tree");
  const second = referenceFrom(after, game, "diff's second tree", "the second tree");
  return (await import("../lab/diff.ts")).diff(game, [first, second], options);
}

/** Writes a spec that pins all that a tree can do. If it is given the tree itself, so must `test` be. */
export async function pin(
  tree: string | GivenTree,
  options: LabOptions & ProofOptions & { readonly out: string },
): Promise<Proof> {
  const given = referenceFrom(tree, options?.game ?? shooter, "pin's tree");
  checkOptions("pin", options ?? {}, ["subtree", "role", "limit", "out"]);
  need(options?.out, "a path", "pin's option out");
  return (await import("../lab/pin.ts")).pin(options.game ?? shooter, given, options);
}

/** Runs an experiment's file, or a built-in one, and writes its folder. */
export async function experiment(
  reference: string,
  options: LabOptions & SeatOptions & { readonly out?: string } = {},
): Promise<Findings & { readonly savedIn: string }> {
  need(reference, "a path", "experiment's file");
  checkOptions("experiment", options);
  const loaded = await (
    await import("../lab/experiment/load-experiment.ts")
  ).openExperiment(reference, choiceOf(options), options);
  const { runExperiment } = await import("../lab/experiment/run-experiment.ts");
  return withPool(options, (runner) => runExperiment(loaded, runner, options.out));
}

/** Pairs the episodes of two results files. */
export async function compare(before: string, after: string, options: LabOptions = {}): Promise<RunComparison> {
  need(before, "a path", "compare's first file");
  need(after, "a path", "compare's second file");
  checkOptions("compare", options);
  const { game = shooter } = options;
  const { compareRuns, openRun } = await import("../lab/compare/compare-runs.ts");
  return compareRuns(await openRun(before, game), await openRun(after, game));
}

/** Plays a bot without each of its branches in turn. By default, on 200 seeds of the game's last main level. */
export async function ablate(
  bot: string | GivenTree,
  options: LabOptions & StageOptions & { readonly seeds?: SeedRange } = {},
): Promise<Ablation> {
  const stage = await stageFor("ablate", [bot], options);
  const matchups = await stage.matchups();
  const { seeds = { first: 0, count: 200 } } = options;
  checkSeeds(seeds);
  const lab = await import("../lab/ablate.ts");
  return withPool(options, (runner) => lab.ablate(stage.bots[0]!, matchups, seeds, runner));
}

/** Scores bots on each skill of the trials, and writes the profile's folder. */
export async function profile(
  bots: readonly (string | GivenTree)[],
  options: LabOptions & SeatOptions & ProfileOptions = {},
): Promise<Profile & { readonly savedIn: string }> {
  need(bots, "a list", "profile's list of bots");
  if (bots.length === 0) throw new InputError("a profile needs at least one bot.");
  checkSeeds(options?.seeds);
  const { bots: loaded, seating } = await stageFor("profile", bots, options);
  const lab = await import("../lab/profile/profile.ts");
  return withPool(options, (runner) => lab.profile(loaded, seating, runner, options));
}

/** Evolves a bot, and writes its files. */
export async function evolve(
  options: LabOptions & EvolveOptions = {},
): Promise<Evolved & { readonly saved: string[] }> {
  checkOptions("evolve", options);
  const { evolveToFile, planEvolution } = await import("../lab/evolve/evolve-to-file.ts");
  const plan = await planEvolution(
    await loadStage(options.game ?? shooter, [options.bot ?? []].flat(), options, "last"),
    options,
  );
  return withPool(options, (runner) => evolveToFile(plan, runner));
}

/** Grades a download or a single bot, and writes the folder of grades. Given such a folder, it grades that again. */
export async function grade(
  input: string,
  options: LabOptions & ClassOptions & { readonly rubric?: string; readonly assignment?: string } = {},
): Promise<Graded> {
  need(input, "a path", "grade's download");
  checkOptions("grade", options);
  const { chooseRubric, openClass } = await import("../grading/grade-class.ts");
  const opened = await openClass(input, await chooseRubric(input, options, choiceOf(options)), options);
  return withPool(options, opened.grade);
}

/** Plays every bot against every enemy, or on each level, and writes the ratings and the page. */
export async function tournament(options: LabOptions & TournamentOptions): Promise<Tournament> {
  checkOptions("tournament", options);
  checkSeeds(options.seeds);
  const lab = await import("../grading/tournament/tournament.ts");
  return withPool(options, (runner) => lab.tournament(options.game ?? shooter, options, runner));
}

/** Tests each node of a module, or of a file, against btlab's semantics. A file runs in the sandbox unless it is `trusted`. */
export async function conform(nodes: object | string, options: ConformFileOptions = {}): Promise<Conformance> {
  if (typeof nodes !== "string" && (Object(nodes) !== nodes || nodes instanceof Promise))
    throw new InputError("conform takes a module of nodes, or the path of one.");
  checkOptions("conform", options);
  const source =
    typeof nodes === "string"
      ? await (await import("../lab/conform/conform-file.ts")).openNodes(nodes, options)
      : (await import("../lab/conform/local-nodes.ts")).localNodes(nodes as OwnNodes);
  return (await import("../lab/conform/conform.ts")).conformSource(source, options);
}
