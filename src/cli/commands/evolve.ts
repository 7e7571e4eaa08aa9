import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { commandLine, percent, plural } from "../../base/wording.ts";
import { withLock } from "../../files/lock.ts";
import { VERSION } from "../../files/package-files.ts";
import { explainingFileErrors } from "../../files/read-file.ts";
import { freePath, writeTogether } from "../../files/whole-file.ts";
import { botHash } from "../../game/bot.ts";
import { levelHash } from "../../games/shooter/level.ts";
import { loadLevels } from "../../games/shooter/level-files/load-levels.ts";
import { RULES_VERSION } from "../../games/shooter/rules.ts";
import { describeWinRates, verdicts } from "../../lab/compare/verdicts.ts";
import { type Evolution, evolve as run, type Evolved, NOTHING } from "../../lab/evolve/evolve.ts";
import { evolvedFiles } from "../../lab/evolve/files.ts";
import { sizeOf } from "../../lab/evolve/genome.ts";
import type { Generation } from "../../lab/evolve/search.ts";
import { fileStem } from "../../language/read-tree-file.ts";
import { loadBot } from "../../load/load-bots.ts";
import type { Runner } from "../../run/runner.ts";
import { printParagraphs } from "../print.ts";
import { RESUMABLE, type RunnerFlags, withRunner } from "../with-runner.ts";

interface Flags extends RunnerFlags {
  readonly levels: string[];
  readonly unseen: string[];
  readonly episodes: number;
  readonly seed: number;
  readonly out?: string;
}

export default async function evolve(reference: string | undefined, flags: Flags): Promise<void> {
  const evolution = await loadEvolution(reference, flags);
  const { episodes, levels, seed, start, unseenLevels } = evolution;
  const target = flags.out ?? join("results", "evolved.yaml");
  const fingerprint = digest([
    VERSION,
    RULES_VERSION,
    botHash(start),
    levels.map(levelHash),
    unseenLevels.map(levelHash),
    episodes,
    seed,
  ]);
  const journals = join(dirname(target), `.evolve-${fingerprint}`);
  const command = commandLine([
    "btlab",
    "evolve",
    ...(reference ? [reference] : []),
    "--levels",
    ...flags.levels,
    "--episodes",
    episodes,
    "--seed",
    seed,
  ]);

  async function evolveAndSave(runner: Runner): Promise<[Evolved, string[]]> {
    explainingFileErrors(target, "write", () => mkdirSync(journals, { recursive: true }));
    const evolved = await run(evolution, runner, journals, (generation) => showProgress(generation, episodes));
    const bot = { ...evolved.bot, name: fileStem(target), description: `Made by: ${command}` };
    const saved = writeTogether(evolvedFiles({ ...evolved, bot }, flags.out ?? freePath(target)));
    rmSync(journals, { recursive: true, force: true });
    return [evolved, saved];
  }
  const resume = (): Promise<[Evolved, string[]]> =>
    withLock(journals, () => withRunner(flags, evolveAndSave, { afterInterrupt: RESUMABLE, bar: false }));
  const [evolved, saved] = await (flags.out === undefined ? resume() : withLock(flags.out, resume));
  printParagraphs(
    conclusion(evolution, evolved),
    ["On fresh seeds of the levels that it trained on:", ...verdicts(evolved.onTrained)],
    ["On levels that it has never seen:", ...verdicts(evolved.onUnseen)],
    saved.map((file) => `Written: ${file}`),
  );
}

async function loadEvolution(reference: string | undefined, { episodes, seed, ...flags }: Flags): Promise<Evolution> {
  const start = reference === undefined ? NOTHING : await loadBot(reference);
  if (start.script)
    throw new InputError(
      "evolution writes YAML, which cannot hold leaves of the bot's own. Start from a bot without them.",
      reference,
    );
  const levels = await loadLevels(flags.levels);
  const seen = new Set(levels.map(levelHash));
  const unseenLevels = (await loadLevels(flags.unseen)).filter((level) => !seen.has(levelHash(level)));
  if (unseenLevels.length === 0)
    throw new InputError("every level of --unseen is also trained on. Give it other levels.");
  return { start, levels, unseenLevels, episodes, seed };
}

function showProgress({ best, episodes }: Generation, budget: number): void {
  const line = `${episodes}/${budget} episodes: the best wins ${percent(best.mean(({ win }) => win))} with ${plural(sizeOf(best.bot), "node")}`;
  // The cursor goes back to the start, so that whatever is printed next replaces the line.
  if (process.stderr.isTTY) process.stderr.write(`\u001B[2K${line}\r`);
}

function conclusion({ start }: Evolution, { bot, onTrained, proof }: Evolved): string[] {
  const tree = `a tree of ${plural(sizeOf(bot), "node")}`;
  return [
    `On fresh seeds, ${describeWinRates(onTrained[0]!.pairing)}.`,
    proof
      ? `Evolution found ${tree} that is better than ${start.name}: it ${proof.metric === "win" ? "wins more often" : "earns more reward"}.`
      : `Evolution found nothing detectably better than ${start.name}. Its best was ${tree}.`,
  ];
}
