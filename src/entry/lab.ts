// What the commands do, for a program. Each part of the lab is loaded only when it is called.
import { type Diagnostic, InputError } from "../base/diagnostic.ts";
import { formatSeeds, MAX_SEED, parseSeeds, type SeedRange } from "../base/seeds.ts";
import { loadEach, withUniqueNames } from "../files/references.ts";
import { type Bot, lintBot } from "../game/bot.ts";
import type { Game } from "../game/contract.ts";
import { roleOf } from "../game/role.ts";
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
import type { Verdict } from "../lab/spec/verdict.ts";
import { Source } from "../language/source.ts";
import { loadBot } from "../load/load-bots.ts";
import type { GameChoice } from "../load/load-game.ts";
import type { SeatOptions } from "../load/seating.ts";
import { loadStage, type Stage, type StageOptions } from "../load/stage.ts";
import { loadSetup, setupIn, type TreeSetup } from "../load/tree-setup.ts";
import { Pool } from "../run/pool.ts";
import { Runner } from "../run/runner.ts";
import type { OwnNodes } from "../sandbox/guest/node-contract.ts";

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
  given: readonly (Bot | string)[],
  options: LabOptions & StageOptions,
): Promise<Stage & { bots: Bot[] }> {
  const loaded = given.find((bot) => typeof bot !== "string");
  const named = given.map((bot) => (typeof bot === "string" ? bot : bot.name));
  const stage = await loadStage(
    loaded?.game ?? options.game ?? shooter,
    named,
    { role: loaded?.role.name, ...options },
    "last",
  );
  const bots = await loadEach(given, (bot) => (typeof bot === "string" ? loadBot(stage.role, bot) : bot));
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

/** The linter: a file's warnings. Its errors are thrown, as an `InputError`. */
export async function check(file: string, options: LabOptions & TreeSetup = {}): Promise<Diagnostic[]> {
  const setup = await loadSetup(options);
  return (await (await import("../check/check-file.ts")).checkFile(file, choiceOf(options), { setup })).warnings;
}

/** The linter, on a bot that is already loaded or built. */
export function lint(bot: Bot): Diagnostic[] {
  const source = new Source(bot.name, undefined);
  lintBot(source, bot);
  return source.diagnostics;
}

/** Runs spec files, or folders of them. A case has passed if its verdict has no `failure`. */
export async function test(references: readonly string[], options: LabOptions & TreeSetup = {}): Promise<Verdict[]> {
  const { openSpecs, runSpecs } = await import("../lab/spec/open-specs.ts");
  const specs = await openSpecs(references, choiceOf(options), setupIn(options));
  return [...(await withPool(options, (runner) => runSpecs(specs, runner))).values()].flat();
}

/** Whether two trees always do the same. Each is a file or a built-in name. */
export async function diff(before: string, after: string, options: LabOptions & ProofOptions = {}): Promise<Proof> {
  return (await import("../lab/diff.ts")).diff(options.game ?? shooter, [before, after], options);
}

/** Writes a spec that pins all that a tree can do. */
export async function pin(tree: string, options: LabOptions & ProofOptions & { readonly out: string }): Promise<Proof> {
  return (await import("../lab/pin.ts")).pin(options.game ?? shooter, tree, options);
}

/** Runs an experiment's file, or a built-in one, and writes its folder. */
export async function experiment(
  reference: string,
  options: LabOptions & SeatOptions & { readonly out?: string } = {},
): Promise<Findings & { readonly savedIn: string }> {
  const loaded = await (
    await import("../lab/experiment/load-experiment.ts")
  ).openExperiment(reference, choiceOf(options), options);
  const { runExperiment } = await import("../lab/experiment/run-experiment.ts");
  return withPool(options, (runner) => runExperiment(loaded, runner, options.out));
}

/** Pairs the episodes of two results files. */
export async function compare(
  before: string,
  after: string,
  { game = shooter }: LabOptions = {},
): Promise<RunComparison> {
  const { compareRuns, openRun } = await import("../lab/compare/compare-runs.ts");
  return compareRuns(await openRun(before, roleOf(game)), await openRun(after, roleOf(game)));
}

/** Plays a bot without each of its branches in turn. By default, on 200 seeds of the game's last main level. */
export async function ablate(
  bot: Bot | string,
  options: LabOptions & StageOptions & { readonly seeds?: SeedRange } = {},
): Promise<Ablation> {
  const stage = await stageFor([bot], options);
  const matchups = await stage.matchups();
  const { seeds = { first: 0, count: 200 } } = options;
  checkSeeds(seeds);
  const lab = await import("../lab/ablate.ts");
  return withPool(options, (runner) => lab.ablate(stage.bots[0]!, matchups, seeds, runner));
}

/** Scores bots on each skill of the trials, and writes the profile's folder. */
export async function profile(
  bots: readonly (Bot | string)[],
  options: LabOptions & SeatOptions & ProfileOptions = {},
): Promise<Profile & { readonly savedIn: string }> {
  if (bots.length === 0) throw new InputError("a profile needs at least one bot.");
  checkSeeds(options.seeds);
  const { bots: loaded, seating } = await stageFor(bots, options);
  const lab = await import("../lab/profile/profile.ts");
  return withPool(options, (runner) => lab.profile(loaded, seating, runner, options));
}

/** Evolves a bot, and writes its files. */
export async function evolve(
  options: LabOptions & EvolveOptions = {},
): Promise<Evolved & { readonly saved: string[] }> {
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
  const { chooseRubric, openClass } = await import("../grading/grade-class.ts");
  const opened = await openClass(input, await chooseRubric(input, options, choiceOf(options)), options);
  return withPool(options, opened.grade);
}

/** Plays every bot against every enemy, or on each level, and writes the ratings and the page. */
export async function tournament(options: LabOptions & TournamentOptions): Promise<Tournament> {
  checkSeeds(options.seeds);
  const lab = await import("../grading/tournament/tournament.ts");
  return withPool(options, (runner) => lab.tournament(options.game ?? shooter, options, runner));
}

/** Tests each node of a module, or of a file, against btlab's semantics. A file runs in the sandbox unless it is `trusted`. */
export async function conform(nodes: object | string, options: ConformFileOptions = {}): Promise<Conformance> {
  if (!nodes) throw new InputError("conform takes a module of nodes, or the path of one.");
  const source =
    typeof nodes === "string"
      ? await (await import("../lab/conform/conform-file.ts")).openNodes(nodes, options)
      : (await import("../lab/conform/local-nodes.ts")).localNodes(nodes as OwnNodes);
  return (await import("../lab/conform/conform.ts")).conformSource(source, options);
}
