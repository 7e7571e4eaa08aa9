import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { commandLine } from "../../base/wording.ts";
import { withLock } from "../../files/lock.ts";
import { VERSION } from "../../files/package-files.ts";
import { explainingFileErrors } from "../../files/read-file.ts";
import { freePath, writeTogether } from "../../files/whole-file.ts";
import { botHash, botOf } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { mainLevelsOf } from "../../game/level.ts";
import { fileStem } from "../../language/formats.ts";
import { loadBot } from "../../load/load-bots.ts";
import { loadLevels } from "../../load/load-levels.ts";
import type { Stage, StageOptions } from "../../load/stage.ts";
import type { Runner } from "../../run/runner.ts";
import { plainNode } from "../../tree/document.ts";
import { checkBudget, type Evolution, type Evolved, runEvolution } from "./evolve.ts";
import { evolvedFiles, isReplaceable, MADE_BY } from "./files.ts";
import { fitnessOf } from "./fitness.ts";
import { sizeOf, tidied } from "./genome.ts";
import { materialFor } from "./leaves.ts";
import type { Generation } from "./search.ts";

const DEFAULT_MAX_NODES = 70;

export interface EvolveOptions extends StageOptions {
  /** A file or a built-in name. With none, it starts from a bot that does nothing. */
  readonly bot?: string;
  /** Levels for the final test only. */
  readonly unseen?: readonly string[];
  /** The budget, not counting the final test. 50,000 by default. */
  readonly episodes?: number;
  /** The search's own. 0 by default. */
  readonly seed?: number;
  /** A weight for each column that counts. By default, the game's reward. */
  readonly fitness?: Readonly<Record<string, unknown>>;
  /** What each node takes from the fitness. */
  readonly nodeCost?: number;
  /** 70 by default, or the starting size if that is more. */
  readonly maxNodes?: number;
  /** The children of each generation. 100 by default. */
  readonly population?: number;
  /** What to build from: names, or pieces of tree in YAML. By default, the game's choice. */
  readonly leaves?: readonly string[];
  /** Whether to write the best tree of each size too. */
  readonly front?: boolean;
  /** The bot's file. By default, a new one under results/. A bot that a person wrote is never replaced. */
  readonly out?: string;
}

export interface PlannedEvolution extends Evolution {
  readonly out: string | undefined;
  /** The command that repeats it. */
  readonly command: string;
}

export async function planEvolution(stage: Stage, options: EvolveOptions): Promise<PlannedEvolution> {
  const { episodes = 50_000, front = false, out, population = 100, seed = 0, unseen } = options;
  checkBudget({ episodes, population });
  const { levelNames: trained, role, seating } = stage;
  const [{ game }, [bot]] = [role, seating.references];
  const start =
    bot === undefined
      ? botOf(role, plainNode(role.evolution?.idleLeaf ?? "Failure"), "the empty tree")
      : await loadBot(role, bot);
  if (start.script)
    throw new InputError(
      "evolution writes YAML, which cannot hold leaves of the bot's own. Start from a bot without them.",
      bot,
    );
  const matchups = await stage.matchups();
  const seen = new Set(matchups.map(({ hash }) => hash));
  // The game's own choice of levels may lack the seats that are named.
  const usual = Object.keys(seating.fixed).length === 0 ? role.evolution?.unseenLevels : undefined;
  const fresh =
    unseen ??
    usual ??
    (game.npcs && seating.seat !== undefined ? trained : await seating.suitable([...mainLevelsOf(game), ...trained]));
  const unseenMatchups = seating.matchupsOn(await loadLevels(game, fresh)).filter(({ hash }) => !seen.has(hash));
  if (unseenMatchups.length === 0 && (unseen ?? usual))
    throw new InputError("every level of --unseen is also trained on. Give it other levels.");
  return {
    start,
    matchups,
    unseenMatchups,
    episodes,
    seed,
    fitness: fitnessOf(role, options.fitness, options.nodeCost),
    material: materialFor(role, matchups, options.leaves),
    population,
    maxNodes: options.maxNodes ?? Math.max(DEFAULT_MAX_NODES, sizeOf(tidied(start))),
    front,
    out,
    command: commandFor({ ...options, bot, levels: trained, episodes, seed }, game),
  };
}

function commandFor(options: EvolveOptions, game: Game): string {
  const flag = (name: string, ...values: (string | number | undefined)[]): (string | number)[] =>
    values[0] === undefined ? [] : [`--${name}`, ...(values as (string | number)[])];
  const settings = (name: string, values: Readonly<Record<string, unknown>> = {}): string[] =>
    Object.entries(values).flatMap(([key, value]) => [`--${name}`, `${key}=${String(value)}`]);
  return commandLine([
    "btlab",
    "evolve",
    ...[options.bot ?? []].flat(),
    ...flag("levels", ...options.levels!),
    ...settings("level-param", options.levelParams),
    ...[...(options.seat ?? []), ...(options.enemy ?? [])].flatMap((entry) =>
      flag(game.npcs ? "enemy" : "seat", entry),
    ),
    ...flag("role", options.role),
    ...flag("against", ...(options.against ?? [])),
    ...settings("fitness", options.fitness),
    ...flag("node-cost", options.nodeCost),
    ...flag("max-nodes", options.maxNodes),
    ...flag("population", options.population),
    ...flag("leaves", ...(options.leaves ?? [])),
    ...flag("episodes", options.episodes),
    ...flag("seed", options.seed),
    ...flag("game", game.code?.file),
  ]);
}

/** Evolves a bot and writes its files, going on from whatever an interrupted run of the same plan left. */
export function evolveToFile(
  plan: PlannedEvolution,
  runner: Runner,
  onGeneration?: (generation: Generation) => void,
): Promise<Evolved & { saved: string[] }> {
  const { command, episodes, fitness, matchups, material, maxNodes, out, population, seed, start, unseenMatchups } =
    plan;
  const { game } = start;
  const target = out ?? join("results", "evolved.yaml");
  const hashes = [matchups, unseenMatchups].map((set) => set.map(({ hash, seats }) => [hash, seats]));
  const settings = [episodes, seed, fitness.weights, fitness.nodeCost, material, maxNodes, population];
  const journals = join(
    dirname(target),
    `.evolve-${digest([VERSION, game.rulesVersion, game.code?.hash, botHash(start), hashes, settings])}`,
  );

  const resume = (): Promise<Evolved & { saved: string[] }> =>
    withLock(journals, async () => {
      if (game.code?.loadId) rmSync(journals, { recursive: true, force: true });
      explainingFileErrors(target, "write", () => mkdirSync(journals, { recursive: true }));
      const evolved = await runEvolution(plan, runner, journals, onGeneration);
      const path = out !== undefined && isReplaceable(out) ? out : freePath(target);
      const bot = {
        ...evolved.bot,
        name: fileStem(out === undefined ? target : path),
        description: `${MADE_BY}${command}`,
      };
      const saved = writeTogether(evolvedFiles({ ...evolved, bot }, path, plan.fitness));
      rmSync(journals, { recursive: true, force: true });
      return { ...evolved, bot, saved };
    });
  return out === undefined ? resume() : withLock(out, resume);
}
